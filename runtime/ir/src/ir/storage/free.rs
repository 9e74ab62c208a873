//! The released runs of a pool, chained through their own first entries.

use std::iter::successors;

use super::pages::Pages;
use super::{NONE, Word};

/// Runs up to this length are stored exactly, and longer ones in a power of two.
pub(super) const EXACT: usize = 16;

const CLASSES: usize = EXACT + u32::BITS as usize;

/// Before forks share them out, the current chains are cut to this length.
const CHAIN: usize = 256;

/// An entry with a field to spare while it is released.
pub(crate) trait Reusable: Default {
    fn next_free(&self) -> u32;
    fn set_next_free(&self, next: u32);
}

/// The size class of a run, and how many entries that class holds.
#[inline]
pub(super) fn size_class(len: u32) -> (usize, u32) {
    if len as usize <= EXACT {
        return (len as usize, len);
    }
    let capacity = len.next_power_of_two();
    (EXACT + capacity.ilog2() as usize, capacity)
}

/// Takes one in `ways` of the items.
pub(super) fn share<T>(items: &mut Vec<T>, ways: usize) -> Vec<T> {
    items.split_off(items.len() - items.len().div_ceil(ways))
}

pub(super) struct FreeLists {
    /// The start of each class's current chain. [`NONE`] only if it has no other chain either.
    heads: [Word; CLASSES],
    /// The starts of each class's other chains.
    chains: Vec<Vec<u32>>,
}

impl Default for FreeLists {
    fn default() -> Self {
        Self { heads: std::array::from_fn(|_| Word::default()), chains: Vec::new() }
    }
}

impl FreeLists {
    #[inline(always)]
    pub fn push(&self, class: usize, start: u32, first: &impl Reusable) {
        first.set_next_free(self.heads[class].get());
        self.heads[class].set(start);
    }

    #[inline(always)]
    pub fn pop<T: Reusable, B>(&mut self, class: usize, pages: &Pages<T, B>) -> Option<u32> {
        let start = self.heads[class].link()?;
        match pages[start].next_free() {
            NONE => self.resume(class),
            next => self.heads[class].set(next),
        }
        Some(start)
    }

    /// Makes another chain current, in place of one that is used up.
    #[inline(never)]
    fn resume(&mut self, class: usize) {
        self.heads[class].set(self.chains.get_mut(class).and_then(Vec::pop).unwrap_or(NONE));
    }

    /// Cuts the current chains into short ones. It follows what was released since the last call.
    pub fn shorten<T: Reusable, B>(&mut self, pages: &Pages<T, B>) {
        let next = |&start: &u32| Some(pages[start].next_free()).filter(|&next| next != NONE);
        for class in 0..CLASSES {
            while let Some(last) = successors(self.heads[class].link(), next).nth(CHAIN - 1)
                && let Some(rest) = next(&last)
            {
                pages[last].set_next_free(NONE);
                self.set_aside(class, rest);
            }
        }
    }

    /// Cuts each current chain after its first run.
    pub fn end_chains<T: Reusable, B>(&mut self, pages: &Pages<T, B>) {
        for class in 0..CLASSES {
            if let Some(first) = self.heads[class].link()
                && let rest = pages[first].next_free()
                && rest != NONE
            {
                pages[first].set_next_free(NONE);
                self.heads[class].set(rest);
                self.set_aside(class, first);
            }
        }
    }

    /// Puts the current chain with the others, and makes `head` current.
    fn set_aside(&mut self, class: usize, head: u32) {
        if let Some(current) = self.heads[class].link() {
            self.chains.resize_with(self.chains.len().max(class + 1), Vec::new);
            self.chains[class].push(current);
        }
        self.heads[class].set(head);
    }

    /// Calls `change` while every chain is in `chains`.
    fn with_all_chains<R>(&mut self, change: impl FnOnce(&mut Vec<Vec<u32>>) -> R) -> R {
        (0..CLASSES).for_each(|class| self.set_aside(class, NONE));
        let result = change(&mut self.chains);
        (0..self.chains.len()).for_each(|class| self.resume(class));
        result
    }

    /// Gives away one in `ways` of the chains.
    pub fn share(&mut self, ways: usize) -> Self {
        let mut fork = Self::default();
        self.with_all_chains(|ours| {
            let shares = ours.iter_mut().map(|starts| share(starts, ways));
            fork.with_all_chains(|theirs| theirs.extend(shares));
        });
        fork
    }

    pub fn join(&mut self, mut fork: Self) {
        let theirs = fork.with_all_chains(std::mem::take);
        self.with_all_chains(|ours| {
            ours.resize_with(ours.len().max(theirs.len()), Vec::new);
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.extend(theirs));
        });
    }
}
