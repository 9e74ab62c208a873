//! The table that finds an entry by its index.

use std::ops::Index;
use std::sync::Arc;

/// The entries in a page. An offset is one byte, which takes one instruction to extract.
pub(super) const PAGE: usize = 256;

pub(crate) type Page<T> = Arc<[T; PAGE]>;

/// What a table keeps beside each page: nothing, or a second page with details of its entries.
pub(crate) trait Beside: Clone {
    fn blank() -> Self;
}

impl Beside for () {
    fn blank() {}
}

impl<T: Default> Beside for Page<T> {
    fn blank() -> Self {
        let items: Arc<[T]> = std::iter::repeat_with(T::default).take(PAGE).collect();
        items.try_into().ok().expect("the page is full")
    }
}

/// Clones share the pages. Those that another clone has added are blank here until it is joined.
pub(crate) struct Pages<T, B = ()>(Vec<(Page<T>, B)>);

impl<T, B: Clone> Clone for Pages<T, B> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T, B> Default for Pages<T, B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[inline(always)]
fn split(index: u32) -> (usize, usize) {
    (index as usize / PAGE, index as usize % PAGE)
}

impl<T, B> Index<u32> for Pages<T, B> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        let (page, offset) = split(index);
        &self.0[page].0[offset]
    }
}

impl<T, B> Pages<T, B> {
    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<&T> {
        let (page, offset) = split(index);
        Some(&self.0.get(page)?.0[offset])
    }

    /// An entry, and those after it in its page.
    #[inline]
    pub fn with_following(&self, index: u32) -> (&T, &[T]) {
        let (page, offset) = split(index);
        let entries = &self.0[page].0;
        (&entries[offset], &entries[offset + 1..])
    }
}

impl<T, D> Pages<T, Page<D>> {
    #[inline(always)]
    pub fn get_with_detail(&self, index: u32) -> Option<(&T, &D)> {
        let (page, offset) = split(index);
        self.0.get(page).map(|(entries, details)| (&entries[offset], &details[offset]))
    }

    #[inline(always)]
    pub fn with_detail(&self, index: u32) -> (&T, &D) {
        self.get_with_detail(index).expect("the entry has been taken")
    }

    #[inline(always)]
    pub fn detail(&self, index: u32) -> &D {
        self.with_detail(index).1
    }
}

impl<T: Default, B: Beside> Pages<T, B> {
    /// Adds blank pages. Their entries are allocated one after another, which as a rule makes them
    /// adjacent in memory.
    pub(super) fn add(&mut self, first: usize, count: usize) {
        let pages: Vec<Page<T>> = std::iter::repeat_with(Page::blank).take(count).collect();
        (first..).zip(pages).for_each(|(number, page)| self.set(number, (page, B::blank())));
    }

    /// Shares a page that `other` has added.
    pub(super) fn adopt(&mut self, other: &Self, number: usize) {
        self.set(number, other.0[number].clone());
    }

    fn set(&mut self, number: usize, page: (Page<T>, B)) {
        if number < self.0.len() {
            self.0[number] = page;
            return;
        }
        if number > self.0.len() {
            self.0.resize(number, (Page::blank(), B::blank()));
        }
        self.0.push(page);
    }
}
