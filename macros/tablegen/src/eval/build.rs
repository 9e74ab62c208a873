//! Makes terms, and holds them to the limits of size.

use std::cell::Cell;

use bumpalo::Bump;

use super::Evaluator;
use crate::data::record::RecordData;
use crate::data::symbol::Symbol;
use crate::data::term::{Kind, Mask, Node, Origin, PENDING, POISONED, Term};
use crate::data::types::{Type, TypeKind, Types};
use crate::{Diagnostic, Span, limits};

const RECENT_INTS: usize = 512;

/// The terms that need no place of their own.
pub(super) struct Constants<'a> {
    pub unset: Term<'a>,
    pub poison: Term<'a>,
    /// Stands in a field while its value is being resolved.
    pub in_progress: Term<'a>,
    pub zero: Term<'a>,
    pub one: Term<'a>,
    /// For each remainder by their number, the last integer that an operator gave.
    recent_ints: Box<[Term<'a>]>,
}

#[inline(always)]
fn leaf<'a>(arena: &'a Bump, kind: Kind<'a>, ty: Type<'a>, span: Span, mask: Mask) -> Term<'a> {
    arena.alloc(Node { kind, ty, span, mask, hash: Cell::new(0), weight: 1, depth: 0 })
}

impl<'a> Constants<'a> {
    pub fn new(arena: &'a Bump, types: &Types<'a>) -> Self {
        let constant = |kind, ty, mask| leaf(arena, kind, ty, Span::NONE, mask);
        let unset = constant(Kind::Unset, types.any, 0);
        Constants {
            unset,
            poison: constant(Kind::Poison, types.any, POISONED),
            in_progress: constant(Kind::Unset, types.any, PENDING),
            zero: constant(Kind::Bit(false), types.bit, 0),
            one: constant(Kind::Bit(true), types.bit, 0),
            recent_ints: vec![unset; RECENT_INTS].into(),
        }
    }
}

/// What the parts of a term add up to.
pub(super) struct Totals {
    pub mask: Mask,
    weight: u64,
    depth: u32,
}

impl Totals {
    pub fn of(mut parts: &[Term<'_>]) -> Totals {
        let mut totals = Totals { mask: 0, weight: 1, depth: 0 };
        while let [part, rest @ ..] = parts {
            totals.add(part);
            parts = rest;
        }
        totals
    }

    #[inline(always)]
    pub fn add(&mut self, part: Term<'_>) {
        self.mask |= part.mask;
        self.weight += part.weight as u64;
        if part.depth >= self.depth {
            self.depth = part.depth + 1;
        }
    }
}

impl<'a> Evaluator<'a> {
    #[inline(always)]
    pub(super) fn bit(&self, bit: bool) -> Term<'a> {
        if bit { self.constants.one } else { self.constants.zero }
    }

