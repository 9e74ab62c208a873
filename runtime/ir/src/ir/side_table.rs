//! Data kept beside the IR.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use super::Handle;

const PAGE: usize = 256;

/// Gives every op, value, block or region a `T`, at first the default. Faster than a hash map.
///
/// It goes by [`Handle::index`], so a new entity may inherit the entry of an erased one.
#[derive(Clone, Debug)]
pub struct SideTable<K, T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
    default: T,
    key: PhantomData<K>,
}

impl<K, T: Default> SideTable<K, T> {
    /// A table in which every entry is the default.
    pub fn new() -> Self {
        Self { pages: Vec::new(), default: T::default(), key: PhantomData }
    }
}

impl<K, T: Copy> SideTable<K, T> {
    /// Sets each entry to what `merge` makes of it and of its twin in `other`. An entry whose twin
    /// is the default may be left out, so `merge` must keep those.
    pub(crate) fn absorb(&mut self, other: Self, merge: impl Fn(T, T) -> T) {
        self.pages.resize_with(self.pages.len().max(other.pages.len()), || None);
        for (ours, theirs) in self.pages.iter_mut().zip(other.pages) {
            let Some(mut page) = theirs else { continue };
            for (at, entry) in page.iter_mut().enumerate() {
                *entry = merge(ours.as_ref().map_or(self.default, |ours| ours[at]), *entry);
            }
            *ours = Some(page);
        }
    }
}

impl<K, T: Default> Default for SideTable<K, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Handle, T> Index<K> for SideTable<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        match self.pages.get(key.index() / PAGE) {
            Some(Some(page)) => &page[key.index() % PAGE],
            _ => &self.default,
        }
    }
}

impl<K: Handle, T: Default> IndexMut<K> for SideTable<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        let number = key.index() / PAGE;
        if number >= self.pages.len() {
            self.pages.resize_with(number + 1, || None);
        }
        let blank = || Box::new(std::array::from_fn(|_| T::default()));
        &mut self.pages[number].get_or_insert_with(blank)[key.index() % PAGE]
    }
}
