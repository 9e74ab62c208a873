//! What is stored of each entity.

use std::sync::atomic::AtomicBool;

use super::free::Reusable;
use super::links::Linked;
use super::{Ends, Links, Run, StoredLocation, Wide, Word};

/// What walks, casts and attribute accessors read, in half a cache line.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct OpData {
    pub stamp: Word,
    pub name: Word,
    pub links: Links,
    /// In `structures`. [`NONE`] for an op without regions and successors.
    pub structure: Word,
    pub block: Word,
    /// The start of a run in `slots`, whose length the op's name gives.
    pub slots: Word,
    /// The head of a list in `attrs`.
    pub discardable: Word,
}

#[derive(Default)]
pub(crate) struct OpDetail {
    /// In a block, its label in the block's order. Outside one, the task that it belongs to.
    pub order: Word,
    /// In `uses`.
    pub operands: Run,
    /// In `values`.
    pub results: Run,
    pub location: StoredLocation,
}

#[derive(Default)]
pub(crate) struct StructureData {
    /// In `lists`.
    pub regions: Run,
    /// In `uses`.
    pub successors: Run,
}

/// Marks a [`ValueData::owner`] that is an index into `arguments`, not into `ops`.
pub(crate) const ARGUMENT: u32 = 1 << 31;

#[derive(Default)]
pub(crate) struct ValueData {
    pub stamp: Word,
    pub ty: Word,
    pub first_use: Word,
    pub owner: Word,
}

#[derive(Default)]
pub(crate) struct ArgumentData {
    pub block: Word,
    pub position: Word,
    pub location: StoredLocation,
}

/// An operand, or a successor. It is linked into the use list of its value or block.
#[derive(Default)]
pub(crate) struct UseData {
    pub target: Word,
    pub user: Word,
    pub links: Links,
}

#[derive(Default)]
pub(crate) struct BlockData {
    pub stamp: Word,
    pub region: Word,
    pub links: Links,
    pub ops: Ends,
    /// In `lists`.
    pub arguments: Run,
    pub first_use: Word,
    /// The last task that was found to own it.
    pub task: Word,
    /// Whether the labels of its ops increase along it.
    pub ordered: AtomicBool,
}

#[derive(Default)]
pub(crate) struct RegionData {
    pub stamp: Word,
    pub op: Word,
    pub position: Word,
    pub blocks: Ends,
    /// The task that made it.
    pub task: Word,
}

#[derive(Default)]
pub(crate) struct AttrEntry {
    pub name: Word,
    pub next: Word,
    pub value: Wide,
}

impl Linked for OpData {
    #[inline]
    fn links(&self) -> &Links {
        &self.links
    }
}

impl Linked for BlockData {
    #[inline]
    fn links(&self) -> &Links {
        &self.links
    }
}

/// Names the field that chains released entries. It is never a stamp, which must stay 0.
macro_rules! reusable {
    ($($entry:ty: $($field:ident).*;)*) => {$(
        impl Reusable for $entry {
            #[inline]
            fn next_free(&self) -> u32 {
                self$(.$field)*.get() as _
            }

            #[inline]
            fn set_next_free(&self, next: u32) {
                self$(.$field)*.set(next.into());
            }
        }
    )*};
}

reusable! {
    OpData: slots;
    StructureData: regions.start;
    ValueData: first_use;
    ArgumentData: position;
    UseData: links.next;
    BlockData: links.next;
    RegionData: position;
    AttrEntry: next;
    Wide: ;
    Word: ;
}
