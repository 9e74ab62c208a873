//! Puts ops into blocks and blocks into regions, and moves them.

use super::storage::{NONE, OpData, Storage};
use super::{Block, Change, Ir, Op, Region, Value};

/// A place between the ops of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Just before this op.
    Before(Op),
    /// Just after this op.
    After(Op),
    /// Before every op of this block.
    Start(Block),
    /// After every op of this block.
    End(Block),
}

impl InsertPoint {
    /// The block. Panics if the point is beside an op that is in none.
    #[inline]
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Block {
        match self {
            Self::Before(op) | Self::After(op) => op.block(ir).expect(NO_BLOCK),
            Self::Start(block) | Self::End(block) => block,
        }
    }

    /// The indices of the block, once it is found writable, and of the following op.
    #[inline(always)]
    #[track_caller]
    pub(super) fn resolve(self, ir: &Ir) -> (u32, u32) {
        let (block, next) = match self {
            Self::Before(op) | Self::After(op) => {
                let data = op.data(ir);
                let next = if self == Self::Before(op) { op.index } else { data.links.next.get() };
                (data.block.link().expect(NO_BLOCK), next)
            }
            Self::Start(block) => (block.index, block.data(ir).ops.first.get()),
            Self::End(block) => {
                block.data(ir);
                (block.index, NONE)
            }
        };
        ir.check_block(block);
        (block, next)
    }
}

const NO_BLOCK: &str = "the op is in no block";
const INSIDE_ITSELF: &str = "nothing can be moved inside itself";

impl Op {
    /// Puts it at `point`, from wherever it is.
    ///
    /// # Panics
    ///
    /// If `point` is inside it.
    #[track_caller]
    pub fn move_to(self, ir: &mut impl AsMut<Ir>, point: InsertPoint) {
        let ir = ir.as_mut();
        let data = self.writable(ir);
        let (block, next) = point.resolve(ir);
        if !ir.store.region_list(data).is_empty() {
            let mut outwards =
                std::iter::successors(ir.store.block_parent(block), |&op| ir.store.op_parent(op));
            assert!(!outwards.any(|op| op == self.index), "{INSIDE_ITSELF}");
        }
        if next != self.index && point != InsertPoint::After(self) {
            ir.unlink_op(self);
            ir.link_op(self, block, next);
        }
    }

    /// Puts it just before `other`.
    #[track_caller]
    pub fn move_before(self, ir: &mut impl AsMut<Ir>, other: impl Into<Op>) {
        self.move_to(ir, InsertPoint::Before(other.into()));
    }

    /// Puts it just after `other`.
    #[track_caller]
    pub fn move_after(self, ir: &mut impl AsMut<Ir>, other: impl Into<Op>) {
        self.move_to(ir, InsertPoint::After(other.into()));
    }

    /// Takes it out of its block, without erasing it.
    #[track_caller]
    pub fn detach(self, ir: &mut Ir) {
        self.writable(ir);
        ir.unlink_op(self);
        ir.note(Change::Modified(self));
    }
}

impl Block {
    /// Makes `op` its last op.
    #[track_caller]
    pub fn push(self, ir: &mut impl AsMut<Ir>, op: impl Into<Op>) {
        op.into().move_to(ir, InsertPoint::End(self));
    }

    /// Puts it just before `other`, from wherever it is.
    #[track_caller]
    pub fn move_before(self, ir: &mut impl AsMut<Ir>, other: Block) {
        let ir = ir.as_mut();
        let region = other.region(ir).expect("the block is in no region");
        self.place(ir, region, Some(other));
    }

    /// Puts it just after `other`, from wherever it is.
    #[track_caller]
    pub fn move_after(self, ir: &mut impl AsMut<Ir>, other: Block) {
        let ir = ir.as_mut();
        let region = other.region(ir).expect("the block is in no region");
        self.place(ir, region, other.next(ir));
    }

    #[track_caller]
    fn place(self, ir: &mut Ir, region: Region, next: Option<Block>) {
        region.writable(ir);
        if self.writable(ir).region.get() != region.index && !self.is_empty(ir) {
            let inside = region.parent(ir).and_then(|op| self.ancestor_of(ir, op));
            assert!(inside.is_none(), "{INSIDE_ITSELF}");
        }
        if next != Some(self) {
            ir.link_block(self, region, next);
        }
    }

    /// Takes it out of its region, without erasing it.
    #[track_caller]
    pub fn detach(self, ir: &mut Ir) {
        self.writable(ir);
        ir.unlink_block(self);
    }

    /// Moves `op` and the ops after it to a new block, which follows this one.
    ///
    /// # Panics
    ///
    /// If `op` is not in this block.
    #[track_caller]
    pub fn split_before(self, ir: &mut impl AsMut<Ir>, op: impl Into<Op>) -> Block {
        let (ir, op) = (ir.as_mut(), op.into());
        self.writable(ir);
        assert!(op.block(ir) == Some(self), "the op is not in this block");
        let tail = Block::new(ir);
        if self.region(ir).is_some() {
            tail.move_after(ir, self);
        }
        ir.move_ops_from(Some(op), tail.index, NONE);
        tail
    }

