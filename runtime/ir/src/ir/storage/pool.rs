//! Hands out runs of entries, to several threads at once.

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::free::{EXACT, FreeLists, Reusable, share, size_class};
use super::pages::{Beside, PAGE, Pages};
use super::{NONE, Run};

/// A large pool takes up to this many pages at once, so that a pass over it seldom has to jump.
const BATCH: usize = 32;

const MOST: usize = 1 << 31;
const FULL: &str = "an IR holds fewer than 2^31 entities of each kind";

pub(crate) struct Pool<T, B = ()> {
    pages: Pages<T, B>,
    /// Shared by all forks, so that an index means the same in each.
    page_count: Arc<AtomicU32>,
    /// The pages taken since this pool was forked.
    taken: Vec<Range<usize>>,
    fresh: Range<u32>,
    /// The never-used ends of pages.
    spare: Vec<Range<u32>>,
    released: FreeLists,
}

#[cold]
fn size_class_of_long_run(len: usize) -> (usize, u32) {
    assert!(len < MOST, "{FULL}");
    size_class(len as u32)
}

impl<T, B> Deref for Pool<T, B> {
    type Target = Pages<T, B>;

    #[inline(always)]
    fn deref(&self) -> &Pages<T, B> {
        &self.pages
    }
}

impl<T: Reusable, B: Beside> Pool<T, B> {
    pub fn new() -> Self {
        Self::sharing(Pages::default(), Arc::default())
    }

    fn sharing(pages: Pages<T, B>, page_count: Arc<AtomicU32>) -> Self {
        let (taken, spare, released) = Default::default();
        Self { pages, page_count, taken, fresh: 0..0, spare, released }
    }

    /// Takes a run. Its entries hold whatever was last put there.
    #[inline(always)]
    pub fn take(&mut self, len: usize) -> Range<u32> {
        let (class, capacity) = match len {
            0 => return NONE..NONE,
            1..=EXACT => size_class(len as u32),
            _ => size_class_of_long_run(len),
        };
        let start = self.released.pop(class, &self.pages);
        let start = start.unwrap_or_else(|| {
            if self.fresh.end - self.fresh.start < capacity {
                self.refill(capacity);
            }
            self.fresh.start += capacity;
            self.fresh.start - capacity
        });
        start..start + len as u32
    }

    #[inline]
    pub fn take_one(&mut self) -> u32 {
        self.take(1).start
    }

    /// Gives a run back. Its first entry is overwritten in part.
    #[inline(always)]
    pub fn release(&self, run: Range<u32>) {
        if run.start != run.end {
            self.release_from(run.start, run.end - run.start, &self.pages[run.start]);
        }
    }

    #[inline(always)]
    pub fn release_one(&self, index: u32) {
        self.release_from(index, 1, &self.pages[index]);
    }

    /// Gives a run back, after calling `visit` for each of its entries.
    #[inline(always)]
    pub fn release_each(&self, run: &Run, visit: impl Fn(&T)) {
        let (start, len) = (run.start.get(), run.len() as u32);
        if len > 0 {
            let first = &self.pages[start];
            visit(first);
            (1..len).for_each(|position| visit(&self.pages[start + position]));
            self.release_from(start, len, first);
        }
    }

    /// As [`Self::release`], for a caller that has looked up the run's first entry.
    #[inline(always)]
    pub fn release_from(&self, start: u32, len: u32, first: &T) {
        self.released.push(size_class(len).0, start, first);
    }

    /// Makes what was released since the last call a chain of its own, which the next forks can
    /// share out without following it.
    pub fn end_chains(&mut self) {
        self.released.end_chains(&self.pages);
    }

    /// The run at its new length, if that needs no move.
    pub fn resize_in_place(&self, run: &Range<u32>, len: usize) -> Option<Range<u32>> {
        let len = u32::try_from(len).ok()?;
        (size_class(run.end - run.start) == size_class(len)).then(|| run.start..run.start + len)
    }

    #[cold]
    fn refill(&mut self, capacity: u32) {
        if let Some(spare) = self.spare.pop_if(|spare| spare.len() >= capacity as usize) {
            self.fresh = spare;
            return;
        }
        // One more, since the very first entry is `NONE` and is never handed out.
        let count = (capacity as usize + 1).div_ceil(PAGE);
        let count = count.max((self.taken.len() / 4).min(BATCH));
        let first = self.page_count.fetch_add(count as u32, Relaxed) as usize;
        assert!((first + count) * PAGE < MOST, "{FULL}");
        let (start, end) = ((first * PAGE) as u32, ((first + count) * PAGE) as u32);
        self.fresh = if self.fresh.end == start { self.fresh.start.max(1) } else { start }..end;
        self.pages.add(first, count);
        self.taken.push(first..first + count);
    }

    /// A pool with the same entries, and with one in `ways` of those that are free.
    pub fn fork(&mut self, ways: usize) -> Self {
        self.released.shorten(&self.pages);
        let mut fork = Self::sharing(self.pages.clone(), Arc::clone(&self.page_count));
        fork.spare = share(&mut self.spare, ways);
        fork.released = self.released.share(ways);
        fork
    }

    /// Takes over what a fork added and what it has free.
    pub fn join(&mut self, fork: Self) {
        fork.taken.iter().cloned().flatten().for_each(|page| self.pages.adopt(&fork.pages, page));
        self.taken.extend(fork.taken);
        self.spare.extend(fork.spare.into_iter().chain([fork.fresh]).filter(|run| !run.is_empty()));
        self.released.join(fork.released);
    }
}
