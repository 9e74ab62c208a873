//! Interned names.

use std::cell::Cell;

use bumpalo::Bump;

use super::record::{ClassData, RecordData};
use super::term::{Mask, Term};

/// A name. Two are the same name if they are the same reference.
pub(crate) type Symbol<'a> = &'a SymbolData<'a>;

/// A name, with what it means in each global namespace, so that no lookup hashes it again.
pub(crate) struct SymbolData<'a> {
    pub text: &'a str,
    pub id: u32,
    /// The bit that stands for a variable of this name in a term's mask.
    pub mask: Mask,
    pub def: Cell<Option<&'a RecordData<'a>>>,
    pub class: Cell<Option<&'a ClassData<'a>>>,
    /// The value of a top-level `defvar` or `defset`.
    pub global: Cell<Option<Term<'a>>>,
    /// The innermost local variable of this name, as a position in the scope stack.
    pub local: Cell<Option<u32>>,
    hash: u32,
    next_in_bucket: Cell<Option<Symbol<'a>>>,
}

/// The interner. It is a chained table because `HashMap` is ten times slower when unoptimised.
pub(crate) struct Symbols<'a> {
    arena: &'a Bump,
    buckets: Box<[Option<Symbol<'a>>]>,
    count: u32,
}

impl<'a> Symbols<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Symbols { arena, buckets: vec![None; 4096].into(), count: 0 }
    }

    pub fn find(&self, text: &str) -> Option<Symbol<'a>> {
        find(&self.buckets, text, hash_text(text))
    }

    pub fn intern(&mut self, text: &'a str) -> Symbol<'a> {
        let hash = hash_text(text);
        if let Some(symbol) = find(&self.buckets, text, hash) {
            return symbol;
        }
        if self.count as usize >= self.buckets.len() {
            let all: Vec<_> = self.iter().collect();
            self.buckets = vec![None; self.buckets.len() * 4].into();
            all.into_iter().for_each(|symbol| self.link(symbol));
        }
        let symbol = self.allocate(text, hash, super::term::name_mask(self.count));
        self.link(symbol);
        symbol
    }

    /// A name equal to no other, for a template argument or an operator's own variable.
    pub fn unique(&mut self, text: &'a str) -> Symbol<'a> {
        self.allocate(text, 0, super::term::argument_mask(self.count))
    }

    pub fn iter(&self) -> impl Iterator<Item = Symbol<'a>> {
        let chain = |first: &Option<Symbol<'a>>| {
            std::iter::successors(*first, |symbol| symbol.next_in_bucket.get())
        };
        self.buckets.iter().flat_map(chain)
    }

    /// Ends the interning, and keeps the table for lookups.
    pub fn freeze(&self) -> SymbolTable<'a> {
        SymbolTable(self.arena.alloc_slice_copy(&self.buckets))
    }

    fn allocate(&mut self, text: &'a str, hash: u32, mask: Mask) -> Symbol<'a> {
        self.count += 1;
        self.arena.alloc(SymbolData {
            text,
            id: self.count,
            mask,
            def: Cell::new(None),
            class: Cell::new(None),
            global: Cell::new(None),
            local: Cell::new(None),
            hash,
            next_in_bucket: Cell::new(None),
        })
    }

    fn link(&mut self, symbol: Symbol<'a>) {
        let bucket = symbol.hash as usize & (self.buckets.len() - 1);
        symbol.next_in_bucket.set(self.buckets[bucket].replace(symbol));
    }
}

/// The names of a finished evaluation.
#[derive(Clone, Copy)]
pub(crate) struct SymbolTable<'a>(&'a [Option<Symbol<'a>>]);

impl<'a> SymbolTable<'a> {
    pub fn find(self, text: &str) -> Option<Symbol<'a>> {
        find(self.0, text, hash_text(text))
    }
}

fn find<'a>(buckets: &[Option<Symbol<'a>>], text: &str, hash: u32) -> Option<Symbol<'a>> {
    let mut next = buckets[hash as usize & (buckets.len() - 1)];
    while let Some(symbol) = next {
        if symbol.hash == hash && symbol.text == text {
            return next;
        }
        next = symbol.next_in_bucket.get();
    }
    None
}

/// FNV-1a, in 64-bit arithmetic that cannot overflow and so needs no call to `wrapping_mul`.
pub(crate) fn hash_text(text: &str) -> u32 {
    let mut rest = text.as_bytes();
    let mut hash = 0x811c_9dc5_u32;
    while let [byte, tail @ ..] = rest {
        hash = ((hash ^ *byte as u32) as u64 * 0x0100_0193) as u32;
        rest = tail;
    }
    hash ^ (hash >> 15)
}
