//! A block's arguments, ops and edges.

use std::sync::atomic::Ordering;

use opsmith_schema::NativeTrait;

use super::storage::{ARGUMENT, NONE, Storage};
use super::{Block, Change, Ir, List, Op, Region, Use, Value, out_of_range};
use crate::attributes::Location;
use crate::types::Type;

impl Block {
    /// Makes an empty block, in no region.
    pub fn new(ir: &mut Ir) -> Block {
        let block = Block { index: ir.store.blocks.take_one(), stamp: ir.store.stamp() };
        let data = &ir.store.blocks[block.index];
        data.stamp.set(block.stamp.get());
        data.region.set(NONE);
        data.links.clear();
        data.ops.clear();
        data.arguments.set(NONE..NONE);
        data.first_use.set(NONE);
        data.task.set(ir.task_id());
        data.ordered.store(false, Ordering::Relaxed);
        block
    }

    /// The region that it is in.
    #[inline]
    #[track_caller]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        Some(Region::at(ir, self.data(ir).region.link()?))
    }

    /// The op that holds its region.
    #[inline]
    #[track_caller]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.region(ir)?.parent(ir)
    }

    /// Whether it is the first block of a region.
    #[inline]
    #[track_caller]
    pub fn is_entry(self, ir: &Ir) -> bool {
        let data = self.data(ir);
        data.region.get() != NONE && data.links.prev.get() == NONE
    }

    /// The block after it in its region.
    #[inline]
    #[track_caller]
    pub fn next(self, ir: &Ir) -> Option<Block> {
        Some(Block::at(ir, self.data(ir).links.next.link()?))
    }

    /// The block before it in its region.
    #[inline]
    #[track_caller]
    pub fn prev(self, ir: &Ir) -> Option<Block> {
        Some(Block::at(ir, self.data(ir).links.prev.link()?))
    }

    /// Whether it has no ops.
    #[inline]
    #[track_caller]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.data(ir).ops.first.get() == NONE
    }

    /// Its first op.
    #[inline]
    #[track_caller]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        Some(Op::at(ir, self.data(ir).ops.first.link()?))
    }

    /// Its last op.
    #[inline]
    #[track_caller]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        Some(Op::at(ir, self.data(ir).ops.last.link()?))
    }

    /// Its last op, if that is a terminator or is unregistered and so might be.
    #[track_caller]
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_op(ir).filter(|op| op.info(ir).might_have_trait(NativeTrait::Terminator))
    }

    /// Its ops, one by one.
    #[inline]
    #[track_caller]
    pub fn iter_ops(self, ir: &Ir) -> impl Iterator<Item = Op> + use<'_> {
        self.data(ir).ops.iter(&ir.store.ops).map(|index| Op::at(ir, index))
    }

    /// Its ops.
    #[track_caller]
    pub fn ops(self, ir: &Ir) -> Vec<Op> {
        self.iter_ops(ir).collect()
    }

    /// The op in this block that is `op` or holds it.
    #[track_caller]
    pub fn ancestor_of(self, ir: &Ir, op: Op) -> Option<Op> {
        self.data(ir);
        std::iter::once(op).chain(op.ancestors(ir)).find(|op| op.data(ir).block.get() == self.index)
    }

    /// The successors of its last op.
    #[track_caller]
    pub fn successors(self, ir: &Ir) -> List<Block> {
        self.last_op(ir).map(|op| op.successors(ir)).unwrap_or_default()
    }

    /// Whether any op has it as a successor.
    #[inline]
    #[track_caller]
    pub fn is_used(self, ir: &Ir) -> bool {
        self.data(ir).first_use.get() != NONE
    }

    /// The successors that name it, one by one, the latest first.
    #[track_caller]
    pub fn iter_uses(self, ir: &Ir) -> impl Iterator<Item = Use> + use<'_> {
        ir.store.use_list(&self.data(ir).first_use).map(|index| {
            let user = Op::at(ir, ir.store.uses[index].user.get());
            Use { user, position: (index - ir.store.successor_uses(user.data(ir)).start) as usize }
        })
    }

    /// The successors that name it, the latest first.
    #[track_caller]
    pub fn uses(self, ir: &Ir) -> List<Use> {
        self.iter_uses(ir).collect()
    }

    /// The block of each use, so a block with two edges to it comes twice.
    #[track_caller]
    pub fn predecessors(self, ir: &Ir) -> List<Block> {
        self.iter_uses(ir).filter_map(|used| used.user.block(ir)).collect()
    }

    /// Makes every op that has it as a successor have `other` instead.
    #[track_caller]
    pub fn replace_all_uses_with(self, ir: &mut impl AsMut<Ir>, other: Block) {
        let ir = ir.as_mut();
        for Use { user, position } in self.uses(ir) {
            user.set_successor(ir, position, other);
        }
    }

    /// How many arguments it has.
    #[inline]
    #[track_caller]
    pub fn num_arguments(self, ir: &Ir) -> usize {
        self.data(ir).arguments.len()
    }

    /// One argument. Panics if there is none at `position`.
    #[inline]
    #[track_caller]
    pub fn argument(self, ir: &Ir, position: usize) -> Value {
        let arguments = &self.data(ir).arguments;
        match arguments.get(position) {
            Some(entry) => Value::at(ir, ir.store.lists[entry].get()),
            None => out_of_range("argument", position, arguments.len()),
        }
    }

    /// Its arguments, one by one.
    #[inline]
    #[track_caller]
    pub fn iter_arguments(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + use<'_> {
        ir.store.arguments_of(self.data(ir)).map(|index| Value::at(ir, index))
    }

    /// Its arguments.
    #[track_caller]
    pub fn arguments(self, ir: &Ir) -> List<Value> {
        self.iter_arguments(ir).collect()
    }

    /// The types of its arguments.
    #[track_caller]
    pub fn argument_types(self, ir: &Ir) -> List<Type> {
        self.iter_arguments(ir).map(|value| value.ty(ir)).collect()
    }

    /// Adds a last argument.
    #[track_caller]
    pub fn add_argument(
        self,
        ir: &mut impl AsMut<Ir>,
        ty: impl Into<Type>,
        location: Location,
    ) -> Value {
        let ir = ir.as_mut();
        self.insert_argument(ir, self.num_arguments(ir), ty, location)
    }

    /// Adds an argument at `position`.
    #[track_caller]
    pub fn insert_argument(
        self,
        ir: &mut impl AsMut<Ir>,
        position: usize,
        ty: impl Into<Type>,
        location: Location,
    ) -> Value {
        let ir = ir.as_mut();
        let count = self.writable(ir).arguments.len();
        if position > count {
            out_of_range("argument", position, count);
        }
        let (ty, location) = (ty.into().to_raw(ir), location.to_raw(ir));
        let store = &mut ir.store;
        let value = Value { index: store.values.take_one(), stamp: store.stamp() };
        let argument = store.arguments.take_one();
        store.arguments[argument].block.set(self.index);
        store.arguments[argument].location.set(location);
        let data = &store.values[value.index];
        data.stamp.set(value.stamp.get());
        data.ty.set(ty);
        data.first_use.set(NONE);
        data.owner.set(argument | ARGUMENT);
        let later = store.blocks[self.index].arguments.range().skip(position);
        let tail: List<u32> =
            [value.index].into_iter().chain(later.map(|entry| store.lists[entry].get())).collect();
        store.replace_arguments_from(self.index, position, &tail);
        ir.note(Change::Block(self));
        value
    }

    /// Erases one argument. Panics if it is still used.
    #[track_caller]
    pub fn erase_argument(self, ir: &mut Ir, position: usize) {
        let argument = self.argument(ir, position);
        self.erase_arguments(ir, |_, value| value == argument);
    }

    /// Erases the arguments that `filter` accepts. Panics if one is still used.
    #[track_caller]
    pub fn erase_arguments(self, ir: &mut Ir, mut filter: impl FnMut(&Ir, Value) -> bool) {
        self.writable(ir);
        let (erased, kept): (List<Value>, List<Value>) =
            self.iter_arguments(ir).partition(|&value| filter(ir, value));
        if erased.is_empty() {
            return;
        }
        assert!(!erased.iter().any(|value| value.is_used(ir)), "the argument is still used");
        erased.iter().for_each(|value| ir.store.release_argument(value.index));
        let kept: List<u32> = kept.iter().map(|value| value.index).collect();
        ir.store.replace_arguments_from(self.index, 0, &kept);
        ir.note(Change::Block(self));
    }
}

impl Storage {
    /// Keeps a block's first `kept` arguments, and puts the values in `tail` after them.
    fn replace_arguments_from(&mut self, block: u32, kept: usize, tail: &[u32]) {
        let (old, len) = (self.blocks[block].arguments.range(), kept + tail.len());
        let new = self.lists.resize_in_place(&old, len).unwrap_or_else(|| {
            let new = self.lists.take(len);
            for (to, from) in new.clone().zip(old.clone()).take(kept) {
                self.lists[to].set(self.lists[from].get());
            }
            self.lists.release(old);
            new
        });
        for (entry, &value) in new.clone().skip(kept).zip(tail) {
            self.lists[entry].set(value);
            let argument = self.values[value].owner.get() & !ARGUMENT;
            self.arguments[argument].position.set(entry - new.start);
        }
        self.blocks[block].arguments.set(new);
    }

    pub(super) fn release_argument(&self, value: u32) {
        self.values[value].stamp.set(0);
        self.arguments.release_one(self.values[value].owner.get() & !ARGUMENT);
        self.values.release_one(value);
    }
}
