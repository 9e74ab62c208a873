//! Interned names.

use std::cell::Cell;

use bumpalo::Bump;

use super::equality::hash_text;
use super::record::{ClassData, RecordData};
use super::term::{Mask, Term, argument_mask, name_mask};

/// A name. Two are the same name if they are the same reference.
pub(crate) type Symbol<'a> = &'a SymbolData<'a>;

/// A name, with what it means in each global namespace, so that no lookup hashes it again.
pub(crate) struct SymbolData<'a> {
    pub text: &'a str,
    pub id: u32,
    /// The bit that stands for a variable of this name in a term's mask.
    pub mask: Mask,
    /// For the variable of a template parameter, its position among the parameters.
    pub parameter: Option<u32>,
    pub def: Cell<Option<&'a RecordData<'a>>>,
    pub class: Cell<Option<&'a ClassData<'a>>>,
    /// The value of a top-level `defvar` or `defset`.
    pub global: Cell<Option<Term<'a>>>,
    /// The innermost local variable of this name, as a position in the scope stack.
    pub local: Cell<Option<u32>>,
}

/// An entry of an open-addressed table. The hash spares a search the visits to other names.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    /// The position of the name plus one, or zero if the slot is free.
    entry: u32,
}

const FREE: Slot = Slot { hash: 0, entry: 0 };

/// The interner. It has a table of its own because `HashMap` is ten times slower when unoptimised.
pub(crate) struct Symbols<'a> {
    arena: &'a Bump,
    /// Their number is a power of two, and at most half are taken.
    slots: Box<[Slot]>,
    names: Vec<Symbol<'a>>,
    /// Counts the unique symbols too.
    count: u32,
}

impl<'a> Symbols<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Symbols { arena, slots: vec![FREE; 4096].into(), names: Vec::new(), count: 0 }
    }

    pub fn find(&self, text: &str) -> Option<Symbol<'a>> {
        search(&self.slots, &self.names, text, hash_text(text)).ok()
    }

    pub fn intern(&mut self, text: &'a str) -> Symbol<'a> {
        let hash = hash_text(text);
        let free = match search(&self.slots, self.names.as_slice(), text, hash) {
            Ok(symbol) => return symbol,
            Err(free) => free,
        };
        let symbol = self.allocate(text, name_mask(self.count), None);
        self.names.push(symbol);
        self.slots[free] = Slot { hash, entry: self.names.len() as u32 };
        if self.names.len() * 2 > self.slots.len() {
            self.grow();
        }
        symbol
    }

    /// A name equal to no other, for a template argument or an operator's own variable.
    pub fn unique(&mut self, text: &'a str, parameter: Option<u32>) -> Symbol<'a> {
        self.allocate(text, argument_mask(self.count), parameter)
    }

    pub fn iter(&self) -> impl Iterator<Item = Symbol<'a>> {
        self.names.iter().copied()
    }

    /// Ends the interning, and keeps the table for lookups.
    pub fn freeze(self) -> SymbolTable<'a> {
        let slots = self.arena.alloc_slice_copy(&self.slots);
        self.arena.alloc(FrozenSymbols { slots, names: self.arena.alloc_slice_copy(&self.names) })
    }

    fn allocate(&mut self, text: &'a str, mask: Mask, parameter: Option<u32>) -> Symbol<'a> {
        self.count += 1;
        self.arena.alloc(SymbolData {
            text,
            id: self.count,
            mask,
            parameter,
            def: Cell::new(None),
            class: Cell::new(None),
            global: Cell::new(None),
            local: Cell::new(None),
        })
    }

    fn grow(&mut self) {
        let mut slots: Box<[Slot]> = vec![FREE; self.slots.len() * 2].into();
        let (mut rest, last) = (&*self.slots, slots.len() - 1);
        while let [slot, tail @ ..] = rest {
            if slot.entry != 0 {
                let mut at = slot.hash as usize & last;
                while slots[at].entry != 0 {
                    at = (at + 1) & last;
                }
                slots[at] = *slot;
            }
            rest = tail;
        }
        self.slots = slots;
    }
}

/// The names of a finished evaluation.
pub(crate) type SymbolTable<'a> = &'a FrozenSymbols<'a>;

pub(crate) struct FrozenSymbols<'a> {
    slots: &'a [Slot],
    names: &'a [Symbol<'a>],
}

impl<'a> FrozenSymbols<'a> {
    pub fn find(&self, text: &str) -> Option<Symbol<'a>> {
        search(self.slots, self.names, text, hash_text(text)).ok()
    }
}

/// The symbol for `text`, or else the free slot where it belongs.
fn search<'a>(
    slots: &[Slot],
    names: &[Symbol<'a>],
    text: &str,
    hash: u32,
) -> Result<Symbol<'a>, usize> {
    let last = slots.len() - 1;
    let mut at = hash as usize & last;
    loop {
        let slot = slots[at];
        if slot.entry == 0 {
            return Err(at);
        }
        if slot.hash == hash && names[slot.entry as usize - 1].text == text {
            return Ok(names[slot.entry as usize - 1]);
        }
        at = (at + 1) & last;
    }
}
