//! Regions, blocks and their arguments.

use opsmith_schema::NativeTrait;

use super::{OpPrinter, PIECE};
use crate::attributes::NamedAttribute;
use crate::ir::{Block, Region, Value};

/// What is written of a region's first block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionStyle {
    /// Its arguments, in a label. On by default; off where the op has written them itself.
    pub entry_arguments: bool,
    /// Its terminator. On by default.
    pub terminators: bool,
    /// Its label, if it has no ops. Off by default.
    pub empty_block: bool,
}

impl Default for RegionStyle {
    fn default() -> Self {
        Self { entry_arguments: true, terminators: true, empty_block: false }
    }
}

impl OpPrinter<'_> {
    /// Writes `{...}` in the default style.
    pub fn print_region(&mut self, region: Region) {
        self.print_region_with(region, RegionStyle::default());
    }

    /// Writes `{...}`.
    pub fn print_region_with(&mut self, region: Region, style: RegionStyle) {
        if self.scope.options.skip_regions {
            return self.str("{...}");
        }
        let outer = self.scope;
        self.scope.default_dialect = outer.inner_dialect;
        self.byte(b'{');
        if self.room.is_used_up() {
            self.on_new_stack(|printer| printer.print_blocks(region, style));
        } else {
            self.print_blocks(region, style);
        }
        self.scope = outer;
        self.next_line();
        self.byte(b'}');
    }

    /// Writes `%name: type {attributes}`, and the location if locations are written.
    pub fn print_region_argument(&mut self, argument: Value, attributes: &[NamedAttribute]) {
        self.print_operand(argument);
        self.str(": ");
        self.printer.print_type(argument.ty(self.scope.ir));
        if !self.is_surveying() {
            self.print_attributes(attributes);
        }
        self.print_argument_location(argument);
    }

    /// Writes ` loc(...)` for a block's argument, if locations are written.
    pub fn print_argument_location(&mut self, argument: Value) {
        if !self.scope.options.debug_info {
            return;
        }
        let location = argument.location(self.ir());
        if self.is_surveying() {
            self.survey_location(location, false);
        } else {
            self.byte(b' ');
            self.print_location_without_alias(location);
        }
    }

    /// Makes the region's arguments go by the names of `values`. Such a region is read back by
    /// [`OpParser::parse_shadowing_region`](crate::text::OpParser::parse_shadowing_region).
    pub fn shadow_region_arguments(&mut self, region: Region, values: &[Value]) {
        for (argument, value) in region.arguments(self.ir()).into_iter().zip(values) {
            let named = self.shadowed.get(value).copied().unwrap_or(*value);
            self.shadowed.insert(argument, named);
        }
    }

    fn print_blocks(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir();
        let mut blocks = region.iter_blocks(ir);
        if let Some(entry) = blocks.next() {
            let has_label = style.empty_block && entry.is_empty(ir)
                || style.entry_arguments && entry.num_arguments(ir) > 0;
            self.print_block(entry, has_label, style.terminators);
        }
        self.print_each(blocks, |printer, block| printer.print_block(block, true, true));
    }

    fn print_block(&mut self, block: Block, has_label: bool, has_terminator: bool) {
        let ir = self.ir();
        if has_label {
            self.print_label(block);
        }
        let last = block.last_op(ir).filter(|_| !has_terminator);
        let left_out = last.filter(|op| op.has_trait(ir, NativeTrait::Terminator));
        let mut ops = block.iter_ops(ir).take_while(|&op| Some(op) != left_out);
        self.indent();
        if let Some(batch) = self.parallel_batch(block) {
            self.print_in_parallel(&mut ops, batch);
        }
        self.print_each(ops, |printer, op| {
            printer.next_line();
            printer.print_op(op);
        });
        self.dedent();
    }

    /// Starts a line, which is where text can be handed on.
    #[inline]
    pub(super) fn next_line(&mut self) {
        if self.buffer().len() >= PIECE {
            self.flush();
        }
        if !self.is_surveying() {
            self.newline();
        }
    }

    fn print_label(&mut self, block: Block) {
        let (ir, names) = (self.ir(), self.scope.names);
        self.next_line();
        self.print_successor(block);
        if block.num_arguments(ir) > 0 {
            self.byte(b'(');
            self.print_separated(block.iter_arguments(ir), |printer, argument| {
                printer.print_region_argument(argument, &[]);
            });
            self.byte(b')');
        }
        self.byte(b':');
        let mut predecessors = block.predecessors(ir);
        predecessors.sort_unstable_by_key(|&block| names.position(block));
        match predecessors.len() {
            0 if block.is_entry(ir) => {}
            0 => self.str("  // no predecessors"),
            1 => self.str("  // pred: "),
            count => {
                self.str("  // ");
                self.int(count);
                self.str(" preds: ");
            }
        }
        self.print_separated(predecessors, Self::print_successor);
    }
}
