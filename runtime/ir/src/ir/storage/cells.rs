//! The fields that entries are made of.
//!
//! They are relaxed atomics, which compile to plain loads and stores. That lets forks of a pool
//! share its pages in safe Rust while each changes entries of its own.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::attributes::Location;

/// The index that no entry has.
pub(crate) const NONE: u32 = 0;

#[derive(Default)]
pub(crate) struct Word(AtomicU32);

impl Word {
    #[inline]
    pub fn get(&self) -> u32 {
        self.0.load(Relaxed)
    }

    #[inline]
    pub fn set(&self, value: u32) {
        self.0.store(value, Relaxed);
    }

    /// The index that it holds, unless that is [`NONE`].
    #[inline]
    pub fn link(&self) -> Option<u32> {
        Some(self.get()).filter(|&index| index != NONE)
    }
}

/// Holds an attribute, or 0. Other threads may read it while it changes, so it must not tear.
#[derive(Default)]
pub(crate) struct Wide(AtomicU64);

impl Wide {
    #[inline]
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    #[inline]
    pub fn set(&self, value: u64) {
        self.0.store(value, Relaxed);
    }
}

/// A run of entries in some pool.
#[derive(Default)]
pub(crate) struct Run {
    pub(super) start: Word,
    len: Word,
}

impl Run {
    #[inline]
    pub fn len(&self) -> usize {
        self.len.get() as usize
    }

    #[inline]
    pub fn range(&self) -> Range<u32> {
        let start = self.start.get();
        start..start + self.len.get()
    }

    #[inline]
    pub fn set(&self, range: Range<u32>) {
        self.start.set(range.start);
        self.len.set(range.end - range.start);
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<u32> {
        (position < self.len()).then(|| self.start.get() + position as u32)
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
