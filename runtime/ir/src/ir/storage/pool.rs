//! Paged storage that several threads can fill at once.
//!
//! Entries are made of relaxed atomics, which compile to plain loads and stores. That lets forks
//! of a pool share its pages in safe Rust while each changes entries of its own.

use std::ops::{Index, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// The index that no entry has.
pub(crate) const NONE: u32 = 0;

const PAGE: usize = 512;

/// A large pool takes up to this many pages at once, so that a pass over it seldom has to jump.
const BATCH: usize = 16;

/// Runs up to this length are stored exactly, and longer ones in a power of two.
const EXACT: u32 = 16;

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
    start: Word,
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

struct Page<T, D> {
    entries: Arc<[T; PAGE]>,
    details: Arc<[D; PAGE]>,
}

impl<T: Default, D: Default> Page<T, D> {
    /// The entries are allocated one after another, which as a rule makes them adjacent in memory.
    fn blanks(count: usize) -> impl Iterator<Item = Self> {
        fn filled<T: Default>() -> Arc<[T; PAGE]> {
            let items: Arc<[T]> = std::iter::repeat_with(T::default).take(PAGE).collect();
            items.try_into().ok().expect("the page is full")
        }
        let entries: Vec<_> = std::iter::repeat_with(filled).take(count).collect();
        entries.into_iter().map(|entries| Self { entries, details: filled() })
    }
}

impl<T, D> Clone for Page<T, D> {
    fn clone(&self) -> Self {
        Self { entries: Arc::clone(&self.entries), details: Arc::clone(&self.details) }
    }
}

/// Each entry `T` has a detail `D`, kept apart so that a pass over the entries reads less memory.
pub(crate) struct Pool<T, D = ()> {
    /// Pages that another fork has taken are blank here until it is joined.
    pages: Vec<Page<T, D>>,
    /// Shared by all forks, so that an index means the same in each.
    page_count: Arc<AtomicU32>,
    /// The pages taken since this pool was forked.
    taken: Vec<usize>,
    fresh: Range<u32>,
    /// The never-used ends of pages.
    spare: Vec<Range<u32>>,
    /// The starts of released runs, by size class.
    released: Vec<Vec<u32>>,
}

/// The size class of a run, and how many entries that class holds.
#[inline]
fn size_class(len: u32) -> (usize, u32) {
    if len <= EXACT {
        return (len as usize, len);
    }
    let capacity = len.next_power_of_two();
    ((EXACT + capacity.ilog2()) as usize, capacity)
}

impl<T: Default, D: Default> Pool<T, D> {
    pub fn new() -> Self {
        Self::sharing(Vec::new(), Arc::default())
    }

    fn sharing(pages: Vec<Page<T, D>>, page_count: Arc<AtomicU32>) -> Self {
        let (taken, spare, released) = Default::default();
        Self { pages, page_count, taken, fresh: 0..0, spare, released }
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        Some(self.get_with_detail(index)?.0)
    }

    #[inline]
    pub fn get_with_detail(&self, index: u32) -> Option<(&T, &D)> {
        let (page, offset) = (self.pages.get(index as usize / PAGE)?, index as usize % PAGE);
        Some((&page.entries[offset], &page.details[offset]))
    }

    #[inline]
    pub fn detail(&self, index: u32) -> &D {
        &self.pages[index as usize / PAGE].details[index as usize % PAGE]
    }

    /// An entry, and those after it in its page.
    #[inline]
    pub fn with_following(&self, index: u32) -> (&T, &[T]) {
        let (page, offset) = (&self.pages[index as usize / PAGE], index as usize % PAGE);
        (&page.entries[offset], &page.entries[offset + 1..])
    }

    /// Takes a run. Its entries hold whatever was last put there.
    #[inline]
    pub fn take(&mut self, len: usize) -> Range<u32> {
        if len == 0 {
            return NONE..NONE;
        }
        let len = u32::try_from(len).ok().filter(|&len| len < 1 << 31).expect(FULL);
        let (class, capacity) = size_class(len);
        let start = self.released.get_mut(class).and_then(Vec::pop).unwrap_or_else(|| {
            if self.fresh.end - self.fresh.start < capacity {
                self.refill(capacity);
            }
            self.fresh.start += capacity;
            self.fresh.start - capacity
        });
        start..start + len
    }

    #[inline]
    pub fn take_one(&mut self) -> u32 {
        self.take(1).start
    }

    #[inline]
    pub fn release(&mut self, run: Range<u32>) {
        if run.is_empty() {
            return;
        }
        let (class, _) = size_class(run.end - run.start);
        match self.released.get_mut(class) {
            Some(starts) => starts.push(run.start),
            None => self.release_first_of_class(class, run.start),
        }
    }

    #[cold]
    fn release_first_of_class(&mut self, class: usize, start: u32) {
        self.released.resize_with(class, Vec::new);
        self.released.push(vec![start]);
    }

    #[inline]
    pub fn release_one(&mut self, index: u32) {
        self.release(index..index + 1);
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
        let count = count.max((self.taken.len() / 8).min(BATCH));
        let first = self.page_count.fetch_add(count as u32, Relaxed) as usize;
        let end = u32::try_from((first + count) * PAGE).ok().filter(|&end| end < 1 << 31);
        let (start, end) = ((first * PAGE) as u32, end.expect(FULL));
        self.fresh = if self.fresh.end == start { self.fresh.start.max(1) } else { start }..end;
        for (number, page) in (first..).zip(Page::blanks(count)) {
            self.install(number, page);
        }
    }

    fn install(&mut self, number: usize, page: Page<T, D>) {
        self.taken.push(number);
        if number < self.pages.len() {
            self.pages[number] = page;
            return;
        }
        if number > self.pages.len() {
            self.pages.extend(Page::blanks(1));
            self.pages.resize(number, self.pages[self.pages.len() - 1].clone());
        }
        self.pages.push(page);
    }

    /// A pool with the same entries, and with one in `ways` of those that are free.
    pub fn fork(&mut self, ways: usize) -> Self {
        fn share<T>(list: &mut Vec<T>, ways: usize) -> Vec<T> {
            list.split_off(list.len() - list.len().div_ceil(ways))
        }
        let mut fork = Self::sharing(self.pages.clone(), Arc::clone(&self.page_count));
        fork.spare = share(&mut self.spare, ways);
        fork.released = self.released.iter_mut().map(|starts| share(starts, ways)).collect();
        fork
    }

    /// Takes over what a fork added and what it has free.
    pub fn join(&mut self, fork: Self) {
        for &number in &fork.taken {
            self.install(number, fork.pages[number].clone());
        }
        self.spare.extend(fork.spare.into_iter().chain([fork.fresh]).filter(|run| !run.is_empty()));
        self.released.resize_with(self.released.len().max(fork.released.len()), Vec::new);
        for (ours, theirs) in self.released.iter_mut().zip(fork.released) {
            ours.extend(theirs);
        }
    }
}

const FULL: &str = "an IR holds fewer than 2^31 entities of each kind";

impl<T, D> Index<u32> for Pool<T, D> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.pages[index as usize / PAGE].entries[index as usize % PAGE]
    }
}