    /// Moves its ops to `point`, replaces its arguments by `arguments`, and erases it.
    ///
    /// # Panics
    ///
    /// If it has predecessors, if the number of arguments differs, or if `point` is inside it.
    #[track_caller]
    pub fn inline(self, ir: &mut impl AsMut<Ir>, point: InsertPoint, arguments: &[Value]) {
        let ir = ir.as_mut();
        self.writable(ir);
        let (block, next) = point.resolve(ir);
        let holder = Block::at(ir, block).parent(ir).and_then(|op| self.ancestor_of(ir, op));
        assert!(block != self.index && holder.is_none(), "{INSIDE_ITSELF}");
        assert!(!self.is_used(ir), "the block still has predecessors");
        let count = self.num_arguments(ir);
        assert!(
            count == arguments.len(),
            "{count} arguments cannot be replaced by {}",
            arguments.len()
        );
        for value in arguments {
            value.writable(ir);
            let own = value.defining_op(ir).is_none() && value.block(ir) == Some(self);
            assert!(!own, "an argument cannot be replaced by one of the same block");
        }
        for (position, &value) in arguments.iter().enumerate() {
            self.argument(ir, position).replace_all_uses_with(ir, value);
        }
        ir.move_ops_from(self.first_op(ir), block, next);
        self.erase(ir);
    }

    /// [Inlines](Self::inline) it at the end of `other`.
    #[track_caller]
    pub fn merge_into(self, ir: &mut impl AsMut<Ir>, other: Block, arguments: &[Value]) {
        self.inline(ir, InsertPoint::End(other), arguments);
    }
}

impl Region {
    /// Makes `block` its last block.
    #[track_caller]
    pub fn push(self, ir: &mut impl AsMut<Ir>, block: Block) {
        let ir = ir.as_mut();
        block.place(ir, self, None);
    }

    /// Moves its blocks to just before `block`, which leaves it empty.
    #[track_caller]
    pub fn inline_before(self, ir: &mut impl AsMut<Ir>, block: Block) {
        let ir = ir.as_mut();
        let region = block.region(ir).expect("the block is in no region");
        self.move_blocks(ir, region, Some(block));
    }

    /// Moves the blocks of `other` to its end, which leaves `other` empty.
    #[track_caller]
    pub fn append(self, ir: &mut impl AsMut<Ir>, other: Region) {
        let ir = ir.as_mut();
        other.move_blocks(ir, self, None);
    }

    #[track_caller]
    fn move_blocks(self, ir: &mut Ir, to: Region, next: Option<Block>) {
        self.writable(ir);
        to.writable(ir);
        assert!(!self.contains(ir, to), "{INSIDE_ITSELF}");
        while let Some(block) = self.entry(ir) {
            ir.link_block(block, to, next);
        }
    }
}

impl Ir {
    /// Links a detached op in ahead of `next`.
    #[inline(always)]
    pub(super) fn link_op(&mut self, op: Op, block: u32, next: u32) {
        self.store.link_op(op.index, &self.store.ops[op.index], block, next);
        self.note(Change::Inserted(op));
    }

    #[inline(always)]
    pub(super) fn unlink_op(&mut self, op: Op) {
        let (data, detail) = self.store.ops.with_detail(op.index);
        let Some(block) = self.store.bypass_op(data) else { return };
        data.links.clear();
        data.block.set(NONE);
        detail.order.set(self.task_id());
        if self.journal.is_some() {
            self.note(Change::Block(Block::at(self, block)));
        }
    }

    /// Moves `first` and the ops after it to another block.
    fn move_ops_from(&mut self, mut first: Option<Op>, block: u32, next: u32) {
        while let Some(op) = first {
            first = op.next(self);
            self.unlink_op(op);
            self.link_op(op, block, next);
        }
    }

    fn link_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        self.unlink_block(block);
        let (store, next) = (&self.store, next.map_or(NONE, |next| next.index));
        let data = &store.blocks[block.index];
        store.regions[region.index].blocks.insert(&store.blocks, block.index, &data.links, next);
        data.region.set(region.index);
        self.note(Change::Block(block));
    }

    pub(super) fn unlink_block(&mut self, block: Block) {
        let data = &self.store.blocks[block.index];
        let Some(region) = data.region.link() else { return };
        data.links.bypass(&self.store.blocks, || &self.store.regions[region].blocks);
        data.links.clear();
        data.region.set(NONE);
        data.task.set(self.task_id());
        self.note(Change::Block(block));
    }
}

impl Storage {
    #[inline(always)]
    pub(super) fn link_op(&self, op: u32, data: &OpData, block: u32, next: u32) {
        let block_data = &self.blocks[block];
        block_data.ops.insert(&self.ops, op, &data.links, next);
        data.block.set(block);
        self.label_inserted(block_data, op);
    }

    /// Takes an op out of its block's list, and returns the block. The op's own entry is not changed.
    #[inline(always)]
    pub(super) fn bypass_op(&self, data: &OpData) -> Option<u32> {
        let block = data.block.link()?;
        data.links.bypass(&self.ops, || &self.blocks[block].ops);
        Some(block)
    }
}
