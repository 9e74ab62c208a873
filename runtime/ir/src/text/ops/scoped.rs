//! A table of names whose scopes nest.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// A stack that can be searched by name. Ending a scope frees its entries, so the table stays as
/// small as what is visible, and in cache.
pub(super) struct ScopedTable<T> {
    entries: Vec<(Key, T)>,
    positions: HashTable<u32>,
    hasher: RandomState,
}

/// The hash of a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key(u32);

impl Key {
    /// The table takes its bucket from the low bits, and its tag from the high ones.
    #[inline]
    fn wide(self) -> u64 {
        u64::from(self.0).wrapping_mul(0x9E37_79B9_0000_0001)
    }
}

impl<T> Default for ScopedTable<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), positions: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<T> ScopedTable<T> {
    #[inline]
    pub fn key(&self, name: &[u8]) -> Key {
        Key(self.hasher.hash_one(name) as u32)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The entry at or above `floor` that `is_named` accepts.
    #[inline]
    pub fn find(&self, key: Key, floor: usize, is_named: impl Fn(&T) -> bool) -> Option<&T> {
        let found = self.positions.find(key.wide(), |&position| {
            position as usize >= floor && is_named(&self.entries[position as usize].1)
        });
        found.map(|&position| &self.entries[position as usize].1)
    }

    #[inline]
    pub fn push(&mut self, key: Key, entry: T) {
        let (position, entries) = (self.entries.len() as u32, &self.entries);
        self.positions.insert_unique(key.wide(), position, |&old| entries[old as usize].0.wide());
        self.entries.push((key, entry));
    }

    pub fn above(&self, floor: usize) -> impl Iterator<Item = &T> {
        self.entries[floor..].iter().map(|(_, entry)| entry)
    }

    /// Ends the scopes that began at or above `len`.
    pub fn truncate(&mut self, len: usize) {
        // Clearing costs the capacity, which an earlier, larger scope may have set.
        if len == 0 && self.entries.len() * 16 >= self.positions.capacity() {
            self.entries.clear();
            self.positions.clear();
        }
        for ((key, _), position) in self.entries.drain(len..).zip(len as u32..) {
            if let Ok(entry) = self.positions.find_entry(key.wide(), |&found| found == position) {
                entry.remove();
            }
        }
    }
}
