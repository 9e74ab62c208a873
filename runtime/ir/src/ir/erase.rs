//! Erases ops, blocks and regions.

use super::storage::{NONE, Storage};
use super::{Block, Change, Ir, Op, Region, Value};
use crate::diagnostic::Result;

impl Op {
    /// Erases it with all that is inside it.
    ///
    /// # Panics
    ///
    /// Where [`Self::try_erase`] gives an error.
    #[inline]
    #[track_caller]
    pub fn erase(self, ir: &mut Ir) {
        if let Err(error) = self.try_erase(ir) {
            panic!("{error}");
        }
    }

    /// Erases it with all that is inside it.
    ///
    /// # Errors
    ///
    /// If any of that is still used from outside it. Then nothing is erased.
    #[track_caller]
    pub fn try_erase(self, ir: &mut Ir) -> Result<()> {
        let (data, store) = (self.writable(ir), &ir.store);
        let detail = store.ops.detail(self.index);
        if data.structure.get() != NONE || store.has_used_result(detail) {
            return self.erase_with_contents(ir);
        }
        ir.check_references(self.index);
        detail.operands.range().for_each(|index| store.unlink_operand(index));
        ir.unlink_op(self);
        ir.release_op(self);
        Ok(())
    }

    #[inline(never)]
    #[track_caller]
    fn erase_with_contents(self, ir: &mut Ir) -> Result<()> {
        Doomed::gather(ir, &[self], &[]).erase(ir).map_err(|user| {
            let error = self.error(ir, "cannot be erased while it is still used");
            error.with_note(
                ir,
                user.location(ir),
                format_args!("used by '{}'", user.info(ir).name()),
            )
        })
    }

    /// Makes its users use `values` instead, and erases it.
    #[track_caller]
    pub fn replace_with(self, ir: &mut Ir, values: &[Value]) {
        self.replace_all_uses_with(ir, values);
        self.erase(ir);
    }
}

impl Block {
    /// Erases it with all that is inside it. Panics if any of that is still used from outside it.
    #[track_caller]
    pub fn erase(self, ir: &mut Ir) {
        ir.erase_all(&[], &[self]);
    }
}

impl Region {
    /// Erases its blocks. Panics if anything in them is still used from outside it.
    #[track_caller]
    pub fn clear(self, ir: &mut Ir) {
        ir.erase_all(&[], &self.blocks(ir));
    }

    /// Erases a region that no op has adopted.
    #[track_caller]
    pub fn erase(self, ir: &mut Ir) {
        assert!(self.writable(ir).op.get() == NONE, "an op's region is erased only with the op");
        self.clear(ir);
        ir.store.release_region(self.index);
    }
}

impl Ir {
    /// Erases ops and blocks at once, so they may use each other.
    ///
    /// # Panics
    ///
    /// If anything among them is still used by something that is not. Then nothing is erased.
    #[track_caller]
    pub fn erase_all(&mut self, ops: &[Op], blocks: &[Block]) {
        if let Err(user) = Doomed::gather(self, ops, blocks).erase(self) {
            panic!("{}", user.error(self, "still uses something that is being erased"));
        }
    }

    /// Frees a detached op whose operands and successors are unlinked, but not its blocks.
    #[inline(always)]
    fn release_op(&mut self, op: Op) {
        let (data, detail) = (&self.store.ops[op.index], self.store.ops.detail(op.index));
        let (operands, results) = (detail.operands.range(), detail.results.range());
        let slots = data.slots.get();
        let slots = slots..slots + self.info_of(data).slot_count() as u32;
        let (mut attr, structure) = (data.discardable.link(), data.structure.link());
        data.stamp.set(0);
        if self.journal.is_some() {
            operands.clone().for_each(|index| self.note_lost_use(index));
            self.note(Change::Erased(op));
        }
        let store = &mut self.store;
        results.clone().for_each(|index| store.values[index].stamp.set(0));
        store.values.release(results);
        store.uses.release(operands);
        store.slots.release(slots);
        while let Some(index) = attr {
            attr = store.attrs[index].next.link();
            store.attrs.release_one(index);
        }
        if let Some(structure) = structure {
            store.release_structure(structure);
        }
        store.ops.release_one(op.index);
    }
}

