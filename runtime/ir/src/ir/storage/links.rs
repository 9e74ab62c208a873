//! Doubly linked lists of ops and of blocks.

use super::pages::Pages;
use super::{NONE, Word};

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
    /// Links `item`, which has these links, in ahead of `next`, or at the end if that is [`NONE`].
    #[inline(always)]
    pub fn insert<T: Linked, B>(&self, pages: &Pages<T, B>, item: u32, links: &Links, next: u32) {
        let back = if next == NONE { &self.last } else { &pages[next].links().prev };
        let prev = back.get();
        back.set(item);
        if prev == NONE { &self.first } else { &pages[prev].links().next }.set(item);
        links.prev.set(prev);
        links.next.set(next);
    }

    #[inline]
    pub fn iter<'a, T: Linked, B>(
        &self,
        pages: &'a Pages<T, B>,
    ) -> impl Iterator<Item = u32> + use<'a, T, B> {
        std::iter::successors(self.first.link(), |&item| pages[item].links().next.link())
    }

    pub fn clear(&self) {
        self.first.set(NONE);
        self.last.set(NONE);
    }
}

impl Links {
    /// Joins the two neighbours, which takes the item between them out of the list with `ends`.
    #[inline(always)]
    pub fn bypass<'a, T: Linked, B>(&self, pages: &'a Pages<T, B>, ends: impl Fn() -> &'a Ends) {
        let (prev, next) = (self.prev.get(), self.next.get());
        if prev == NONE { &ends().first } else { &pages[prev].links().next }.set(next);
        if next == NONE { &ends().last } else { &pages[next].links().prev }.set(prev);
    }

    #[inline]
    pub fn clear(&self) {
        self.prev.set(NONE);
        self.next.set(NONE);
    }
}
