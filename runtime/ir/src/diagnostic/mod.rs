//! Errors, warnings and remarks.

use std::fmt;

use crate::attributes::Location;
use crate::context::Context;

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
    notes: Vec<Diagnostic>,
    source_line: Option<Vec<u8>>,
}

impl Diagnostic {
    /// A diagnostic of any severity.
    pub fn new(
        ctx: &Context,
        severity: Severity,
        location: impl Into<Location>,
        message: impl fmt::Display,
    ) -> Self {
        let _ = ctx;
        let (location, message) = (location.into(), message.to_string());
        let notes = Vec::new();
        Self(Box::new(Content {
            severity,
            message,
            location,
            position: None,
            notes,
            source_line: None,
        }))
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
        self.0.notes.push(Self::new(ctx, Severity::Note, location, message));
        self
    }

    /// Rewrites the message, for example to say what was being done.
    #[must_use]
    pub fn map_message(mut self, change: impl FnOnce(String) -> String) -> Self {
        self.0.message = change(std::mem::take(&mut self.0.message));
        self
    }

    /// Quotes the line that the diagnostic and each note point to, if it is in `file`, whose
    /// content is `text`.
    #[must_use]
    pub fn with_source(mut self, file: &str, text: &[u8]) -> Self {
        self.quote(file, text, 1);
        self
    }

    /// As [`Self::with_source`], for a `text` that starts at `first_line` of the file.
    pub fn quote(&mut self, file: &str, text: &[u8], first_line: u32) {
        if let Some(position) = self.0.position.as_ref().filter(|position| position.file == file)
            && let Some(skipped) = position.line.checked_sub(first_line)
            && let Some(line) = nth_line(text, skipped as usize)
        {
            self.0.source_line = Some(line.to_vec());
        }
        self.0.notes.iter_mut().for_each(|note| note.quote(file, text, first_line));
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

fn nth_line(text: &[u8], skipped: usize) -> Option<&[u8]> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let start = match skipped.checked_sub(1) {
        Some(last) => memchr::memchr_iter(b'\n', text).nth(last)? + 1,
        None => 0,
    };
    let rest = &text[start..];
    Some(&rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())])
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.0.severity, self.0.message)
    }
}

/// Shows the same as `Display`, so that `unwrap` and `main` report it readably.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
