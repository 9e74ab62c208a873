//! Errors: reporting them, holding them back, and saying how they came about.

use std::fmt::Display;

use super::Evaluator;
use crate::data::record::Parent;
use crate::data::term::{Kind, Term};
use crate::data::types::{Type, TypeKind};
use crate::view::inheritance_notes;
use crate::{Diagnostic, Note, Span, limits};

#[derive(Default)]
pub(super) struct Report<'a> {
    pub diagnostics: Vec<Diagnostic>,
    /// Errors reported, and failures held back in the present speculation.
    pub failures: usize,
    /// Whether the work at hand is for an arm of `!if` or `!cond` that may not be chosen.
    pub is_speculating: bool,
    /// A limit was reached, and all work ends.
    pub has_halted: bool,
    /// Text in error may have defined names that start with one of these.
    lost_prefixes: Vec<&'a str>,
    errors: usize,
    /// Receives the reason for a stall, while one is asked for.
    pub stall_reason: Option<String>,
}

/// A value as a message shows it: in backticks, and cut if long.
pub(super) fn shown(value: impl Display) -> String {
    const LONGEST: usize = 60;
    let text = value.to_string();
    let line = text.lines().next().unwrap_or_default();
    let kept = &line[..line.floor_char_boundary(LONGEST)];
    if kept.len() < text.len() { format!("`{kept}...`") } else { format!("`{kept}`") }
}

/// Says that `value`, written at `span`, cannot go into `holder`, whose type is `ty`. In a list
/// it points at the item at fault.
pub(super) fn wrong_type<'a>(
    holder: &str,
    ty: Type<'a>,
    value: Term<'a>,
    span: Span,
) -> Diagnostic {
    let misfit = match (value.kind, ty.element()) {
        (Kind::List(items), Some(element)) => {
            items.iter().copied().find(|item| !item.ty.converts_to(element))
        }
        _ => None,
    };
    let (culprit, wanted) = misfit.zip(ty.element()).unwrap_or((value, ty));
    let message = match (culprit.ty.kind, wanted.kind) {
        (TypeKind::Record(_), TypeKind::Record(_)) => {
            let written = match culprit.kind {
                Kind::Def(record) if record.is_anonymous => format!("this `{}`", record.ty),
                _ => shown(culprit),
            };
            format!("{holder} has type `{ty}`, but {written} does not derive from `{wanted}`")
        }
        _ => format!("{holder} has type `{ty}`, but {} has type `{}`", shown(culprit), culprit.ty),
    };
    Diagnostic::error(if span.contains(culprit.span) { culprit.span } else { span }, message)
}

