//! An op's name, relatives, operands, results, regions and successors.

use std::fmt::Display;
use std::ops::Range;

use opsmith_schema::NativeTrait;

use super::{Block, Change, Ir, List, Op, Region, Value, out_of_range};
use crate::attributes::Location;
use crate::diagnostic::{Diagnostic, Severity};
use crate::registry::{OpInfo, OpName};
use crate::types::Type;

impl Op {
    /// Its name.
    #[inline]
    #[track_caller]
    pub fn name(self, ir: &Ir) -> OpName {
        OpName::from_raw(ir, self.data(ir).name.get())
    }

    /// What is known of all ops with its name.
    #[inline]
    #[track_caller]
    pub fn info(self, ir: &Ir) -> &OpInfo {
        ir.info_of(self.data(ir))
    }

    /// Whether it is known to have a trait.
    #[inline]
    #[track_caller]
    pub fn has_trait(self, ir: &Ir, native: NativeTrait) -> bool {
        self.info(ir).has_trait(native)
    }

    /// Its location.
    #[inline]
    #[track_caller]
    pub fn location(self, ir: &Ir) -> Location {
        self.detail(ir).location.get()
    }

    /// Sets its location.
    #[track_caller]
    pub fn set_location(self, ir: &mut impl AsMut<Ir>, location: impl Into<Location>) {
        let ir = ir.as_mut();
        self.annotatable(ir);
        self.detail(ir).location.set(location.into().to_raw(ir));
        ir.note(Change::Modified(self));
    }

