//! The names of values and blocks.

use crate::context::Texts;
use crate::ir::{Block, SideTable, Value};
use crate::text::Printer;

/// The name of each value and block that printing an op can show.
#[derive(Default)]
pub(super) struct Names {
    pub values: SideTable<Value, ValueName>,
    pub blocks: SideTable<Block, BlockName>,
    pub texts: Texts,
    /// How many ops were visited.
    pub op_count: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Name {
    #[default]
    Unknown,
    Number(u32),
    Text(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct ValueName {
    pub name: Name,
    /// 0 for a value that has its name to itself, or else its place in its group, from 1.
    pub member: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct BlockName {
    pub name: Name,
    pub position: u32,
    pub op_count: u32,
}

impl Names {
    /// Takes in the names of other regions.
    pub fn absorb(&mut self, other: Self) {
        let offset = self.texts.len() as u32;
        (0..other.texts.len()).for_each(|text| _ = self.texts.push(other.texts.get(text)));
        let moved =
            |name| if let Name::Text(text) = name { Name::Text(text + offset) } else { name };
        self.values.absorb(other.values, |ours, theirs| match theirs.name {
            Name::Unknown => ours,
            name => ValueName { name: moved(name), ..theirs },
        });
        self.blocks.absorb(other.blocks, |ours, theirs| match (ours.name, theirs.name) {
            (_, Name::Unknown) => ours,
            // A block's own op names it, and that may be on our side.
            (name @ Name::Text(_), _) => BlockName { name, ..theirs },
            (_, name) => BlockName { name: moved(name), ..theirs },
        });
        self.op_count += other.op_count;
    }

    #[inline(always)]
    fn write_name(&self, out: &mut Printer<'_>, name: Name) {
        match name {
            Name::Unknown => out.str("<<UNKNOWN SSA VALUE>>"),
            Name::Number(number) => {
                out.byte(b'%');
                out.int(number);
            }
            Name::Text(text) => {
                out.byte(b'%');
                out.bytes(self.texts.get(text as usize));
            }
        }
    }

    /// Writes a use of a value.
    #[inline]
    pub fn write_value(&self, out: &mut Printer<'_>, value: Value) {
        let ValueName { name, member } = self.values[value];
        self.write_name(out, name);
        if member > 0 {
            out.byte(b'#');
            out.int(member - 1);
        }
    }

    /// Writes `%a, %b:2 = `, if the op has results.
    #[inline]
    pub fn write_results(&self, out: &mut Printer<'_>, results: impl Iterator<Item = Value>) {
        let mut results = results.map(|result| self.values[result]).peekable();
        while let Some(ValueName { name, mut member }) = results.next() {
            self.write_name(out, name);
            if member > 0 {
                while let Some(next) = results.next_if(|next| next.member > 1) {
                    member = next.member;
                }
                out.byte(b':');
                out.int(member);
            }
            out.str(if results.peek().is_some() { ", " } else { " = " });
        }
    }

    pub fn write_block(&self, out: &mut Printer<'_>, block: Block) {
        match self.blocks[block].name {
            Name::Unknown => out.str("INVALIDBLOCK"),
            Name::Number(number) => {
                out.str("^bb");
                out.int(number);
            }
            Name::Text(text) => {
                out.byte(b'^');
                out.bytes(self.texts.get(text as usize));
            }
        }
    }

    /// Its place in its region.
    pub fn position(&self, block: Block) -> u32 {
        self.blocks[block].position
    }

    /// How many ops are directly in it.
    pub fn ops_in(&self, block: Block) -> usize {
        self.blocks[block].op_count as usize
    }
}
