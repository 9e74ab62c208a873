//! Classes, records and their fields.

use std::cell::Cell;
use std::ptr;

use super::symbol::Symbol;
use super::term::Term;
use super::types::Type;
use crate::Span;

/// What all records that inherit a field share.
pub(crate) struct Declaration<'a> {
    pub name: Symbol<'a>,
    pub ty: Type<'a>,
    /// Declared with the `field` keyword, so it may stay unresolved.
    pub may_stay_open: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct FieldData<'a> {
    pub declaration: &'a Declaration<'a>,
    pub value: Term<'a>,
    /// The field's name, where it was last given a value.
    pub span: Span,
}

/// Finds a field by name in an open-addressed `index`, whose entries are positions plus one.
/// `declaration_at` gives the declaration at a position.
#[inline(always)]
pub(crate) fn find_field<'a>(
    index: &[u32],
    name: Symbol<'a>,
    declaration_at: impl Fn(usize) -> &'a Declaration<'a>,
) -> Option<usize> {
    let mut slot = first_slot(name);
    while let [_, ..] = index {
        let entry = index[slot & (index.len() - 1)] as usize;
        if entry == 0 {
            break;
        }
        if ptr::eq(declaration_at(entry - 1).name, name) {
            return Some(entry - 1);
        }
        slot += 1;
    }
    None
}

/// Where the search for `name` starts in an index of fields.
#[inline(always)]
pub(crate) fn first_slot(name: Symbol<'_>) -> usize {
    ((name.id as u64 * 0x9e37_79b1) >> 12) as u32 as usize
}

/// A class that a record names in its definition.
#[derive(Clone, Copy)]
pub(crate) struct Parent<'a> {
    pub class: &'a ClassData<'a>,
    pub span: Span,
}

/// An `assert`, or with no condition a `dump`.
#[derive(Clone, Copy)]
pub(crate) struct Check<'a> {
    pub span: Span,
    pub condition: Option<Term<'a>>,
    pub message: Term<'a>,
}

/// A template argument of a class or multiclass.
#[derive(Clone, Copy)]
pub(crate) struct Parameter<'a> {
    pub name: Symbol<'a>,
    /// The variable that stands for it: `Class:name`.
    pub variable: Symbol<'a>,
    pub ty: Type<'a>,
    pub default: Term<'a>,
    /// Whether it may be left out, which it may not if the default is or holds `?`.
    pub is_optional: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct ClassBody<'a> {
    pub fields: &'a [FieldData<'a>],
    pub index: &'a [u32],
    pub checks: &'a [Check<'a>],
    pub parents: &'a [Parent<'a>],
    /// Every superclass, each after its own superclasses.
    pub ancestors: &'a [&'a ClassData<'a>],
    /// An error left it incomplete, so what it seems to lack is not reported.
    pub is_broken: bool,
}

/// A class. Its parts are cells because it can be named before and during its definition.
pub(crate) struct ClassData<'a> {
    pub name: Symbol<'a>,
    pub span: Cell<Span>,
    /// The whole text of its definition.
    pub extent: Cell<Span>,
    /// The variable behind `NAME`.
    pub name_variable: Symbol<'a>,
    pub parameters: Cell<&'a [Parameter<'a>]>,
    pub body: Cell<&'a ClassBody<'a>>,
    /// Set as soon as the class is allocated.
    pub own_type: Cell<Option<Type<'a>>>,
}

impl<'a> ClassData<'a> {
    pub fn ty(&self) -> Type<'a> {
        self.own_type.get().expect("a class has a type from its creation")
    }

    pub fn is_or_derives_from(&self, other: &ClassData<'a>) -> bool {
        if ptr::eq(self, other) {
            return true;
        }
        let mut rest = self.body.get().ancestors;
        while let [ancestor, tail @ ..] = rest {
            if ptr::eq(*ancestor, other) {
                return true;
            }
            rest = tail;
        }
        false
    }
}

impl<'a> ClassBody<'a> {
    pub const EMPTY: &'a Self = &ClassBody {
        fields: &[],
        index: &[],
        checks: &[],
        parents: &[],
        ancestors: &[],
        is_broken: false,
    };

    pub fn field(&self, name: Symbol<'a>) -> Option<&'a FieldData<'a>> {
        let fields = self.fields;
        Some(&fields[find_field(self.index, name, |at| fields[at].declaration)?])
    }
}

/// The superclasses that `parents` give, each after its own superclasses.
pub(crate) fn ancestors<'a>(parents: &[Parent<'a>]) -> impl Iterator<Item = &'a ClassData<'a>> {
    parents
        .iter()
        .flat_map(|parent| parent.class.body.get().ancestors.iter().copied().chain([parent.class]))
}

/// A `def`. Its fields are cells because they can refer to it while they are being resolved.
pub(crate) struct RecordData<'a> {
    pub name: Symbol<'a>,
    pub ty: Type<'a>,
    pub is_anonymous: bool,
    pub span: Span,
    /// The multiclass names, in the `defm`s that made it, innermost first.
    pub expansions: &'a [Span],
    /// Those of `expansions` that LLVM lists: it leaves out a `defm` that decides a loop or `if`.
    pub listed_expansions: &'a [Span],
    pub parents: &'a [Parent<'a>],
    pub fields: &'a [Cell<FieldData<'a>>],
    pub index: &'a [u32],
    /// An error touched it, so it is left out of the result.
    pub is_broken: Cell<bool>,
}

impl<'a> RecordData<'a> {
    pub fn field(&self, name: Symbol<'a>) -> Option<&'a Cell<FieldData<'a>>> {
        let fields = self.fields;
        Some(&fields[find_field(self.index, name, |at| fields[at].get().declaration)?])
    }
}
