//! Ranges: in slices of bits and lists, and in `foreach`.

use super::Evaluator;
use super::report::shown;
use super::scope::Bare;
use super::want::Want;
use crate::data::operator::Operator;
use crate::data::term::{Kind, Term};
use crate::data::types::TypeKind;
use crate::syntax::ast::{Expr, Piece, Sequence};
use crate::{Diagnostic, Span, limits};

fn span_of(pieces: &[Piece<'_, '_>]) -> Span {
    let last = pieces[pieces.len() - 1];
    pieces[0].first.span.to(last.last.unwrap_or(last.first).span)
}

impl<'a> Evaluator<'a> {
    /// One end of a range that has to be known as it is read.
    fn bound(&mut self, value: Term<'a>, span: Span) -> Option<i64> {
        match value.kind {
            Kind::Int(bound @ 0..) => return Some(bound),
            Kind::Int(bound) => {
                self.error(span, format!("a range cannot hold the negative number {bound}"))
            }
            _ if value.mask == 0 || value.is_poisoned() => self.mismatch(span, value, "an integer"),
            _ => {
                let error = Diagnostic::error(
                    span,
                    format!("{} is not known yet, so it cannot bound this range", shown(value)),
                );
                self.reject(error.with_help("`!range` can wait for its bounds"))
            }
        };
        None
    }

    /// The numbers in `pieces`, of which there may be at most `limit`. `None` after an error.
    fn known_ranges(&mut self, pieces: &[Piece<'_, 'a>], limit: usize) -> Option<Vec<i64>> {
        let mut numbers = Vec::new();
        for piece in pieces {
            let mut bound = |expr: Expr<'_, 'a>| {
                let value = self.value(expr, None);
                self.bound(value, expr.span)
            };
            let first = bound(piece.first)?;
            let last = piece.last.map_or(Some(first), bound)?;
            let count = numbers.len() as u64 + first.abs_diff(last) + 1;
            if count > limit as u64 {
                self.error(
                    span_of(pieces),
                    format!("this range has {count} items; the limit is {limit}"),
                );
                return None;
            }
            if first <= last {
                numbers.extend(first..=last)
            } else {
                numbers.extend((last..=first).rev())
            }
        }
        Some(numbers)
    }

    /// The positions that `{pieces}` selects, the least significant first.
    pub(super) fn bit_positions(&mut self, pieces: &[Piece<'_, 'a>]) -> Option<&'a [u32]> {
        let numbers = self.known_ranges(pieces, limits::BITS)?;
        // No value has a bit as high as the one that stands for those beyond it.
        let positions =
            numbers.iter().rev().map(|&number| u32::try_from(number).unwrap_or(u32::MAX));
        Some(self.arena.alloc_slice_fill_iter(positions))
    }

    pub(super) fn bit_slice(
        &mut self,
        expr: Expr<'_, 'a>,
        pieces: &[Piece<'_, 'a>],
        bare: Bare,
        span: Span,
    ) -> Term<'a> {
        let value = self.expr(expr, None, bare);
        let Some(positions) = self.bit_positions(pieces) else { return self.constants.poison };
        let width = match (value.kind, value.ty.kind) {
            (Kind::Int(_), _) => 64,
            (_, TypeKind::Bits(width)) => width,
            _ => return self.mismatch(expr.span, value, "bits before `{`"),
        };
        if let Some(outside) = positions.iter().find(|&&position| position >= width) {
            return self.error(
                span_of(pieces),
                format!("there is no bit {outside} in a value of {width} bits"),
            );
        }
        let bits = self
            .arena
            .alloc_slice_fill_iter(positions.iter().map(|&position| self.bit_of(value, position)));
        self.bits(bits, span)
    }

    /// The list that a `foreach` goes through, and where it is written.
    pub(super) fn sequence(&mut self, sequence: Sequence<'_, 'a>) -> (Term<'a>, Span) {
        let (numbers, span) = match sequence {
            Sequence::Ranges(pieces) => (self.known_ranges(pieces, limits::ITEMS), span_of(pieces)),
            Sequence::Value(expr) => {
                let value = self.value(expr, None);
                match value.kind {
                    Kind::Int(_) => {
                        (self.bound(value, expr.span).map(|number| vec![number]), expr.span)
                    }
                    _ if value.ty.element().is_some() => return (value, expr.span),
                    _ => return (self.mismatch(expr.span, value, "a list or a range"), expr.span),
                }
            }
        };
        let Some(numbers) = numbers else { return (self.constants.poison, span) };
        self.steps += numbers.len() as u64;
        let items =
            self.arena.alloc_slice_fill_iter(numbers.iter().map(|&number| self.int(number, span)));
        (self.list(items, self.types.list(self.types.int), span), span)
    }

    fn sliced_list(&mut self, expr: Expr<'_, 'a>, bare: Bare) -> Term<'a> {
        let list = self.expr(expr, None, bare);
        if list.ty.element().is_some() {
            list
        } else {
            self.mismatch(expr.span, list, "a list before `[`")
        }
    }

    pub(super) fn index(
        &mut self,
        list: Expr<'_, 'a>,
        index: Expr<'_, 'a>,
        bare: Bare,
        span: Span,
    ) -> Term<'a> {
        let list = self.sliced_list(list, bare);
        let index = self.operand(index, Want::Indices, "[");
        match (list.ty.element(), index.ty.element()) {
            (Some(element), None) => {
                self.operate_here(Operator::Element, element, &[list, index], span)
            }
            _ => self.operate_here(Operator::Slice, list.ty, &[list, index], span),
        }
    }

    pub(super) fn list_slice(
        &mut self,
        list: Expr<'_, 'a>,
        pieces: &[Piece<'_, 'a>],
        bare: Bare,
        span: Span,
    ) -> Term<'a> {
        let list = self.sliced_list(list, bare);
        let ints = self.types.list(self.types.int);
        // Single indices that follow one another make one list.
        let (mut parts, mut singles) = (Vec::new(), Vec::new());
        for piece in pieces {
            let part = match piece.last {
                Some(last) => {
                    let ends = [piece.first, last].map(|end| self.operand(end, Want::Number, "["));
                    self.operate_here(
                        Operator::Through,
                        ints,
                        &ends,
                        piece.first.span.to(last.span),
                    )
                }
                None => self.operand(piece.first, Want::Indices, "["),
            };
            if part.ty.element().is_none() {
                singles.push(part);
                continue;
            }
            if !singles.is_empty() {
                parts.push(self.list_of(&std::mem::take(&mut singles), ints, span));
            }
            parts.push(part);
        }
        if !singles.is_empty() {
            parts.push(self.list_of(&singles, ints, span));
        }
        let join = |all, part: &Term<'a>| {
            self.operate_here(Operator::ListConcat, ints, &[all, part], span)
        };
        let indices = parts[1..].iter().fold(parts[0], join);
        self.operate_here(Operator::Slice, list.ty, &[list, indices], span)
    }
}
