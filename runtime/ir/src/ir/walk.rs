//! Visits the ops inside an op, block or region, without recursion.

use super::storage::{NONE, OpData, Storage};
use super::{Block, Ir, Op, OpCast, Region};
use crate::context::Identifier;

/// How a walk goes on. A callback that returns `()` always advances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// Go on.
    Advance,
    /// In pre-order, leave out what is inside this op.
    Skip,
    /// Stop.
    Interrupt,
}

impl Walk {
    /// Whether a callback stopped the walk.
    pub fn was_interrupted(self) -> bool {
        self == Self::Interrupt
    }
}

impl From<()> for Walk {
    #[inline]
    fn from((): ()) -> Self {
        Self::Advance
    }
}

#[derive(Clone, Copy, Debug)]
enum Root {
    Op(Op),
    Block(Block),
    Region(Region),
}

/// A walk that can be set to post-order, or to the ops of one name, before it is run.
///
/// The type of the callback's op chooses which ops it gets: [`Op`] for all, or a generated op, an
/// interface or an `unregistered_op!` type.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Walker {
    root: Root,
    post_order: bool,
    name: Option<Identifier>,
}

macro_rules! walkable {
    ($handle:ident, $ops:literal) => {
        impl $handle {
            #[doc = concat!("A walk in pre-order over ", $ops, ".")]
            #[inline]
            pub fn walker(self) -> Walker {
                Walker { root: Root::$handle(self), post_order: false, name: None }
            }

            #[doc = concat!("Visits ", $ops, " in pre-order. See [`Walker::walk`].")]
            #[inline]
            #[track_caller]
            pub fn walk<T: OpCast, R: Into<Walk>>(
                self,
                ir: &Ir,
                visit: impl FnMut(T) -> R,
            ) -> Walk {
                self.walker().walk(ir, visit)
            }

            #[doc = concat!("Visits ", $ops, " in pre-order. See [`Walker::walk_mut`].")]
            #[inline]
            #[track_caller]
            pub fn walk_mut<T: OpCast, R: Into<Walk>>(
                self,
                ir: &mut Ir,
                visit: impl FnMut(&mut Ir, T) -> R,
            ) -> Walk {
                self.walker().walk_mut(ir, visit)
            }
        }
    };
}

walkable!(Op, "it and the ops inside it");
walkable!(Block, "the ops inside it");
walkable!(Region, "the ops inside it");

impl Walker {
    /// Visits each op after those inside it.
    #[inline]
    pub fn post_order(self) -> Self {
        Self { post_order: true, ..self }
    }

    /// Visits only the ops with this full name.
    #[inline]
    pub fn named(self, name: Identifier) -> Self {
        Self { name: Some(name), ..self }
    }

    #[inline(always)]
    fn select<T: OpCast>(self, ir: &Ir, op: Op, data: &OpData) -> Option<T> {
        let named = |name| ir.info_of(data).identifier() == name;
        if self.name.is_none_or(named) { T::cast(ir, op) } else { None }
    }

    /// Runs the walk. Returns [`Walk::Interrupt`] if a callback did.
    // Inlined, so that the tests of the order and of the name are folded away.
    #[inline(always)]
    #[track_caller]
    pub fn walk<T: OpCast, R: Into<Walk>>(self, ir: &Ir, mut visit: impl FnMut(T) -> R) -> Walk {
        let wanted = if self.post_order { Event::Leave } else { Event::Enter };
        self.traverse(ir, wanted == Event::Leave, |event, op, data| {
            let selected = if event == wanted { self.select(ir, op, data) } else { None };
            selected.map_or(Walk::Advance, |op| visit(op).into())
        })
    }

    /// The ops that the walk visits.
    #[track_caller]
    pub fn collect<T: OpCast>(self, ir: &Ir) -> Vec<T> {
        let mut ops = Vec::new();
        self.walk(ir, |op: T| ops.push(op));
        ops
    }

