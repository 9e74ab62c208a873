//! Erases ops, blocks and regions.

use super::storage::{NONE, OpData, OpDetail, Storage, StructureData, UseData, Word};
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
        let (data, detail) = self.data_and_detail(ir);
        if data.structure.get() != NONE || ir.store.has_used_result(detail) {
            return self.erase_with_contents(ir);
        }
        if ir.is_unwatched() {
            ir.remove_plain_op(self.index, data, detail);
        } else {
            self.erase_watched(ir);
        }
        Ok(())
    }

    #[inline(never)]
    #[track_caller]
    fn erase_watched(self, ir: &mut Ir) {
        ir.check_op(self.index);
        ir.check_references(self.index);
        ir.note_erased(self);
        let (data, detail) = ir.store.ops.with_detail(self.index);
        ir.remove_plain_op(self.index, data, detail);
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
    pub fn replace_with(self, ir: &mut impl AsMut<Ir>, values: &[Value]) {
        let ir = ir.as_mut();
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

    /// Unlinks and frees an op that has no regions, successors or users.
    #[inline(always)]
    fn remove_plain_op(&self, op: u32, data: &OpData, detail: &OpDetail) {
        self.store.bypass_op(data);
        self.release_op(op, data, detail, |operand| self.store.unlink_operand_entry(operand));
    }

    /// Frees an op, but not its regions and successors. It calls `let_go` for each operand.
    #[inline(always)]
    fn release_op(&self, op: u32, data: &OpData, detail: &OpDetail, let_go: impl Fn(&UseData)) {
        let store = &self.store;
        store.uses.release_each(&detail.operands, let_go);
        store.values.release_each(&detail.results, |value| value.stamp.set(0));
        store.slots.release(self.slot_entries(data));
        let mut attr = data.discardable.link();
        while let Some(index) = attr {
            let entry = &store.attrs[index];
            attr = entry.next.link();
            store.attrs.release_from(index, 1, entry);
        }
        data.stamp.set(0);
        store.ops.release_from(op, 1, data);
    }

    fn note_erased(&mut self, op: Op) {
        if self.journal.is_none() {
            return;
        }
        let (data, detail) = self.store.ops.with_detail(op.index);
        let operands = detail.operands.range();
        if let Some(block) = data.block.link() {
            self.note(Change::Block(Block::at(self, block)));
        }
        operands.for_each(|index| self.note_lost_use(index));
        self.note(Change::Erased(op));
    }
}

impl Storage {
    fn release_structure(&self, structure: u32) {
        let StructureData { regions, successors } = &self.structures[structure];
        self.lists.release_each(regions, |region| self.release_region(region.get()));
        self.uses.release(successors.range());
        self.structures.release_one(structure);
    }

    fn release_region(&self, region: u32) {
        self.regions[region].stamp.set(0);
        self.regions.release_one(region);
    }

    fn release_block(&self, block: u32) {
        let data = &self.blocks[block];
        self.lists.release_each(&data.arguments, |value| self.release_argument(value.get()));
        data.stamp.set(0);
        self.blocks.release_one(block);
    }

    /// Calls `change` with the use list and the entry of each operand and successor.
    fn for_each_reference(&self, op: u32, change: fn(&Self, &Word, u32)) {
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
        for &op in self.ops.iter().rev() {
            ir.note_erased(op);
            let (data, detail) = ir.store.ops.with_detail(op.index);
            ir.release_op(op.index, data, detail, |_| ());
            if let Some(structure) = data.structure.link() {
                ir.store.release_structure(structure);
            }
        }
        self.blocks.iter().rev().for_each(|block| ir.store.release_block(block.index));
        Ok(())
    }
}
