//! Checks the operands of bang operators, and gives each result its type.

use std::ptr;

use super::Evaluator;
use super::report::shown;
use super::want::{Want, wants};
use crate::Span;
use crate::data::operator::{MANY, Operator};
use crate::data::term::{Kind, Term};
use crate::data::types::{Type, TypeKind};
use crate::syntax::ast::{Expr, ExprKind, TypeExpr};

impl<'a> Evaluator<'a> {
    /// The value of `expr`, which `user` needs to be as `want` says.
    pub(super) fn operand(&mut self, expr: Expr<'_, 'a>, want: Want, user: &str) -> Term<'a> {
        let value = self.value(expr, None);
        if want.accepts(value.ty) {
            value
        } else {
            self.mismatch(expr.span, value, &format!("{} after `{user}`", want.description()))
        }
    }

    fn operand_of(
        &mut self,
        operator: Operator,
        expr: Expr<'_, 'a>,
        want: Want,
        expected: Option<Type<'a>>,
    ) -> Term<'a> {
        let value = self.value(expr, expected);
        if want.accepts(value.ty) {
            return value;
        }
        self.mismatch(
            expr.span,
            value,
            &format!("{} for `!{}`", want.description(), operator.name()),
        )
    }

    pub(super) fn operation(
        &mut self,
        operator: Operator,
        written: Option<&TypeExpr<'_, 'a>>,
        exprs: &[Expr<'_, 'a>],
        expected: Option<Type<'a>>,
        span: Span,
    ) -> Term<'a> {
        let (least, most) = operator.arity();
        if exprs.len() < least || exprs.len() > most {
            let count = match most {
                MANY => format!("at least {least} operands"),
                1 if least == 1 => "1 operand".to_owned(),
                _ if least == most => format!("{least} operands"),
                _ => format!("{least} to {most} operands"),
            };
            return self
                .error(span, format!("`!{}` takes {count}, not {}", operator.name(), exprs.len()));
        }
        match operator {
            Operator::If | Operator::Cond => self.choice(operator, exprs, expected, span),
            Operator::Foreach | Operator::Filter => self.mapping(operator, exprs, expected, span),
            Operator::Foldl => self.folding(exprs, expected, span),
            _ => {
                let written = written.map(|ty| self.named_type(ty));
                let operands = self.operands(operator, exprs, expected);
                if operands.iter().any(|operand| matches!(operand.kind, Kind::Poison))
                    || written.is_some_and(|ty| matches!(ty.kind, TypeKind::Any))
                {
                    return self.constants.poison;
                }
                self.plain_operation(operator, written, operands, expected, span)
            }
        }
    }

    fn operands(
        &mut self,
        operator: Operator,
        exprs: &[Expr<'_, 'a>],
        expected: Option<Type<'a>>,
    ) -> &'a [Term<'a>] {
        use Operator::*;
        let wants = wants(operator);
        let must_agree = matches!(operator, ListConcat | ListRemove | Eq | Ne | Lt | Le | Gt | Ge);
        let mut context = match (operator, expected) {
            (ListConcat | ListRemove | Tail, _) => expected,
            (ListSplat, Some(list)) => list.element(),
            _ => None,
        };
        let mut shared = self.types.any;
        let operands = self.arena.alloc_slice_fill_copy(exprs.len(), self.constants.poison);
        let mut index = 0;
        while index < exprs.len() {
            let want = if index < wants.len() { wants[index] } else { wants[wants.len() - 1] };
            let mut operand = self.operand_of(operator, exprs[index], want, context);
            if must_agree {
                match self.types.common(shared, operand.ty) {
                    Some(common) => shared = common,
                    None => {
                        operand = self.mismatch(
                            exprs[index].span,
                            operand,
                            &format!("another `{shared}` for `!{}`", operator.name()),
                        )
                    }
                }
                context = context.or(Some(shared));
            }
            operands[index] = operand;
            index += 1;
        }
        operands
    }

    fn plain_operation(
        &mut self,
        operator: Operator,
        written: Option<Type<'a>>,
        operands: &'a [Term<'a>],
        expected: Option<Type<'a>>,
        span: Span,
    ) -> Term<'a> {
        use Operator::*;
        let operands = match (operator, operands) {
            (StrConcat, _) => return self.chain(operands, span),
            (Range, [list, _, ..]) if list.ty.element().is_some() => {
                return self.error(span, "`!range` takes nothing more after a list");
            }
            (Dag, [_, values, names]) if values.is_unset() && names.is_unset() => {
                return self.error(span, "`!dag` needs its arguments or their names");
            }
            (Range | Substr | Find | Instances, _) => self.with_defaults(operator, operands, span),
            _ => operands,
        };
        let types = &mut self.types;
        let first = operands[0].ty;
        let result = match operator {
            Eq | Ne | Lt | Le | Gt | Ge | Match => types.bit,
            ToLower | ToUpper | Interleave | Substr | Repr | GetDagName | GetDagOpName => {
                types.string
            }
            Con | Dag | SetDagOp | SetDagOpName | SetDagArg | SetDagName => types.dag,
            Cast | GetDagArg | GetDagOp => written.unwrap_or(types.record),
            Instances => types.list(written.unwrap_or(types.record)),
            ListConcat | ListRemove => {
                let start = expected.filter(|ty| ty.element().is_some()).unwrap_or(first);
                operands.iter().fold(start, |shared, operand| {
                    types.common(shared, operand.ty).unwrap_or(operand.ty)
                })
            }
            ListSplat => types.list(first),
            ListFlatten => {
                first.element().filter(|inner| inner.element().is_some()).unwrap_or(first)
            }
            Head => first.element().unwrap_or(first),
            Tail => first,
            Range => types.list(types.int),
            Subst => operands[2].ty,
            _ => types.int,
        };
        let (given, site) = (written.unwrap_or(result), self.site());
        if let (MANY, [earlier @ .., _, _, last]) = (operator.arity().1, operands) {
            // Pair by pair, the last list would be copied once for each of the others.
            if let ListConcat = operator
                && let Some(joined) = self.fold(operator, given, result, operands, span, site)
            {
                return joined;
            }
            let join = |right, left: &Term<'a>| {
                self.operate(operator, given, result, &[left, right], span, site)
            };
            return operands[..earlier.len() + 2].iter().rfold(*last, join);
        }
        self.operate_on_stored(operator, given, result, operands, span, site)
    }

    /// The operands, with those that may be left out filled in.
    fn with_defaults(
        &mut self,
        operator: Operator,
        operands: &'a [Term<'a>],
        span: Span,
    ) -> &'a [Term<'a>] {
        let all = match (operator, operands) {
            (Operator::Instances, []) => {
                return self.arena.alloc([self.string(".*", false, None, span)]);
            }
            (Operator::Range, &[list]) if list.ty.element().is_some() => [
                self.int(0, span),
                self.operate_here(Operator::Size, self.types.int, &[list], span),
                self.int(1, span),
            ],
            (Operator::Range, &[end]) => [self.int(0, span), end, self.int(1, span)],
            (Operator::Range, &[start, end]) => [start, end, self.int(1, span)],
            (Operator::Substr, &[string, start]) => [string, start, self.int(i64::MAX, span)],
            (Operator::Find, &[string, wanted]) => [string, wanted, self.int(0, span)],
            _ => return operands,
        };
        self.arena.alloc(all)
    }

    /// `!if` or `!cond`. Only an operand that is sure to be needed may fail as it is read.
    fn choice(
        &mut self,
        operator: Operator,
        exprs: &[Expr<'_, 'a>],
        expected: Option<Type<'a>>,
        span: Span,
    ) -> Term<'a> {
        let operands = self.arena.alloc_slice_fill_copy(exprs.len(), self.constants.poison);
        let mut shared = self.types.any;
        // Whether every condition so far is known to be false, and whether the last one chooses.
        let (mut is_reached, mut is_chosen) = (true, false);
        for (index, &expr) in exprs.iter().enumerate() {
            let is_else = index % 2 == 0 && index + 1 == exprs.len();
            if index % 2 == 0 && !is_else {
                operands[index] = self.speculate(is_reached, |this| {
                    this.operand_of(operator, expr, Want::Number, None)
                });
                let known = operands[index].number();
                is_chosen = is_reached && matches!(known, Some(value) if value != 0);
                is_reached &= matches!(known, Some(0));
                continue;
            }
            let context = expected.or(Some(shared).filter(|ty| ty.element().is_some()));
            let value = self.speculate(if is_else { is_reached } else { is_chosen }, |this| {
                this.value(expr, context)
            });
            operands[index] = match self.types.common(shared, value.ty) {
                Some(common) => {
                    shared = common;
                    value
                }
                None => self.mismatch(
                    expr.span,
                    value,
                    &format!("type `{shared}`, as in the arm before"),
                ),
            };
        }
        if operands.iter().any(|operand| matches!(operand.kind, Kind::Poison)) {
            return self.constants.poison;
        }
        if let TypeKind::Any = shared.kind {
            return self.error(
                span,
                format!("every arm of this `!{}` is `?`, so it has no type", operator.name()),
            );
        }
        self.operate_on_stored(operator, shared, shared, operands, span, self.site())
    }

    /// Declares the variable that `expr` names in the innermost scope.
    fn operator_variable(&mut self, expr: Expr<'_, 'a>, ty: Type<'a>) -> Term<'a> {
        let ExprKind::Name(name) = expr.kind else {
            return self.error(expr.span, "expected the name of a new variable");
        };
        let is_field = self.draft.as_ref().is_some_and(|draft| draft.position(name).is_some());
        let variable = if is_field || self.scopes.innermost_has(name) {
            self.error(
                expr.span,
                format!(
                    "there is already a {} `{}`",
                    if is_field { "field" } else { "variable" },
                    name.text
                ),
            )
        } else {
            let unique = self.symbols.unique(name.text, None);
            self.variable(unique, ty, expr.span)
        };
        self.scopes.declare(name, variable);
        variable
    }

    /// `!foreach` or `!filter`.
    fn mapping(
        &mut self,
        operator: Operator,
        exprs: &[Expr<'_, 'a>],
        expected: Option<Type<'a>>,
        span: Span,
    ) -> Term<'a> {
        let is_filter = matches!(operator, Operator::Filter);
        let sequence = self.operand_of(
            operator,
            exprs[1],
            if is_filter { Want::List } else { Want::ListOrDag },
            None,
        );
        let scope = self.scopes.enter();
        let variable =
            self.operator_variable(exprs[0], sequence.ty.element().unwrap_or(sequence.ty));
        let (want, context) = match (is_filter, sequence.ty.element()) {
            (true, _) => (Want::Number, None),
            (false, Some(_)) => (Want::Typed, expected.map(|ty| ty.element().unwrap_or(ty))),
            (false, None) => (Want::Anything, None),
        };
        let body = self.speculate(false, |this| this.operand_of(operator, exprs[2], want, context));
        self.scopes.leave(scope);
        let result = if is_filter || sequence.ty.element().is_none() {
            sequence.ty
        } else {
            self.types.list(body.ty)
        };
        self.operate_here(operator, result, &[variable, sequence, body], span)
    }

    fn folding(
        &mut self,
        exprs: &[Expr<'_, 'a>],
        expected: Option<Type<'a>>,
        span: Span,
    ) -> Term<'a> {
        let start = self.operand_of(Operator::Foldl, exprs[0], Want::Typed, expected);
        let list = self.operand_of(Operator::Foldl, exprs[1], Want::List, None);
        let scope = self.scopes.enter();
        let total = self.operator_variable(exprs[2], start.ty);
        let item = self.operator_variable(exprs[3], list.ty.element().unwrap_or(list.ty));
        let mut body = self
            .speculate(false, |this| this.operand_of(Operator::Foldl, exprs[4], Want::Typed, None));
        self.scopes.leave(scope);
        if !ptr::eq(body.ty, start.ty) && !start.is_poisoned() {
            body = self.mismatch(
                exprs[4].span,
                body,
                &format!("type `{}`, like the start {}", start.ty, shown(start)),
            );
        }
        self.operate_here(Operator::Foldl, start.ty, &[start, list, total, item, body], span)
    }
}