impl<'a> Evaluator<'a> {
    /// Reports a mistake in the text, and gives the term that stands for its value.
    #[cold]
    pub(super) fn reject(&mut self, diagnostic: Diagnostic) -> Term<'a> {
        let report = &mut self.report;
        report.failures += 1;
        if !report.has_halted {
            report.errors += 1;
            report.has_halted = report.errors >= limits::ERRORS;
            let stop =
                report.has_halted.then(|| Diagnostic::error(diagnostic.span, "too many errors"));
            report.diagnostics.push(diagnostic);
            report.diagnostics.extend(stop);
        }
        self.constants.poison
    }

    #[cold]
    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) -> Term<'a> {
        self.reject(Diagnostic::error(span, message))
    }

    /// Reports that a computation failed. In speculation it gives `None` instead: the computation
    /// stays pending, to fail again if its arm is chosen.
    #[cold]
    pub(super) fn fail_with(&mut self, diagnostic: Diagnostic) -> Option<Term<'a>> {
        if self.report.is_speculating {
            self.report.failures += 1;
            return None;
        }
        Some(self.reject(diagnostic))
    }

    #[cold]
    pub(super) fn fail(&mut self, span: Span, message: impl Into<String>) -> Option<Term<'a>> {
        self.fail_with(Diagnostic::error(span, message))
    }

    /// Does `work` whose result may not be needed, unless `is_needed` says that it is.
    pub(super) fn speculate<T>(&mut self, is_needed: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        if is_needed {
            return work(self);
        }
        let Report { is_speculating, failures, errors, .. } = self.report;
        self.report.is_speculating = true;
        let result = work(self);
        self.report.is_speculating = is_speculating;
        self.report.failures = failures + (self.report.errors - errors);
        result
    }

    /// Reports that a limit is reached, which ends the evaluation.
    #[cold]
    pub(super) fn halt(&mut self, diagnostic: Diagnostic) -> Term<'a> {
        self.reject(diagnostic);
        self.report.has_halted = true;
        // The test of `steps` in every loop now fails.
        self.steps = limits::STEPS;
        self.constants.poison
    }

    /// Counts one step of work at `span`, and says whether the evaluation must stop.
    #[inline(always)]
    pub(super) fn must_stop(&mut self, span: Span) -> bool {
        self.steps += 1;
        if self.steps >= limits::STEPS
            || self.depth >= limits::EVALUATION_DEPTH
            || self.report.has_halted
        {
            self.stop(span);
            return true;
        }
        false
    }

    #[cold]
    fn stop(&mut self, span: Span) {
        if self.report.has_halted {
            return;
        }
        let span = if span.is_none() { self.surroundings.statement } else { span };
        let diagnostic = if self.depth >= limits::EVALUATION_DEPTH {
            Diagnostic::error(
                span,
                format!("the evaluation is nested more than {} deep", limits::EVALUATION_DEPTH),
            )
            .with_help("a class that uses itself needs an `!if` or `!cond` that ends the recursion")
        } else {
            let message =
                format!("this statement takes more than {} steps to evaluate", limits::STEPS);
            Diagnostic::error(self.surroundings.statement, message)
                .with_note(span, "the limit was reached here")
        };
        self.halt(diagnostic);
    }

    /// Adds "did you mean" from a search through all names, which only the first errors are worth.
    pub(super) fn suggest<'c>(
        &self,
        error: Diagnostic,
        name: &str,
        candidates: impl Iterator<Item = &'c str>,
    ) -> Diagnostic {
        const ERRORS_WITH_SUGGESTIONS: usize = 30;
        if self.report.errors < ERRORS_WITH_SUGGESTIONS {
            error.with_suggestion(name, candidates)
        } else {
            error
        }
    }

    /// Whether `name` may be undefined only because of an error that has been reported.
    pub(super) fn is_lost(&self, name: &str) -> bool {
        self.report.lost_prefixes.iter().any(|prefix| name.starts_with(prefix))
    }

    /// Notes that text in error may have defined names that start with `prefix`.
    pub(super) fn lose(&mut self, prefix: &'a str) {
        if !self.is_lost(prefix) {
            self.report.lost_prefixes.push(prefix);
        }
    }

    /// Where the diagnostics of the work that follows will start.
    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark { errors: self.report.errors }
    }

    /// Adds `notes` to each error since `mark`.
    pub(super) fn annotate(&mut self, mark: Mark, notes: impl Fn(&Diagnostic) -> Vec<Note>) {
        /// The nearest causes come first. The last place goes to the outermost.
        const MOST_NOTES: usize = 12;
        if self.report.errors == mark.errors {
            return;
        }
        let errors =
            self.report.diagnostics.iter_mut().rev().filter(|diagnostic| diagnostic.is_error());
        for error in errors.take(self.report.errors - mark.errors) {
            for note in notes(error) {
                if note.span != error.span
                    && error.notes.iter().all(|known| known.span != note.span)
                {
                    error.notes.truncate(MOST_NOTES - 1);
                    error.notes.push(note);
                }
            }
        }
    }

    /// Says of each error since `mark` that it arose in a record with these `parents`.
    pub(super) fn annotate_classes(&mut self, mark: Mark, parents: &[Parent<'a>]) {
        self.annotate(mark, |error| {
            let latest = error.notes.last().map(|note| inheritance_notes(parents, note.span));
            latest
                .filter(|notes| !notes.is_empty())
                .unwrap_or_else(|| inheritance_notes(parents, error.span))
        });
    }

    /// Says of each error since `mark` that it arose in what `span` names.
    pub(super) fn annotate_use(&mut self, mark: Mark, span: Span, what: &str, name: &str) {
        self.annotate(mark, |_| {
            vec![Note { span, message: format!("in this use of {what} `{name}`") }]
        });
    }
}

/// A point in the sequence of errors.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    errors: usize,
}
