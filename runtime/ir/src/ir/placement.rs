//! Puts ops into blocks and blocks into regions, and moves them.

use super::storage::NONE;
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
            Self::Before(op) | Self::After(op) => op.block(ir).expect("the op is in no block"),
            Self::Start(block) | Self::End(block) => block,
        }
    }

    /// The op that follows the point.
    #[inline]
    #[track_caller]
    pub fn next_op(self, ir: &Ir) -> Option<Op> {
        match self {
            Self::Before(op) => Some(op),
            Self::After(op) => op.next(ir),
            Self::Start(block) => block.first_op(ir),
            Self::End(_) => None,
        }
    }

    /// The indices of the block, once it is found writable, and of the following op.
    #[inline(always)]
    #[track_caller]
    pub(super) fn resolve(self, ir: &Ir) -> (u32, u32) {
        let block = self.block(ir);
        block.writable(ir);
        (block.index, self.next_op(ir).map_or(NONE, |op| op.index))
    }
}

const INSIDE_ITSELF: &str = "nothing can be moved inside itself";

impl Op {
    /// Puts it at `point`, from wherever it is.
    ///
    /// # Panics
    ///
    /// If `point` is inside it.
    #[track_caller]
    pub fn move_to(self, ir: &mut Ir, point: InsertPoint) {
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
    pub fn move_before(self, ir: &mut Ir, other: Op) {
        self.move_to(ir, InsertPoint::Before(other));
    }

    /// Puts it just after `other`.
    #[track_caller]
    pub fn move_after(self, ir: &mut Ir, other: Op) {
        self.move_to(ir, InsertPoint::After(other));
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
    pub fn push(self, ir: &mut Ir, op: Op) {
        op.move_to(ir, InsertPoint::End(self));
    }

    /// Puts it just before `other`, from wherever it is.
    #[track_caller]
    pub fn move_before(self, ir: &mut Ir, other: Block) {
        let region = other.region(ir).expect("the block is in no region");
        self.place(ir, region, Some(other));
    }

    /// Puts it just after `other`, from wherever it is.
    #[track_caller]
    pub fn move_after(self, ir: &mut Ir, other: Block) {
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
    pub fn split_before(self, ir: &mut Ir, op: Op) -> Block {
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
    pub fn inline(self, ir: &mut Ir, point: InsertPoint, arguments: &[Value]) {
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
    pub fn merge_into(self, ir: &mut Ir, other: Block, arguments: &[Value]) {
        self.inline(ir, InsertPoint::End(other), arguments);
    }
}

impl Region {
    /// Makes `block` its last block.
    #[track_caller]
    pub fn push(self, ir: &mut Ir, block: Block) {
        block.place(ir, self, None);
    }

    /// Moves its blocks to just before `block`, which leaves it empty.
    #[track_caller]
    pub fn inline_before(self, ir: &mut Ir, block: Block) {
        let region = block.region(ir).expect("the block is in no region");
        self.move_blocks(ir, region, Some(block));
    }

    /// Moves the blocks of `other` to its end, which leaves `other` empty.
    #[track_caller]
    pub fn append(self, ir: &mut Ir, other: Region) {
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
        let (store, data) = (&self.store, &self.store.blocks[block]);
        data.ops.insert(&store.ops, op.index, next);
        store.ops[op.index].block.set(block);
        store.label_inserted(data, op.index);
        self.note(Change::Inserted(op));
    }

    #[inline(always)]
    pub(super) fn unlink_op(&mut self, op: Op) {
        let data = &self.store.ops[op.index];
        let Some(block) = data.block.link() else { return };
        let block_data = &self.store.blocks[block];
        block_data.ops.remove(&self.store.ops, op.index);
        data.block.set(NONE);
        self.store.ops.detail(op.index).order.set(self.task_id());
        self.note(Change::Block(Block::of(block, block_data)));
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
        store.regions[region.index].blocks.insert(&store.blocks, block.index, next);
        store.blocks[block.index].region.set(region.index);
        self.note(Change::Block(block));
    }

    pub(super) fn unlink_block(&mut self, block: Block) {
        let data = &self.store.blocks[block.index];
        let Some(region) = data.region.link() else { return };
        self.store.regions[region].blocks.remove(&self.store.blocks, block.index);
        data.region.set(NONE);
        data.task.set(self.task_id());
        self.note(Change::Block(block));
    }
}
