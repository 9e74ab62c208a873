//! Errors, warnings and remarks.

mod quote;
mod render;

use std::fmt;

use crate::attributes::{Location, LocationKind};
use crate::context::{Context, InvalidValue};

/// A result whose error is a [`Diagnostic`].
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// Adds detail to another diagnostic.
    Note,
    /// Reports what a tool did.
    Remark,
    /// Reports something doubtful.
    Warning,
    /// Reports a failure.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Remark => "remark",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// A place in a file. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The file's name.
    pub file: String,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// A located message with its notes. It needs no context to be shown, and displays as MLIR's do.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Content>);

#[derive(Clone, PartialEq, Eq)]
struct Content {
    severity: Severity,
    message: String,
    location: Location,
    position: Option<Position>,
    /// The text of a location that is known but names no file.
    location_text: Option<String>,
    quote: Option<quote::Quote>,
    /// A note for each caller that the location names.
    callers: Vec<Diagnostic>,
    notes: Vec<Diagnostic>,
    /// Further diagnostics of the same failure. They have none of their own.
    others: Vec<Diagnostic>,
}

/// The most callers that a diagnostic shows.
const MAX_CALLERS: usize = 10;

impl Diagnostic {
    /// A diagnostic of any severity.
    pub fn new(
        ctx: &Context,
        severity: Severity,
        location: impl Into<Location>,
        message: impl fmt::Display,
    ) -> Self {
        Self::at(ctx, severity, location.into(), message.to_string()).with_callers(ctx)
    }

    fn at(ctx: &Context, severity: Severity, location: Location, message: String) -> Self {
        let position = location.file_position(ctx).map(|found| Position {
            file: found.file(ctx).as_str(ctx).to_owned(),
            line: found.line(ctx),
            column: found.column(ctx),
        });
        let is_named = position.is_none() && location != Location::UNKNOWN;
        let mut diagnostic = Self::nowhere(severity, message);
        diagnostic.0.location = location;
        diagnostic.0.position = position;
        diagnostic.0.location_text = is_named.then(|| location.display(ctx).to_string());
        diagnostic
    }

    fn nowhere(severity: Severity, message: String) -> Self {
        Self(Box::new(Content {
            severity,
            message,
            location: Location::UNKNOWN,
            position: None,
            location_text: None,
            quote: None,
            callers: Vec::new(),
            notes: Vec::new(),
            others: Vec::new(),
        }))
    }

    fn with_callers(mut self, ctx: &Context) -> Self {
        let caller = |location: &Location| match location
            .find(ctx, |kind| matches!(kind, LocationKind::CallSite(_)))?
        {
            LocationKind::CallSite(call) => Some(call.caller(ctx)),
            _ => None,
        };
        let callers = std::iter::successors(caller(&self.0.location), caller).take(MAX_CALLERS);
        self.0.callers =
            callers.map(|at| Self::at(ctx, Severity::Note, at, "called from".into())).collect();
        self
    }

    /// An error.
    #[cold]
    pub fn error(ctx: &Context, location: impl Into<Location>, message: impl fmt::Display) -> Self {
        Self::new(ctx, Severity::Error, location, message)
    }

    /// A warning.
    pub fn warning(
        ctx: &Context,
        location: impl Into<Location>,
        message: impl fmt::Display,
    ) -> Self {
        Self::new(ctx, Severity::Warning, location, message)
    }

    /// A remark.
    pub fn remark(
        ctx: &Context,
        location: impl Into<Location>,
        message: impl fmt::Display,
    ) -> Self {
        Self::new(ctx, Severity::Remark, location, message)
    }

    /// Adds a note.
    #[must_use]
    pub fn with_note(
        mut self,
        ctx: &Context,
        location: impl Into<Location>,
        message: impl fmt::Display,
    ) -> Self {
        self.0.notes.push(Self::at(ctx, Severity::Note, location.into(), message.to_string()));
        self
    }

    /// Adds further diagnostics of the same failure, which are shown after this one.
    #[must_use]
    pub fn and(mut self, mut other: Self) -> Self {
        let rest = std::mem::take(&mut other.0.others);
        self.0.others.push(other);
        self.0.others.extend(rest);
        self
    }

    /// This diagnostic, and then each that [`Self::and`] added.
    pub fn iter(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.0.others)
    }

    /// Rewrites the message, for example to say what was being done.
    #[must_use]
    pub fn map_message(mut self, change: impl FnOnce(String) -> String) -> Self {
        self.0.message = change(std::mem::take(&mut self.0.message));
        self
    }

    /// Puts one that has no location at `location`. A hook may leave that to its caller.
    #[cold]
    pub(crate) fn or_at(self, ctx: &Context, location: Location) -> Self {
        if self.location() != Location::UNKNOWN {
            return self;
        }
        let Content { severity, message, notes, others, .. } = *self.0;
        let mut placed = Self::new(ctx, severity, location, message);
        (placed.0.notes, placed.0.others) = (notes, others);
        placed
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The message, without position or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The location, which has a meaning only in the context that the diagnostic was made with.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// The first place in a file that the location names.
    pub fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }

    /// The notes.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }
}

/// Shows the same as `Display`, so that `unwrap` and `main` report it readably.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// An error with no location, so that `?` works on a `try_new`. If a syntax hook or a verifier
/// returns it, it gets the location of what was being read or verified.
impl From<InvalidValue> for Diagnostic {
    fn from(invalid: InvalidValue) -> Self {
        Self::nowhere(Severity::Error, invalid.0)
    }
}