    /// An error at its location that starts with its name: `'x.y' op message`.
    #[cold]
    #[track_caller]
    pub fn error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        self.diagnostic(ir, Severity::Error, &message)
    }

    /// As [`Self::error`], but a warning.
    #[cold]
    #[track_caller]
    pub fn warning(self, ir: &Ir, message: impl Display) -> Diagnostic {
        self.diagnostic(ir, Severity::Warning, &message)
    }

    /// As [`Self::error`], but a remark.
    #[cold]
    #[track_caller]
    pub fn remark(self, ir: &Ir, message: impl Display) -> Diagnostic {
        self.diagnostic(ir, Severity::Remark, &message)
    }

    #[track_caller]
    fn diagnostic(self, ir: &Ir, severity: Severity, message: &dyn Display) -> Diagnostic {
        let name = self.info(ir).name();
        Diagnostic::new(ir, severity, self.location(ir), format_args!("'{name}' op {message}"))
    }

    /// The block that it is in.
    #[inline]
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        Some(Block::at(ir, self.data(ir).block.link()?))
    }

    /// The region that it is in.
    #[inline]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    /// The op that it is directly inside.
    #[inline]
    #[track_caller]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        Some(Op::at(ir, ir.store.block_parent(self.data(ir).block.link()?)?))
    }

    /// The ops that it is inside, from its parent outwards.
    #[track_caller]
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> + use<'_> {
        std::iter::successors(self.parent(ir), |op| op.parent(ir))
    }

    /// Whether `other` is this op or is inside it.
    #[track_caller]
    pub fn contains(self, ir: &Ir, other: Op) -> bool {
        self == other || self.num_regions(ir) > 0 && other.ancestors(ir).any(|op| op == self)
    }

    /// The op after it in its block.
    #[inline]
    #[track_caller]
    pub fn next(self, ir: &Ir) -> Option<Op> {
        Some(Op::at(ir, self.data(ir).links.next.link()?))
    }

    /// The op before it in its block.
    #[inline]
    #[track_caller]
    pub fn prev(self, ir: &Ir) -> Option<Op> {
        Some(Op::at(ir, self.data(ir).links.prev.link()?))
    }

    /// How many operands it has.
    #[inline]
    #[track_caller]
    pub fn num_operands(self, ir: &Ir) -> usize {
        self.detail(ir).operands.len()
    }

    /// One operand. Panics if there is none at `position`.
    #[inline]
    #[track_caller]
    pub fn operand(self, ir: &Ir, position: usize) -> Value {
        Value::at(ir, ir.store.uses[self.operand_entry(ir, position)].target.get())
    }

    #[inline]
    #[track_caller]
    fn operand_entry(self, ir: &Ir, position: usize) -> u32 {
        let operands = &self.detail(ir).operands;
        let Some(index) = operands.get(position) else {
            out_of_range("operand", position, operands.len())
        };
        index
    }

    /// Its operands, one by one.
    #[inline]
    #[track_caller]
    pub fn iter_operands(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone + use<'_> {
        self.detail(ir)
            .operands
            .range()
            .map(|index| Value::at(ir, ir.store.uses[index].target.get()))
    }

    /// Its operands.
    #[inline]
    #[track_caller]
    pub fn operands(self, ir: &Ir) -> List<Value> {
        self.iter_operands(ir).collect()
    }

    /// The types of its operands.
    #[track_caller]
    pub fn operand_types(self, ir: &Ir) -> List<Type> {
        self.iter_operands(ir).map(|value| value.ty(ir)).collect()
    }

    /// Sets one operand. Panics if there is none at `position`.
    #[track_caller]
    pub fn set_operand(self, ir: &mut impl AsMut<Ir>, position: usize, value: Value) {
        let ir = ir.as_mut();
        self.writable(ir);
        value.writable(ir);
        let index = self.operand_entry(ir, position);
        ir.check_value(&ir.store.values[ir.store.uses[index].target.get()]);
        ir.note_lost_use(index);
        ir.store.unlink_operand(index);
        ir.store.attach_operand(index, self.index, value.index);
        ir.note(Change::Modified(self));
    }

    /// Sets all its operands. Segment sizes are not updated.
    #[track_caller]
    pub fn set_operands(self, ir: &mut impl AsMut<Ir>, values: &[Value]) {
        let ir = ir.as_mut();
        self.splice_operands(ir, 0..self.num_operands(ir), values);
    }

    /// Replaces a range of its operands by any number of values. Segment sizes are not updated.
    #[track_caller]
    pub fn splice_operands(self, ir: &mut impl AsMut<Ir>, range: Range<usize>, values: &[Value]) {
        let ir = ir.as_mut();
        self.writable(ir);
        let old = self.detail(ir).operands.range();
        assert!(range.start <= range.end && range.end <= old.len(), "no such range of operands");
        ir.check_references(self.index);
        for value in values {
            value.writable(ir);
        }
        let len = old.len() - range.len() + values.len();
        let in_place = ir.store.uses.resize_in_place(&old, len);
        // Operands before the range stay linked unless the whole run moves.
        let kept = if in_place.is_some() { range.start } else { 0 };
        let target = |position: usize| ir.store.uses[old.start + position as u32].target.get();
        let targets: List<u32> = (kept..range.start)
            .map(target)
            .chain(values.iter().map(|value| value.index))
            .chain((range.end..old.len()).map(target))
            .collect();
        range.for_each(|position| ir.note_lost_use(old.start + position as u32));
        let store = &mut ir.store;
        old.clone().skip(kept).for_each(|index| store.unlink_operand(index));
        let new = in_place.unwrap_or_else(|| {
            store.uses.release(old);
            store.uses.take(len)
        });
        for (index, target) in new.clone().skip(kept).zip(targets) {
            store.attach_operand(index, self.index, target);
        }
        store.ops.detail(self.index).operands.set(new);
        ir.note(Change::Modified(self));
    }

    /// How many results it has.
    #[inline]
    #[track_caller]
    pub fn num_results(self, ir: &Ir) -> usize {
        self.detail(ir).results.len()
    }

    /// One result. Panics if there is none at `position`.
    #[inline]
    #[track_caller]
    pub fn result(self, ir: &Ir, position: usize) -> Value {
        let results = &self.detail(ir).results;
        match results.get(position) {
            Some(index) => Value::at(ir, index),
            None => out_of_range("result", position, results.len()),
        }
    }

    /// Its results, one by one.
    #[inline]
    #[track_caller]
    pub fn iter_results(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone + use<'_> {
        self.detail(ir).results.range().map(|index| Value::at(ir, index))
    }

    /// Its results.
    #[inline]
    #[track_caller]
    pub fn results(self, ir: &Ir) -> List<Value> {
        self.iter_results(ir).collect()
    }

    /// The types of its results.
    #[track_caller]
    pub fn result_types(self, ir: &Ir) -> List<Type> {
        self.iter_results(ir).map(|value| value.ty(ir)).collect()
    }

    /// Whether any of its results is used.
    #[inline]
    #[track_caller]
    pub fn is_used(self, ir: &Ir) -> bool {
        ir.store.has_used_result(self.detail(ir))
    }

    /// Makes the users of each result use the value at the same position instead.
    ///
    /// # Panics
    ///
    /// If the numbers of results and values differ.
    #[track_caller]
    pub fn replace_all_uses_with(self, ir: &mut impl AsMut<Ir>, values: &[Value]) {
        let ir = ir.as_mut();
        let count = self.num_results(ir);
        assert!(count == values.len(), "{count} results cannot be replaced by {}", values.len());
        for value in values {
            value.writable(ir);
        }
        for (position, &value) in values.iter().enumerate() {
            self.result(ir, position).replace_all_uses_with(ir, value);
        }
    }

    /// How many regions it has.
    #[inline]
    #[track_caller]
    pub fn num_regions(self, ir: &Ir) -> usize {
        ir.store.region_list(self.data(ir)).len()
    }

    /// One region. Panics if there is none at `position`.
    #[inline]
    #[track_caller]
    pub fn region(self, ir: &Ir, position: usize) -> Region {
        match ir.store.region_list(self.data(ir)).nth(position) {
            Some(entry) => Region::at(ir, ir.store.lists[entry].get()),
            None => out_of_range("region", position, self.num_regions(ir)),
        }
    }

    /// Its regions.
    #[inline]
    #[track_caller]
    pub fn regions(self, ir: &Ir) -> List<Region> {
        ir.store.regions_of(self.data(ir)).map(|index| Region::at(ir, index)).collect()
    }

    /// How many successors it has.
    #[inline]
    #[track_caller]
    pub fn num_successors(self, ir: &Ir) -> usize {
        ir.store.successor_uses(self.data(ir)).len()
    }

    /// One successor. Panics if there is none at `position`.
    #[track_caller]
    pub fn successor(self, ir: &Ir, position: usize) -> Block {
        Block::at(ir, ir.store.uses[self.successor_entry(ir, position)].target.get())
    }

    #[track_caller]
    fn successor_entry(self, ir: &Ir, position: usize) -> u32 {
        let Some(index) = ir.store.successor_uses(self.data(ir)).nth(position) else {
            out_of_range("successor", position, self.num_successors(ir))
        };
        index
    }

    /// Its successors.
    #[inline]
    #[track_caller]
    pub fn successors(self, ir: &Ir) -> List<Block> {
        let entries = ir.store.successor_uses(self.data(ir));
        entries.map(|index| Block::at(ir, ir.store.uses[index].target.get())).collect()
    }

    /// Sets one successor. Panics if there is none at `position`.
    #[track_caller]
    pub fn set_successor(self, ir: &mut impl AsMut<Ir>, position: usize, block: Block) {
        let ir = ir.as_mut();
        self.writable(ir);
        block.writable(ir);
        self.successor(ir, position).writable(ir);
        let index = self.successor_entry(ir, position);
        ir.store.unlink_use(ir.store.successor_head(index), index);
        ir.store.attach_successor(index, self.index, block.index);
        ir.note(Change::Modified(self));
    }

    /// Sets all its successors.
    #[track_caller]
    pub fn set_successors(self, ir: &mut impl AsMut<Ir>, blocks: &[Block]) {
        let ir = ir.as_mut();
        self.writable(ir);
        ir.check_references(self.index);
        for block in blocks {
            block.writable(ir);
        }
        ir.store.replace_successors(self.index, blocks);
        ir.note(Change::Modified(self));
    }
}
