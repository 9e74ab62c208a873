//! Operators on dags.

use crate::data::operator::Operator;
use crate::data::term::{Kind, Term};
use crate::data::types::Type;
use crate::eval::Evaluator;
use crate::eval::report::shown;
use crate::{Diagnostic, Span};

/// The values and names of a dag, each starting with the operator's.
type Parts<'a> = (&'a [Term<'a>], &'a [Term<'a>]);

fn parts(dag: Term<'_>) -> Option<Parts<'_>> {
    if let Kind::Dag { values, names } = dag.kind { Some((values, names)) } else { None }
}

fn is_name(term: Term<'_>) -> bool {
    matches!(term.kind, Kind::String { .. } | Kind::Unset)
}

impl<'a> Evaluator<'a> {
    pub(super) fn fold_dag(
        &mut self,
        operator: Operator,
        ty: Type<'a>,
        operands: &[Term<'a>],
        span: Span,
    ) -> Option<Term<'a>> {
        if let (Operator::Dag, [head, values, names]) = (operator, operands) {
            return self.assemble(head, values, names, span);
        }
        let (values, names) = parts(operands[0])?;
        match (operator, &operands[1..]) {
            (Operator::Con, [other]) => self.join((values, names), parts(other)?, span),
            (Operator::GetDagOp, _) if values[0].is_unset() => {
                self.fail(span, "the operator of this dag is `?`")
            }
            (Operator::GetDagOp, _) if values[0].ty.is_a(ty) => Some(values[0]),
            (Operator::GetDagOp, _) if values[0].mask != 0 => None,
            (Operator::GetDagOp, _) => self.fail(
                span,
                format!("the operator {} does not derive from `{ty}`", shown(values[0])),
            ),
            (Operator::GetDagOpName, _) => Some(names[0]),
            (Operator::SetDagOp, [head]) if matches!(head.kind, Kind::Def(_)) => Some(self.dag(
                self.with(values, 0, head),
                self.with(names, 0, self.constants.unset),
                span,
            )),
            (Operator::SetDagOpName, [name]) if is_name(name) => {
                Some(self.dag(values, self.with(names, 0, name), span))
            }
            (Operator::SetDagOp | Operator::SetDagOpName, _) => None,
            (_, [key, rest @ ..]) => {
                let position = match argument_position(names, key, span)? {
                    Ok(position) => position,
                    Err(error) => return self.fail_with(error),
                };
                match (operator, rest) {
                    (Operator::GetDagName, _) => Some(names[position]),
                    (Operator::GetDagArg, _) if values[position].ty.converts_to(ty) => {
                        Some(values[position])
                    }
                    (Operator::GetDagArg, _) => Some(self.constants.unset),
                    (Operator::SetDagArg, [value]) => {
                        Some(self.dag(self.with(values, position, value), names, span))
                    }
                    (_, [name]) if is_name(name) => {
                        Some(self.dag(values, self.with(names, position, name), span))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// `terms` with `term` at `position`.
    fn with(&self, terms: &[Term<'a>], position: usize, term: Term<'a>) -> &'a [Term<'a>] {
        let changed = self.arena.alloc_slice_copy(terms);
        changed[position] = term;
        changed
    }

    /// `head`, then both `first` and `second`.
    fn headed(&self, head: Term<'a>, first: &[Term<'a>], second: &[Term<'a>]) -> &'a [Term<'a>] {
        let all = self.arena.alloc_slice_fill_copy(1 + first.len() + second.len(), head);
        all[1..=first.len()].copy_from_slice(first);
        all[1 + first.len()..].copy_from_slice(second);
        all
    }

    fn join(&mut self, left: Parts<'a>, right: Parts<'a>, span: Span) -> Option<Term<'a>> {
        let head = match (left.0[0].kind, right.0[0].kind) {
            (Kind::Def(first), Kind::Def(second)) if !std::ptr::eq(first, second) => {
                let (first, second) = (first.name.text, second.name.text);
                return self.fail(
                    span,
                    format!(
                        "`!con` needs dags with one operator, but got `{first}` and `{second}`"
                    ),
                );
            }
            (Kind::Def(_), Kind::Def(_) | Kind::Unset) => left.0[0],
            (Kind::Unset, Kind::Def(_) | Kind::Unset) => right.0[0],
            _ => return None,
        };
        let name = if left.1[0].is_unset() { right.1[0] } else { left.1[0] };
        let values = self.headed(head, &left.0[1..], &right.0[1..]);
        Some(self.dag(values, self.headed(name, &left.1[1..], &right.1[1..]), span))
    }

    fn assemble(
        &mut self,
        head: Term<'a>,
        values: Term<'a>,
        names: Term<'a>,
        span: Span,
    ) -> Option<Term<'a>> {
        let unset = self.constants.unset;
        let blanks = |count| &*self.arena.alloc_slice_fill_copy(count, unset);
        let (values, names) = match (values.kind, names.kind) {
            (Kind::List(values), Kind::List(names)) if values.len() != names.len() => {
                return self.stall(|| {
                    format!("`!dag` got {} arguments but {} names", values.len(), names.len())
                });
            }
            (Kind::List(values), Kind::List(names)) => (values, names),
            (Kind::List(values), Kind::Unset) => (values, blanks(values.len())),
            (Kind::Unset, Kind::List(names)) => (blanks(names.len()), names),
            _ => return None,
        };
        if !names.iter().all(|name| is_name(name)) {
            return None;
        }
        Some(self.dag(self.headed(head, values, &[]), self.headed(unset, names, &[]), span))
    }
}

/// Where the argument that `key` numbers or names stands among `names`, once `key` is known.
fn argument_position(
    names: &[Term<'_>],
    key: Term<'_>,
    span: Span,
) -> Option<Result<usize, Diagnostic>> {
    let arguments = &names[1..];
    let found = match key.text() {
        Some(wanted) => {
            arguments.iter().position(|name| name.text() == Some(wanted)).ok_or_else(|| {
                Diagnostic::error(span, format!("the dag has no argument named {}", shown(wanted)))
                    .with_suggestion(wanted, arguments.iter().filter_map(|name| name.text()))
            })
        }
        None => {
            let index = key.number()?;
            usize::try_from(index).ok().filter(|&index| index < arguments.len()).ok_or_else(|| {
                Diagnostic::error(
                    span,
                    format!(
                        "the index {index} is outside the dag, whose size is {}",
                        arguments.len()
                    ),
                )
            })
        }
    };
    Some(found.map(|index| index + 1))
}
