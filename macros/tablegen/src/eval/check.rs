//! `assert` and `dump`.

use super::Evaluator;
use super::report::shown;
use super::resolve::{Binding, Substitution};
use crate::data::record::{Check, RecordData};
use crate::view::inheritance_notes;
use crate::{Diagnostic, Severity};

impl<'a> Evaluator<'a> {
    pub(super) fn run_checks(
        &mut self,
        record: &'a RecordData<'a>,
        checks: &[Check<'a>],
        bindings: &[Binding<'a>],
    ) {
        for check in checks {
            self.run_check(*check, &Substitution::completing(record, bindings), Some(record));
        }
    }

    /// Tests an `assert` or carries out a `dump`, of `record` if it is part of one.
    pub(super) fn run_check(
        &mut self,
        mut check: Check<'a>,
        with: &Substitution<'_, 'a>,
        record: Option<&'a RecordData<'a>>,
    ) {
        if !self.substitute_check(&mut check, with)
            || check.condition.is_some_and(|condition| condition.is_poisoned())
            || check.message.is_poisoned()
        {
            return;
        }
        let message = check.message.text().map_or_else(|| check.message.to_string(), str::to_owned);
        let error = match (check.condition, check.message.text()) {
            (None, Some(_)) => {
                self.count_bytes(message.len() * 32);
                return self.report.diagnostics.push(Diagnostic {
                    severity: Severity::Note,
                    ..Diagnostic::error(check.span, message)
                });
            }
            (None, None) => Diagnostic::error(
                check.span,
                format!("`dump` needs a string, not {}", shown(message)),
            ),
            (Some(condition), _) if condition.mask != 0 && !self.report.is_speculating => {
                return self.explain(
                    "the condition of this `assert`",
                    check.span,
                    condition,
                    record,
                );
            }
            (Some(condition), _) if condition.number().is_none() => Diagnostic::error(
                check.span,
                format!("the condition of this `assert` is {}, not a number", shown(condition)),
            ),
            (Some(_), _) => {
                let message = format!("assertion failed: {message}");
                // A class's assertion is about whoever uses the class.
                let mut uses = record
                    .map(|record| inheritance_notes(record.parents, check.span))
                    .unwrap_or_default();
                match uses.pop() {
                    Some(outermost) => Diagnostic::error(outermost.span, message)
                        .with_note(check.span, "the `assert` is here")
                        .with_notes(uses),
                    None => Diagnostic::error(check.span, message),
                }
            }
        };
        self.fail_with(error);
    }

    /// Gives `false` for an assertion that is now known to hold, whose message is never needed.
    pub(super) fn substitute_check(
        &mut self,
        check: &mut Check<'a>,
        with: &Substitution<'_, 'a>,
    ) -> bool {
        self.steps += 1;
        let mut is_needed = true;
        if let Some(condition) = &mut check.condition {
            *condition = self.resolve(condition, with);
            match condition.number() {
                Some(0) => {}
                Some(_) => return false,
                None => is_needed = false,
            }
        }
        check.message = self.speculate(is_needed, |this| this.resolve(check.message, with));
        true
    }
}
