//! A set that numbers its values densely and never moves them.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

const FIRST_CAPACITY: usize = 64;
const GENERATIONS: usize = 26;

/// Reads, by index or by content, take no lock. Only adding a new value does.
///
/// The index is an open-addressed table whose slots hold `hash << 32 | index + 1`, or 0. It grows
/// by filling a table of twice the size. Old tables stay, since a reader may still be in one; a
/// value that it misses there is found again under the lock.
pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    tables: [OnceLock<Box<[AtomicU64]>>; GENERATIONS],
    generation: AtomicUsize,
    writer: Mutex<()>,
    /// Seeded at random, so that a file cannot be made to collide.
    hasher: foldhash::quality::RandomState,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            values: boxcar::Vec::new(),
            tables: [const { OnceLock::new() }; GENERATIONS],
            generation: AtomicUsize::new(0),
            writer: Mutex::new(()),
            hasher: foldhash::quality::RandomState::default(),
        }
    }
}

impl<T> Interner<T> {
    #[inline]
    pub fn get(&self, index: u32) -> &T {
        &self.values[index as usize]
    }

    /// The index of the value that `matches` the key, if there is one.
    #[inline]
    pub fn find<K: Hash>(&self, key: &K, matches: impl Fn(&T, &K) -> bool) -> Option<u32> {
        self.probe(self.hash(key), |value| matches(value, key))
    }

    /// The index of the value that `matches` the key, which `make` supplies if it is new.
    /// `make` runs under the lock, so it must not add to this interner.
    #[inline]
    pub fn intern<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&T, &K) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> u32 {
        let hash = self.hash(&key);
        if let Some(index) = self.probe(hash, |value| matches(value, &key)) {
            return index;
        }
        // A panic in `make` leaves the set unchanged, so poison means nothing.
        let _writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        self.probe(hash, |value| matches(value, &key)).unwrap_or_else(|| self.add(hash, make(key)))
    }

    #[inline]
    fn hash(&self, key: &impl Hash) -> u32 {
        self.hasher.hash_one(key) as u32
    }

    #[inline]
    fn probe(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<u32> {
        let table = self.tables[self.generation.load(Ordering::Acquire)].get()?;
        let mut position = hash as usize;
        loop {
            position &= table.len() - 1;
            let slot = table[position].load(Ordering::Acquire);
            let index = (slot as u32).checked_sub(1)?;
            if (slot >> 32) as u32 == hash && matches(self.get(index)) {
                return Some(index);
            }
            position += 1;
        }
    }

    /// The caller holds the lock.
    fn add(&self, hash: u32, value: T) -> u32 {
        let generation = self.generation.load(Ordering::Relaxed);
        let mut table = self.table(generation);
        if self.values.count() >= table.len() / 4 * 3 {
            assert!(generation + 1 < GENERATIONS, "the context is full");
            let larger = self.table(generation + 1);
            let slots = table.iter().map(|slot| slot.load(Ordering::Relaxed));
            slots.filter(|&slot| slot != 0).for_each(|slot| place(larger, slot));
            self.generation.store(generation + 1, Ordering::Release);
            table = larger;
        }
        let index = self.values.push(value) as u32;
        place(table, u64::from(hash) << 32 | u64::from(index + 1));
        index
    }

    fn table(&self, generation: usize) -> &[AtomicU64] {
        let empty = || (0..FIRST_CAPACITY << generation).map(|_| AtomicU64::new(0)).collect();
        self.tables[generation].get_or_init(empty)
    }
}

fn place(table: &[AtomicU64], slot: u64) {
    let mask = table.len() - 1;
    let mut position = (slot >> 32) as usize & mask;
    while table[position].load(Ordering::Relaxed) != 0 {
        position = (position + 1) & mask;
    }
    table[position].store(slot, Ordering::Release);
}
