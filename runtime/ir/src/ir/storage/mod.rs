//! The flat storage behind the handles.
//!
//! Entities refer to each other by index, and [`NONE`] is no entity. A live op, value, block or
//! region has a stamp that its handles repeat. A released one has the stamp 0.

mod cells;
mod entries;
mod free;
mod links;
mod pages;
mod pool;
mod uses;

use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

pub(crate) use cells::{NONE, Run, StoredLocation, Wide, Word};
pub(crate) use entries::*;
pub(crate) use links::{Ends, Links};
use pages::Page;
use pool::Pool;

macro_rules! storage {
    ($($pool:ident: $entry:ty $([$detail:ty])?),*) => {
        pub(crate) struct Storage {
            $(pub $pool: Pool<$entry $(, Page<$detail>)?>,)*
            stamps: Range<u32>,
        }

        impl Storage {
            pub fn new() -> Self {
                Self { $($pool: Pool::new(),)* stamps: 0..0 }
            }

            pub fn fork(&mut self, ways: usize) -> Self {
                Self { $($pool: self.$pool.fork(ways),)* stamps: 0..0 }
            }

            pub fn end_chains(&mut self) {
                $(self.$pool.end_chains();)*
            }

            pub fn join(&mut self, fork: Self) {
                $(self.$pool.join(fork.$pool);)*
            }
        }
    };
}

storage!(
    ops: OpData [OpDetail],
    structures: StructureData,
    values: ValueData,
    arguments: ArgumentData,
    uses: UseData,
    blocks: BlockData,
    regions: RegionData,
    slots: Wide,
    attrs: AttrEntry,
    lists: Word
);

impl Storage {
    /// A stamp that recurs in the process only after 2^32 others. A stale or foreign handle
    /// goes unnoticed only if the very entry that it points to then gets the very same one.
    #[inline]
    pub fn stamp(&mut self) -> NonZeroU32 {
        const BATCH: u32 = 1024;
        static NEXT: AtomicU32 = AtomicU32::new(0);
        loop {
            if let Some(stamp) = self.stamps.next().and_then(NonZeroU32::new) {
                return stamp;
            }
            let start = NEXT.fetch_add(BATCH, Ordering::Relaxed);
            self.stamps = start + 1..start + (BATCH - 1);
        }
    }

    /// The block that defines a value, or [`NONE`] for a result of a detached op.
    #[inline]
    pub fn defining_block(&self, value: &ValueData) -> u32 {
        let owner = value.owner.get();
        if owner & ARGUMENT == 0 {
            self.ops[owner].block.get()
        } else {
            self.arguments[owner & !ARGUMENT].block.get()
        }
    }

    /// The op that holds a block.
    #[inline]
    pub fn block_parent(&self, block: u32) -> Option<u32> {
        self.regions[self.blocks[block].region.link()?].op.link()
    }

    #[inline]
    pub fn op_parent(&self, op: u32) -> Option<u32> {
        self.block_parent(self.ops[op].block.link()?)
    }

    /// The entries of `lists` that hold an op's regions.
    #[inline]
    pub fn region_list(&self, op: &OpData) -> Range<u32> {
        op.structure.link().map_or(0..0, |index| self.structures[index].regions.range())
    }

    #[inline]
    pub fn regions_of(&self, op: &OpData) -> impl ExactSizeIterator<Item = u32> + use<'_> {
        self.region_list(op).map(|entry| self.lists[entry].get())
    }

    /// The entries of `uses` that hold an op's successors.
    #[inline]
    pub fn successor_uses(&self, op: &OpData) -> Range<u32> {
        op.structure.link().map_or(0..0, |index| self.structures[index].successors.range())
    }

    #[inline]
    pub fn arguments_of(&self, block: &BlockData) -> impl ExactSizeIterator<Item = u32> + use<'_> {
        block.arguments.range().map(|entry| self.lists[entry].get())
    }
}