    pub(super) fn int(&self, value: i64, span: Span) -> Term<'a> {
        leaf(self.arena, Kind::Int(value), self.types.int, span, 0)
    }

    /// An integer that an operator computed. It is shared, and so has no span.
    pub(super) fn computed_int(&mut self, value: i64) -> Term<'a> {
        let slot = value as usize % RECENT_INTS;
        if !matches!(self.constants.recent_ints[slot].kind, Kind::Int(recent) if recent == value) {
            self.constants.recent_ints[slot] = self.int(value, Span::NONE);
        }
        self.constants.recent_ints[slot]
    }

    pub(super) fn unset_at(&self, span: Span) -> Term<'a> {
        leaf(self.arena, Kind::Unset, self.types.any, span, 0)
    }

    pub(super) fn variable(&self, name: Symbol<'a>, ty: Type<'a>, span: Span) -> Term<'a> {
        match ty.kind {
            TypeKind::Any => self.constants.poison,
            _ => leaf(self.arena, Kind::Variable(name), ty, span, name.mask),
        }
    }

    pub(super) fn def(&self, record: &'a RecordData<'a>, span: Span) -> Term<'a> {
        if record.is_broken.get() {
            self.constants.poison
        } else {
            leaf(self.arena, Kind::Def(record), record.ty, span, 0)
        }
    }

    /// A string whose text is in the arena already.
    pub(super) fn string(
        &mut self,
        text: &'a str,
        is_code: bool,
        origin: Option<&'a Origin<'a>>,
        span: Span,
    ) -> Term<'a> {
        let length = text.len() as u64;
        if length >= limits::VALUE_SIZE {
            return self.too_large(span);
        }
        let kind = Kind::String { text, is_code, origin };
        let weight = length as u32 + 1;
        self.arena.alloc(Node {
            kind,
            ty: self.types.string,
            span,
            mask: 0,
            hash: Cell::new(0),
            weight,
            depth: 0,
        })
    }

    /// A string that an operator computed.
    pub(super) fn computed_string(&mut self, text: &str, is_code: bool, span: Span) -> Term<'a> {
        self.count_bytes(text.len());
        self.string(self.arena.alloc_str(text), is_code, None, span)
    }

    /// Counts the work on this many bytes of text.
    pub(super) fn count_bytes(&mut self, bytes: usize) {
        self.steps += bytes as u64 / 32;
    }

    /// A term with parts, which `totals` sums up.
    pub(super) fn compound(
        &mut self,
        kind: Kind<'a>,
        ty: Type<'a>,
        span: Span,
        totals: Totals,
    ) -> Term<'a> {
        let Totals { mask, weight, depth } = totals;
        if weight > limits::VALUE_SIZE {
            return self.too_large(span);
        }
        if depth > limits::NESTING || ty.depth > limits::NESTING {
            return self.halt(Diagnostic::error(
                span,
                format!("this value is nested more than {} deep", limits::NESTING),
            ));
        }
        self.arena.alloc(Node {
            kind,
            ty,
            span,
            mask,
            hash: Cell::new(0),
            weight: weight as u32,
            depth,
        })
    }

    /// A computation on `parts` that has to wait.
    pub(super) fn pending(
        &mut self,
        kind: Kind<'a>,
        ty: Type<'a>,
        span: Span,
        parts: &[Term<'a>],
    ) -> Term<'a> {
        let mut totals = Totals::of(parts);
        if totals.mask & POISONED != 0 {
            return self.constants.poison;
        }
        totals.mask |= PENDING;
        self.compound(kind, ty, span, totals)
    }

    /// `ty` is the type of the list, not of its items.
    pub(super) fn list(&mut self, items: &'a [Term<'a>], ty: Type<'a>, span: Span) -> Term<'a> {
        if !self.allows_items(items.len() as u64, span) {
            return self.constants.poison;
        }
        self.compound(Kind::List(items), ty, span, Totals::of(items))
    }

    pub(super) fn list_of(&mut self, items: &[Term<'a>], ty: Type<'a>, span: Span) -> Term<'a> {
        self.list(self.arena.alloc_slice_copy(items), ty, span)
    }

    pub(super) fn bits(&mut self, bits: &'a [Term<'a>], span: Span) -> Term<'a> {
        let ty = self.bits_type(bits.len() as u64, span);
        if let TypeKind::Any = ty.kind {
            return self.constants.poison;
        }
        self.steps += bits.len() as u64 / 4;
        self.compound(Kind::Bits(bits), ty, span, Totals::of(bits))
    }

    pub(super) fn bits_type(&mut self, width: u64, span: Span) -> Type<'a> {
        if width > limits::BITS as u64 {
            return self
                .error(span, format!("this has {width} bits; the limit is {}", limits::BITS))
                .ty;
        }
        self.types.bits(width as usize)
    }

    /// `values` and `names` start with the operator's.
    pub(super) fn dag(
        &mut self,
        values: &'a [Term<'a>],
        names: &'a [Term<'a>],
        span: Span,
    ) -> Term<'a> {
        if !self.allows_items(values.len() as u64, span) {
            return self.constants.poison;
        }
        let mut totals = Totals::of(values);
        totals.weight += Totals::of(names).weight;
        self.compound(
            Kind::Dag { values, names: self.arena.alloc(names) },
            self.types.dag,
            span,
            totals,
        )
    }

    /// Counts the work of making this many items, and reports it if they are too many.
    pub(super) fn allows_items(&mut self, count: u64, span: Span) -> bool {
        if count > limits::ITEMS as u64 {
            self.error(span, format!("this has {count} items; the limit is {}", limits::ITEMS));
            return false;
        }
        // An item is a reference, an eighth of a term.
        self.steps += count / 8;
        !self.must_stop(span)
    }

    #[cold]
    pub(super) fn too_large(&mut self, span: Span) -> Term<'a> {
        let message =
            format!("this value has more than {} parts and characters", limits::VALUE_SIZE);
        self.halt(Diagnostic::error(span, message))
    }
}
