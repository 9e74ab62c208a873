//! Says why a value that is needed is still an expression.

use super::Evaluator;
use super::report::shown;
use super::resolve::Site;
use crate::data::operator::Operator;
use crate::data::record::RecordData;
use crate::data::term::{Kind, Term};
use crate::{Diagnostic, Span};

impl<'a> Evaluator<'a> {
    /// Leaves an operation with no result for good. That is no error until the result is needed:
    /// LLVM's own files index past the end of a list in fields that nothing reads.
    #[cold]
    pub(super) fn stall(&mut self, reason: impl FnOnce() -> String) -> Option<Term<'a>> {
        if let Some(wanted) = &mut self.report.stall_reason {
            *wanted = reason();
        }
        None
    }

    /// Reports that `value`, which is `what` and stands at `span`, cannot be computed.
    #[cold]
    pub(super) fn explain(
        &mut self,
        what: &str,
        span: Span,
        value: Term<'a>,
        record: Option<&'a RecordData<'a>>,
    ) {
        let (cause, record) = innermost_cause(value, record);
        if let (Kind::Variable(name), Some(record)) = (cause.kind, record)
            && record.field(name).is_some_and(|field| field.get().value.is_unset())
        {
            let error =
                Diagnostic::error(record.span, format!("the field `{}` is not set", name.text))
                    .with_help(format!("give it a value with `let {} = ...;`", name.text));
            self.reject(error.with_note(cause.span, format!("it is needed here, for {what}")));
            return;
        }
        let reason = match cause.kind {
            Kind::Variable(name) if record.is_some_and(|record| record.field(name).is_some()) => {
                format!("the field `{}` depends on itself", name.text)
            }
            Kind::Variable(name) => format!("`{}` has no value here", name.text),
            Kind::Operation(Operator::Cast, ty, [operand]) => {
                format!("{} does not fit the type `{ty}`", shown(operand))
            }
            _ => self
                .reason_for_stall(cause)
                .unwrap_or_else(|| format!("{} cannot be computed", shown(cause))),
        };
        let error = Diagnostic::error(if cause.span.is_none() { span } else { cause.span }, reason);
        let place = if span == error.span { Span::NONE } else { span };
        self.reject(error.with_note(place, format!("so {what} is not known")));
    }

    fn reason_for_stall(&mut self, cause: Term<'a>) -> Option<String> {
        let Kind::Operation(operator, ty, operands) = cause.kind else { return None };
        self.report.stall_reason = Some(String::new());
        self.speculate(false, |this| {
            this.fold(operator, ty, cause.ty, operands, cause.span, Site::FINAL)
        });
        self.report.stall_reason.take().filter(|reason| !reason.is_empty())
    }
}

/// The innermost part of `value` that keeps it from being known, and the record that it is in.
fn innermost_cause<'a>(
    mut value: Term<'a>,
    mut record: Option<&'a RecordData<'a>>,
) -> (Term<'a>, Option<&'a RecordData<'a>>) {
    let mut visited = Vec::new();
    loop {
        let mut parts = value.parts();
        match value.kind {
            Kind::Operation(Operator::Foreach | Operator::Filter | Operator::Foldl, ..) => {
                parts = vec![parts[1]]
            }
            Kind::Operation(Operator::If, ..) => parts.truncate(1),
            Kind::FieldOf(owner, name) => {
                if let Kind::Def(owner) = owner.kind
                    && !visited.contains(&(owner.name.id, name.id))
                    && let Some(field) = owner.field(name)
                {
                    visited.push((owner.name.id, name.id));
                    (parts, record) = (vec![field.get().value], Some(owner));
                }
            }
            _ => {}
        }
        match parts.iter().find(|part| part.mask != 0) {
            Some(part) => value = part,
            None => return (value, record),
        }
    }
}