impl Storage {
    #[inline(never)]
    fn release_structure(&mut self, structure: u32) {
        let list = self.structures[structure].regions.range();
        list.clone().for_each(|entry| self.release_region(self.lists[entry].get()));
        self.lists.release(list);
        self.uses.release(self.structures[structure].successors.range());
        self.structures.release_one(structure);
    }

    fn release_region(&mut self, region: u32) {
        self.regions[region].stamp.set(0);
        self.regions.release_one(region);
    }

    fn release_block(&mut self, block: u32) {
        let list = self.blocks[block].arguments.range();
        list.clone().for_each(|entry| self.release_argument(self.lists[entry].get()));
        self.lists.release(list);
        self.blocks[block].stamp.set(0);
        self.blocks.release_one(block);
    }

    /// Calls `change` with the use list and the entry of each operand and successor.
    fn for_each_reference(&self, op: u32, change: fn(&Self, &super::storage::Word, u32)) {
        let (operands, op) = (self.ops.detail(op).operands.range(), &self.ops[op]);
        operands.for_each(|index| change(self, self.operand_head(index), index));
        self.successor_uses(op).for_each(|index| change(self, self.successor_head(index), index));
    }
}

/// Ops and blocks, each once, with all that is inside them.
struct Doomed {
    ops: Vec<Op>,
    blocks: Vec<Block>,
}

impl Doomed {
    #[track_caller]
    fn gather(ir: &Ir, ops: &[Op], blocks: &[Block]) -> Self {
        for op in ops {
            op.writable(ir);
        }
        for block in blocks {
            block.writable(ir);
        }
        let mut doomed = Self { ops: ops.to_vec(), blocks: blocks.to_vec() };
        let (mut seen_ops, mut seen_blocks) = (0, 0);
        while seen_ops < doomed.ops.len() || seen_blocks < doomed.blocks.len() {
            for op in &doomed.ops[seen_ops..] {
                for region in op.regions(ir) {
                    doomed.blocks.extend(region.iter_blocks(ir));
                }
            }
            seen_ops = doomed.ops.len();
            for block in &doomed.blocks[seen_blocks..] {
                doomed.ops.extend(block.iter_ops(ir));
            }
            seen_blocks = doomed.blocks.len();
        }
        // One root may be inside another, or be given twice.
        if ops.len() + blocks.len() > 1 {
            let mut seen = rustc_hash::FxHashSet::default();
            doomed.ops.retain(|op| seen.insert(op.index));
            seen.clear();
            doomed.blocks.retain(|block| seen.insert(block.index));
        }
        doomed
    }

    /// Erases them all, or changes nothing and returns an outside user.
    #[track_caller]
    fn erase(self, ir: &mut Ir) -> Result<(), Op> {
        for op in &self.ops {
            ir.check_references(op.index);
        }
        let store = &ir.store;
        let ops = || self.ops.iter().map(|op| op.index);
        // Once their own uses are out of the lists, any use that is left is from outside.
        ops().for_each(|op| store.for_each_reference(op, Storage::unlink_use));
        let blocks = || self.blocks.iter().map(|block| &store.blocks[block.index]);
        let values = ops()
            .flat_map(|op| store.ops.detail(op).results.range())
            .chain(blocks().flat_map(|block| store.arguments_of(block)));
        let mut heads = values
            .map(|value| &store.values[value].first_use)
            .chain(blocks().map(|block| &block.first_use));
        if let Some(index) = heads.find_map(|head| head.link()) {
            ops().for_each(|op| store.for_each_reference(op, Storage::link_use));
            return Err(Op::at(ir, store.uses[index].user.get()));
        }
        drop(heads);
        self.ops.iter().for_each(|&op| ir.unlink_op(op));
        self.blocks.iter().for_each(|&block| ir.unlink_block(block));
        // In reverse, so that the entries are reused in their old order.
        self.ops.iter().rev().for_each(|&op| ir.release_op(op));
        self.blocks.iter().rev().for_each(|block| ir.store.release_block(block.index));
        Ok(())
    }
}
