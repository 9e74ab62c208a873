//! Conversions between types.

use std::ptr;

use super::Evaluator;
use super::resolve::Site;
use crate::data::operator::Operator;
use crate::data::term::{Kind, Term};
use crate::data::types::{Type, TypeKind};

impl<'a> Evaluator<'a> {
    /// `term` as a `ty`, if that can be had now.
    pub(super) fn convert(&mut self, term: Term<'a>, ty: Type<'a>) -> Option<Term<'a>> {
        if term.ty.is_a(ty) {
            return Some(term);
        }
        match (term.kind, ty.kind) {
            (Kind::Bit(_) | Kind::Bits(_), TypeKind::Int) => {
                Some(self.int(term.number()?, term.span))
            }
            (Kind::Bits([bit]), TypeKind::Bit) => Some(bit),
            (Kind::Int(value @ (0 | 1)), TypeKind::Bit) => Some(self.bit(value == 1)),
            (Kind::Int(value), TypeKind::Bits(width)) => {
                let fits =
                    width >= 64 || value >> width == 0 || (width > 0 && value >> (width - 1) == -1);
                fits.then(|| self.spread(term, width))
            }
            (Kind::List(items), TypeKind::List(element)) => {
                let converted = self.arena.alloc_slice_copy(items);
                for item in converted.iter_mut() {
                    *item = self.convert(item, element)?;
                }
                Some(self.list(converted, ty, term.span))
            }
            (_, TypeKind::Bits(1)) if ptr::eq(term.ty, self.types.bit) => {
                Some(self.spread(term, 1))
            }
            _ => None,
        }
    }

    /// `term` as a `ty`, now or once it is known. `None` if the types rule that out.
    #[inline(always)]
    pub(super) fn cast(&mut self, term: Term<'a>, ty: Type<'a>) -> Option<Term<'a>> {
        if ptr::eq(term.ty, ty) { Some(term) } else { self.cast_to_other_type(term, ty) }
    }

    fn cast_to_other_type(&mut self, term: Term<'a>, ty: Type<'a>) -> Option<Term<'a>> {
        match self.convert(term, ty) {
            None if term.ty.converts_to(ty) => {
                Some(self.operate(Operator::Cast, ty, ty, &[term], term.span, Site::IN_RECORD))
            }
            converted => converted,
        }
    }

    /// `term` as the value of a field of type `ty`. A `bits` field holds each bit on its own, so
    /// that `let` can replace some of them.
    pub(super) fn field_value(&mut self, term: Term<'a>, ty: Type<'a>) -> Option<Term<'a>> {
        match (self.cast(term, ty), ty.kind) {
            (Some(value), TypeKind::Bits(width))
                if !matches!(value.kind, Kind::Bits(_) | Kind::Poison) =>
            {
                Some(self.spread(value, width))
            }
            (value, _) => value,
        }
    }

    /// The first `width` bits of `term`, each on its own.
    fn spread(&mut self, term: Term<'a>, width: u32) -> Term<'a> {
        let bits = self
            .arena
            .alloc_slice_fill_with(width as usize, |index| self.bit_of(term, index as u32));
        self.bits(bits, term.span)
    }

    pub(super) fn bit_of(&mut self, term: Term<'a>, index: u32) -> Term<'a> {
        match term.kind {
            Kind::Bit(_) | Kind::Unset | Kind::Poison => term,
            Kind::Int(value) => self.bit(index < 64 && value >> index & 1 == 1),
            Kind::Bits(bits) if (index as usize) < bits.len() => bits[index as usize],
            _ if ptr::eq(term.ty, self.types.bit) => term,
            _ => self.pending(Kind::BitOf(term, index), self.types.bit, term.span, &[term]),
        }
    }
}
