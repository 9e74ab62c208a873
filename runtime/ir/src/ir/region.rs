//! A region's blocks.

use super::storage::NONE;
use super::{Block, Ir, List, Op, Region, Value};
use crate::attributes::Location;
use crate::types::Type;

impl Region {
    /// Makes an empty region, for a new op to adopt.
    pub fn new(ir: &mut Ir) -> Region {
        let region = Region { index: ir.store.regions.take_one(), stamp: ir.store.stamp() };
        let data = &ir.store.regions[region.index];
        data.stamp.set(region.stamp.get());
        data.op.set(NONE);
        data.position.set(0);
        data.blocks.clear();
        data.task.set(ir.task_id());
        region
    }

    /// The op that holds it.
    #[inline]
    #[track_caller]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        Some(Op::at(ir, self.data(ir).op.link()?))
    }

    /// The region that its op is in.
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent(ir)?.parent_region(ir)
    }

    /// Its position among the regions of its op.
    #[inline]
    #[track_caller]
    pub fn position(self, ir: &Ir) -> usize {
        self.data(ir).position.get() as usize
    }

    /// Whether `other` is this region or is inside it.
    #[track_caller]
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        std::iter::successors(Some(other), |region| region.parent_region(ir))
            .any(|region| region == self)
    }

    /// Whether it has no blocks.
    #[inline]
    #[track_caller]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.data(ir).blocks.first.get() == NONE
    }

    /// Whether it has exactly one block.
    #[inline]
    #[track_caller]
    pub fn has_one_block(self, ir: &Ir) -> bool {
        let blocks = &self.data(ir).blocks;
        blocks.first.get() != NONE && blocks.first.get() == blocks.last.get()
    }

    /// Its first block.
    #[inline]
    #[track_caller]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        Some(Block::at(ir, self.data(ir).blocks.first.link()?))
    }

    /// Its last block.
    #[inline]
    #[track_caller]
    pub fn last_block(self, ir: &Ir) -> Option<Block> {
        Some(Block::at(ir, self.data(ir).blocks.last.link()?))
    }

    /// Its blocks, one by one.
    #[inline]
    #[track_caller]
    pub fn iter_blocks(self, ir: &Ir) -> impl Iterator<Item = Block> + use<'_> {
        self.data(ir).blocks.iter(&ir.store.blocks).map(|index| Block::at(ir, index))
    }

    /// Its blocks.
    #[track_caller]
    pub fn blocks(self, ir: &Ir) -> List<Block> {
        self.iter_blocks(ir).collect()
    }

    /// The ops directly in its blocks, one by one.
    #[track_caller]
    pub fn iter_ops(self, ir: &Ir) -> impl Iterator<Item = Op> + use<'_> {
        self.iter_blocks(ir).flat_map(|block| block.iter_ops(ir))
    }

    /// The arguments of its first block.
    #[track_caller]
    pub fn arguments(self, ir: &Ir) -> List<Value> {
        self.entry(ir).map(|block| block.arguments(ir)).unwrap_or_default()
    }

    /// Adds a last block with arguments of these types, located where its op is.
    #[track_caller]
    pub fn add_block(self, ir: &mut impl AsMut<Ir>, argument_types: &[Type]) -> Block {
        let ir = ir.as_mut();
        self.writable(ir);
        let location = self.parent(ir).map_or(Location::UNKNOWN, |op| op.location(ir));
        let block = Block::new(ir);
        for &ty in argument_types {
            block.add_argument(ir, ty, location);
        }
        self.push(ir, block);
        block
    }
}
