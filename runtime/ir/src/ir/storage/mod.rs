//! The flat storage behind the handles.
//!
//! Entities refer to each other by index, and [`NONE`] is no entity. A live op, value, block or
//! region has a stamp that its handles repeat. A released one has the stamp 0.

mod pool;

use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

pub(crate) use pool::{NONE, Pool, Run, Wide, Word};

use crate::attributes::Location;

/// The neighbours in a doubly linked list.
#[derive(Default)]
pub(crate) struct Links {
    pub prev: Word,
    pub next: Word,
}

/// The ends of a doubly linked list.
#[derive(Default)]
pub(crate) struct Ends {
    pub first: Word,
    pub last: Word,
}

pub(crate) trait Linked {
    fn links(&self) -> &Links;
}

impl Ends {
    /// Links `item` in ahead of `next`, or at the end if that is [`NONE`].
    #[inline]
    pub fn insert<T: Linked, D>(&self, pool: &Pool<T, D>, item: u32, next: u32) {
        let back = if next == NONE { &self.last } else { &pool[next].links().prev };
        let prev = back.get();
        back.set(item);
        if prev == NONE { &self.first } else { &pool[prev].links().next }.set(item);
        let links = pool[item].links();
        links.prev.set(prev);
        links.next.set(next);
    }

    #[inline]
    pub fn remove<T: Linked, D>(&self, pool: &Pool<T, D>, item: u32) {
        let links = pool[item].links();
        let (prev, next) = (links.prev.get(), links.next.get());
        if prev == NONE { &self.first } else { &pool[prev].links().next }.set(next);
        if next == NONE { &self.last } else { &pool[next].links().prev }.set(prev);
        links.clear();
    }

    #[inline]
    pub fn iter<'a, T: Linked, D>(
        &self,
        pool: &'a Pool<T, D>,
    ) -> impl Iterator<Item = u32> + use<'a, T, D> {
        std::iter::successors(self.first.link(), |&item| pool[item].links().next.link())
    }

    pub fn clear(&self) {
        self.first.set(NONE);
        self.last.set(NONE);
    }
}

impl Links {
    #[inline]
    pub fn clear(&self) {
        self.prev.set(NONE);
        self.next.set(NONE);
    }
}

/// A location in two words, which spares an op's detail four bytes of padding.
#[derive(Default)]
pub(crate) struct StoredLocation([Word; 2]);

impl StoredLocation {
    #[inline]
    pub fn get(&self) -> Location {
        Location::from_raw(u64::from(self.0[0].get()) | u64::from(self.0[1].get()) << 32)
    }

    #[inline]
    pub fn set(&self, raw: u64) {
        self.0[0].set(raw as u32);
        self.0[1].set((raw >> 32) as u32);
    }
}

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

macro_rules! storage {
    ($($pool:ident: $entry:ty $([$detail:ty])?),*) => {
        pub(crate) struct Storage {
            $(pub $pool: Pool<$entry $(, $detail)?>,)*
            stamps: Range<u32>,
        }

        impl Storage {
            pub fn new() -> Self {
                Self { $($pool: Pool::new(),)* stamps: 0..0 }
            }

            pub fn fork(&mut self, ways: usize) -> Self {
                Self { $($pool: self.$pool.fork(ways),)* stamps: 0..0 }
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

    /// Puts a use at the front of the list that starts at `head`.
    #[inline]
    pub fn link_use(&self, head: &Word, index: u32) {
        self.link_entry(head, index, &self.uses[index]);
    }

    #[inline]
    fn link_entry(&self, head: &Word, index: u32, entry: &UseData) {
        let next = head.get();
        entry.links.prev.set(NONE);
        entry.links.next.set(next);
        if next != NONE {
            self.uses[next].links.prev.set(index);
        }
        head.set(index);
    }

    #[inline]
    pub fn unlink_use(&self, head: &Word, index: u32) {
        self.unlink_entry(&self.uses[index], || head);
    }

    /// Takes an operand out of its value's use list.
    #[inline(always)]
    pub fn unlink_operand(&self, index: u32) {
        let entry = &self.uses[index];
        self.unlink_entry(entry, || &self.values[entry.target.get()].first_use);
    }

    #[inline]
    fn unlink_entry<'a>(&'a self, entry: &UseData, head: impl FnOnce() -> &'a Word) {
        let (prev, next) = (entry.links.prev.get(), entry.links.next.get());
        if prev == NONE { head() } else { &self.uses[prev].links.next }.set(next);
        if next != NONE {
            self.uses[next].links.prev.set(prev);
        }
    }

    #[inline]
    pub fn use_list(&self, head: &Word) -> impl Iterator<Item = u32> + use<'_> {
        std::iter::successors(head.link(), |&index| self.uses[index].links.next.link())
    }

    #[inline]
    pub fn has_used_result(&self, op: &OpDetail) -> bool {
        op.results.range().any(|index| self.values[index].first_use.get() != NONE)
    }

    /// The head of the use list that an operand is in.
    #[inline]
    pub fn operand_head(&self, index: u32) -> &Word {
        &self.values[self.uses[index].target.get()].first_use
    }

    /// The head of the use list that a successor is in.
    #[inline]
    pub fn successor_head(&self, index: u32) -> &Word {
        &self.blocks[self.uses[index].target.get()].first_use
    }
}

impl Storage {
    /// Fills a fresh or unlinked entry of `uses` with an operand.
    #[inline]
    pub fn attach_operand(&self, index: u32, user: u32, value: u32) {
        let entry = &self.uses[index];
        entry.target.set(value);
        entry.user.set(user);
        self.link_entry(&self.values[value].first_use, index, entry);
    }

    /// Gives all uses of a value to another, at `to`.
    #[inline]
    pub fn move_uses(&self, from: &ValueData, to: u32) {
        let (head, mut next) = (&self.values[to].first_use, from.first_use.link());
        from.first_use.set(NONE);
        while let Some(index) = next {
            let entry = &self.uses[index];
            next = entry.links.next.link();
            entry.target.set(to);
            self.link_entry(head, index, entry);
        }
    }

    /// Fills a fresh or unlinked entry of `uses` with a successor.
    pub fn attach_successor(&self, index: u32, user: u32, block: u32) {
        let entry = &self.uses[index];
        entry.target.set(block);
        entry.user.set(user);
        self.link_use(&self.blocks[block].first_use, index);
    }

    /// Gives an op these successors in place of those it has.
    pub fn replace_successors(&mut self, op: u32, successors: &[super::Block]) {
        let old = self.successor_uses(&self.ops[op]);
        old.clone().for_each(|index| self.unlink_use(self.successor_head(index), index));
        self.uses.release(old);
        let structure = self.ops[op].structure.link().unwrap_or_else(|| {
            let structure = self.structures.take_one();
            self.structures[structure].regions.set(NONE..NONE);
            self.ops[op].structure.set(structure);
            structure
        });
        let new = self.uses.take(successors.len());
        for (index, block) in new.clone().zip(successors) {
            self.attach_successor(index, op, block.index);
        }
        self.structures[structure].successors.set(new);
    }
}
