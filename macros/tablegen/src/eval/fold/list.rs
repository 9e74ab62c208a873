//! Operators on lists.

use super::number::compare;
use crate::data::operator::Operator;
use crate::data::term::{Kind, Node, Term, VARIABLES};
use crate::data::types::Type;
use crate::eval::Evaluator;
use crate::eval::resolve::{Binding, Site, Substitution};
use crate::{Span, limits};

fn items<'a>(list: Term<'a>) -> Option<&'a [Term<'a>]> {
    if let Kind::List(items) = list.kind { Some(items) } else { None }
}

impl<'a> Evaluator<'a> {
    pub(super) fn fold_list(
        &mut self,
        operator: Operator,
        operands: &[Term<'a>],
        span: Span,
    ) -> Option<Term<'a>> {
        match (operator, operands) {
            (Operator::ListConcat, _) => self.concatenate_lists(operands, span),
            (Operator::Element, [list, index]) => self.element(items(list)?, index.number()?),
            (Operator::Slice, [list, indices]) => {
                let from = items(list)?;
                self.steps += items(indices)?.len() as u64;
                let indices: Vec<_> =
                    items(indices)?.iter().map(|index| index.number()).collect::<Option<_>>()?;
                if let Some(&outside) =
                    indices.iter().find(|&&index| index < 0 || index >= from.len() as i64)
                {
                    return self.element(from, outside);
                }
                let chosen = self
                    .arena
                    .alloc_slice_fill_iter(indices.iter().map(|&index| from[index as usize]));
                Some(self.list(chosen, list.ty, span))
            }
            (Operator::Head | Operator::Tail, [list]) => match (operator, items(list)?) {
                (_, []) => self
                    .fail(span, format!("`!{}` needs a list that is not empty", operator.name())),
                (Operator::Head, [first, ..]) => Some(first),
                (_, [_, rest @ ..]) => Some(self.list(rest, list.ty, span)),
            },
            (Operator::ListSplat, [value, count]) => self.splat(value, count.number()?, span),
            (Operator::ListRemove, [list, unwanted])
                if (list.mask | unwanted.mask) & VARIABLES == 0 =>
            {
                let (mut kept, unwanted) = (items(list)?.to_vec(), items(unwanted)?);
                self.steps += (kept.len() as u64 * unwanted.len() as u64) / 4;
                if !self.must_stop(span) {
                    kept.retain(|item| {
                        !unwanted
                            .iter()
                            .any(|other| compare(Operator::Eq, item, other) == Some(true))
                    });
                }
                Some(self.list_of(&kept, list.ty, span))
            }
            (Operator::ListFlatten, [list]) => {
                let (outer, inner_type) = (items(list)?, list.ty.element()?);
                if inner_type.element().is_none() {
                    return Some(list);
                }
                let inner: Vec<_> =
                    outer.iter().map(|inner| items(inner)).collect::<Option<_>>()?;
                Some(self.list_of(&inner.concat(), inner_type, span))
            }
            (Operator::Range, [start, end, step]) => {
                match (start.number()?, end.number()?, step.number()?) {
                    (_, _, 0) => self.fail(span, "the step of `!range` is zero"),
                    (start, end, step) => {
                        let is_empty = if step > 0 { start >= end } else { start <= end };
                        let count = if is_empty {
                            0
                        } else {
                            start.abs_diff(end).div_ceil(step.unsigned_abs())
                        };
                        Some(self.progression(start, step, count, span))
                    }
                }
            }
            (Operator::Through, [first, last]) => {
                Some(self.through(first.number()?, last.number()?, span))
            }
            _ => None,
        }
    }

