//! Computes operators. Each function here gives `None` while an operand is not known enough.

mod dag;
mod list;
mod number;
mod pattern;
mod query;
mod string;

use super::Evaluator;
use super::resolve::Site;
use crate::data::operator::Operator;
use crate::data::term::{Kind, Term};
use crate::data::types::Type;
use crate::{Diagnostic, Span};

impl<'a> Evaluator<'a> {
    /// The result of an operator, or else the pending operation. `given` is the type in angle
    /// brackets, or `result` if there is none.
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        given: Type<'a>,
        result: Type<'a>,
        operands: &[Term<'a>],
        span: Span,
        site: Site<'a>,
    ) -> Term<'a> {
        match self.fold(operator, given, result, operands, span, site) {
            Some(value) => value,
            None => self.pending(
                Kind::Operation(operator, given, self.arena.alloc_slice_copy(operands)),
                result,
                span,
                operands,
            ),
        }
    }

    /// As `operate`, for operands that are in the arena already.
    pub(super) fn operate_on_stored(
        &mut self,
        operator: Operator,
        given: Type<'a>,
        result: Type<'a>,
        operands: &'a [Term<'a>],
        span: Span,
        site: Site<'a>,
    ) -> Term<'a> {
        match self.fold(operator, given, result, operands, span, site) {
            Some(value) => value,
            None => {
                self.pending(Kind::Operation(operator, given, operands), result, span, operands)
            }
        }
    }

    pub(super) fn fold(
        &mut self,
        operator: Operator,
        given: Type<'a>,
        result: Type<'a>,
        operands: &[Term<'a>],
        span: Span,
        site: Site<'a>,
    ) -> Option<Term<'a>> {
        use Operator::*;
        match operator {
            If => Some(operands[if operands[0].number()? != 0 { 1 } else { 2 }]),
            Cond => self.fold_cond(operands, result, span),
            StrConcat => self.concatenate(operands, span),
            Eq | Ne | Lt | Le | Gt | Ge => {
                Some(self.bit(number::compare(operator, operands[0], operands[1])?))
            }
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Not | LogTwo => {
                self.fold_arithmetic(operator, operands, span)
            }
            Cast => self.fold_cast(operands[0], given, span, site),
            IsA | Exists | Instances | Initialized | Size | Empty => {
                self.fold_query(operator, given, operands[0], span, site)
            }
            Interleave | Subst | Substr | Find | ToLower | ToUpper | Repr | Match => {
                self.fold_string(operator, operands, span)
            }
            Foreach | Filter | Foldl => self.fold_iteration(operator, result, operands, span, site),
            ListConcat | ListSplat | ListRemove | ListFlatten | Head | Tail | Range | Through
            | Element | Slice => self.fold_list(operator, operands, span),
            Con | Dag | GetDagOp | GetDagOpName | GetDagArg | GetDagName | SetDagOp
            | SetDagOpName | SetDagArg | SetDagName => {
                self.fold_dag(operator, given, operands, span)
            }
        }
    }

    fn fold_cond(
        &mut self,
        mut operands: &[Term<'a>],
        result: Type<'a>,
        span: Span,
    ) -> Option<Term<'a>> {
        while let [condition, value, rest @ ..] = operands {
            if condition.number()? != 0 {
                return Some(self.cast(value, result).unwrap_or(value));
            }
            operands = rest;
        }
        self.no_true_condition(span)
    }

    pub(super) fn no_true_condition(&mut self, span: Span) -> Option<Term<'a>> {
        let error = Diagnostic::error(span, "no condition of this `!cond` is true");
        self.fail_with(error.with_help("end it with `true: value` for the remaining cases"))
    }
}