    /// Runs the walk with a callback that may change anything.
    ///
    /// It visits the ops that were there at the start, each once and in their order at the start,
    /// wherever they have been moved. It leaves out those that have been erased, and new ones.
    #[track_caller]
    pub fn walk_mut<T: OpCast, R: Into<Walk>>(
        self,
        ir: &mut Ir,
        mut visit: impl FnMut(&mut Ir, T) -> R,
    ) -> Walk {
        // Each op comes with the position that a skip goes on from.
        let mut plan: Vec<(T, usize)> = Vec::new();
        if self.post_order {
            self.walk(ir, |op: T| plan.push((op, plan.len() + 1)));
        } else {
            let mut open: Vec<(Op, usize)> = Vec::new();
            self.traverse(ir, true, |event, op, data| {
                if event == Event::Leave {
                    if let Some((_, position)) = open.pop_if(|last| last.0 == op) {
                        plan[position].1 = plan.len();
                    }
                } else if let Some(selected) = self.select(ir, op, data) {
                    open.push((op, plan.len()));
                    plan.push((selected, 0));
                }
                Walk::Advance
            });
        }
        let mut position = 0;
        while let Some(&(op, after)) = plan.get(position) {
            let live = op.into().is_live(ir);
            position = match if live { visit(ir, op).into() } else { Walk::Advance } {
                Walk::Advance => position + 1,
                Walk::Skip => after,
                Walk::Interrupt => return Walk::Interrupt,
            };
        }
        Walk::Advance
    }

    /// Reports entering each op and, if `leaves`, leaving it.
    #[inline(always)]
    #[track_caller]
    fn traverse(
        self,
        ir: &Ir,
        leaves: bool,
        mut report: impl FnMut(Event, Op, &OpData) -> Walk,
    ) -> Walk {
        if let Some(name) = self.name {
            name.to_raw(ir);
        }
        let store = &ir.store;
        // The walk ends on leaving one of these.
        let (mut last_op, mut last_block, mut last_region) = (NONE, NONE, NONE);
        let first = match self.root {
            Root::Op(op) => {
                op.data(ir);
                last_op = op.index;
                Some(op.index)
            }
            Root::Block(block) => {
                last_block = block.index;
                block.data(ir).ops.first.link()
            }
            Root::Region(region) => {
                last_region = region.index;
                store.first_op_from_block(region.data(ir).blocks.first.link())
            }
        };
        let Some(mut index) = first else { return Walk::Advance };
        // Most ops lie just after the one before them. Guessing so lets the processor read on
        // without waiting for each link.
        let (mut guess, mut following): (u32, &[OpData]) = (NONE, &[]);
        loop {
            let mut data;
            (data, following) = match following.split_first() {
                Some(adjacent) if index == guess => adjacent,
                _ => store.ops.with_following(index),
            };
            guess = index + 1;
            match report(Event::Enter, Op::of(index, data), data) {
                Walk::Interrupt => return Walk::Interrupt,
                Walk::Advance if data.structure.get() != NONE => {
                    if let Some(child) = store.first_op_from_region(data, 0) {
                        index = child;
                        continue;
                    }
                }
                _ => {}
            }
            index = loop {
                if leaves && report(Event::Leave, Op::of(index, data), data) == Walk::Interrupt {
                    return Walk::Interrupt;
                }
                if index == last_op {
                    return Walk::Advance;
                }
                if let Some(next) = data.links.next.link() {
                    break next;
                }
                if data.block.get() == last_block {
                    return Walk::Advance;
                }
                let block = &store.blocks[data.block.get()];
                if let Some(next) = store.first_op_from_block(block.links.next.link()) {
                    break next;
                }
                if block.region.get() == last_region {
                    return Walk::Advance;
                }
                let region = &store.regions[block.region.get()];
                index = region.op.get();
                data = &store.ops[index];
                if let Some(next) = store.first_op_from_region(data, region.position.get() + 1) {
                    break next;
                }
            };
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Event {
    Enter,
    Leave,
}

impl Storage {
    /// The first op in `block` or in a later block of its region.
    fn first_op_from_block(&self, block: Option<u32>) -> Option<u32> {
        std::iter::successors(block, |&block| self.blocks[block].links.next.link())
            .find_map(|block| self.blocks[block].ops.first.link())
    }

    /// The first op in the region at `position` or in a later one.
    fn first_op_from_region(&self, op: &OpData, position: u32) -> Option<u32> {
        let list = self.region_list(op);
        (list.start + position..list.end).find_map(|entry| {
            self.first_op_from_block(self.regions[self.lists[entry].get()].blocks.first.link())
        })
    }
}