    /// Any number of lists, end to end.
    fn concatenate_lists(&mut self, lists: &[Term<'a>], span: Span) -> Option<Term<'a>> {
        let (mut count, mut rest) = (0, lists);
        while let [list, tail @ ..] = rest {
            count += items(list)?.len();
            rest = tail;
        }
        let first = lists[0];
        if count == items(first)?.len() {
            return Some(first);
        }
        if count > limits::ITEMS && !self.allows_items(count as u64, span) {
            return Some(self.constants.poison);
        }
        let joined = self.arena.alloc_slice_fill_copy(count, first);
        (count, rest) = (0, lists);
        while let [Node { kind: Kind::List(items), .. }, tail @ ..] = rest {
            joined[count..count + items.len()].copy_from_slice(items);
            count += items.len();
            rest = tail;
        }
        Some(self.list(joined, first.ty, span))
    }

    fn element(&mut self, items: &[Term<'a>], index: i64) -> Option<Term<'a>> {
        match usize::try_from(index) {
            Ok(index) if index < items.len() => Some(items[index]),
            _ => self.stall(|| {
                format!("the index {index} is outside the list, whose length is {}", items.len())
            }),
        }
    }

    fn splat(&mut self, value: Term<'a>, count: i64, span: Span) -> Option<Term<'a>> {
        if value.is_unset() {
            return None;
        }
        if count < 0 {
            return self.fail(span, format!("the count {count} is negative"));
        }
        if !self.allows_items(count as u64, span) {
            return Some(self.constants.poison);
        }
        let items = self.arena.alloc_slice_fill_copy(count as usize, value);
        Some(self.list(items, self.types.list(value.ty), span))
    }

    /// The list from `first` to `last`, both included, up or down.
    pub(in crate::eval) fn through(&mut self, first: i64, last: i64, span: Span) -> Term<'a> {
        self.progression(
            first,
            if first <= last { 1 } else { -1 },
            first.abs_diff(last).saturating_add(1),
            span,
        )
    }

    fn progression(&mut self, start: i64, step: i64, count: u64, span: Span) -> Term<'a> {
        if !self.allows_items(count, span) {
            return self.constants.poison;
        }
        self.steps += count;
        let arena = self.arena;
        let number = |index| self.computed_int(start.wrapping_add(step.wrapping_mul(index as i64)));
        let items = arena.alloc_slice_fill_with(count as usize, number);
        self.list(items, self.types.list(self.types.int), span)
    }

    pub(super) fn fold_iteration(
        &mut self,
        operator: Operator,
        result: Type<'a>,
        operands: &[Term<'a>],
        span: Span,
        site: Site<'a>,
    ) -> Option<Term<'a>> {
        // The variables are poisoned, too, once a limit is reached.
        if operands.iter().any(|operand| matches!(operand.kind, Kind::Poison)) {
            return Some(self.constants.poison);
        }
        match (operator, operands) {
            (Operator::Foreach, [variable, sequence, body]) => match sequence.kind {
                Kind::List(items) => {
                    let mapped = self.replace_each(items, |this, _, item| {
                        this.apply(body, &[bind(variable, item)], site)
                    });
                    Some(self.list(mapped.unwrap_or(items), result, span))
                }
                Kind::Dag { .. } => Some(self.map_dag(sequence, variable, body, site)),
                _ => None,
            },
            (Operator::Filter, [variable, list, condition]) => {
                let mut kept = Vec::new();
                for item in items(list)? {
                    let verdict = self.apply(condition, &[bind(variable, item)], site);
                    if verdict.is_poisoned() {
                        return Some(self.constants.poison);
                    }
                    if verdict.number()? != 0 {
                        kept.push(*item);
                    }
                }
                Some(self.list_of(&kept, result, span))
            }
            (Operator::Foldl, [start, list, total, variable, body]) => {
                let step = |so_far, item: &Term<'a>| {
                    self.apply(body, &[bind(total, so_far), bind(variable, item)], site)
                };
                Some(items(list)?.iter().fold(*start, step))
            }
            _ => None,
        }
    }

    fn apply(&mut self, body: Term<'a>, bindings: &[Binding<'a>], site: Site<'a>) -> Term<'a> {
        self.steps += 1;
        self.resolve(body, &Substitution::new(bindings, site))
    }

    /// Maps the operator and the arguments of `dag`, and of the dags among its arguments.
    fn map_dag(
        &mut self,
        dag: Term<'a>,
        variable: Term<'a>,
        body: Term<'a>,
        site: Site<'a>,
    ) -> Term<'a> {
        let Kind::Dag { values, names } = dag.kind else {
            return self.apply(body, &[bind(variable, dag)], site);
        };
        match self.replace_each(values, |this, _, value| this.map_dag(value, variable, body, site))
        {
            Some(values) => self.dag(values, names, dag.span),
            None => dag,
        }
    }
}

fn bind<'a>(variable: Term<'a>, value: Term<'a>) -> Binding<'a> {
    match variable.kind {
        Kind::Variable(name) => Binding::new(name, value),
        _ => unreachable!("an operator's variable is unique, so nothing is substituted for it"),
    }
}
