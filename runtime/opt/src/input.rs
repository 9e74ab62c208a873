//! The input file, and diagnostics that point into it.

use std::cell::LazyCell;
use std::fmt::Display;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use opsmith::attributes::{FileLineColLoc, Location};
use opsmith::diagnostic::{Position, Severity};
use opsmith::{Context, Diagnostic};

pub(crate) struct Input {
    pub name: String,
    pub text: Vec<u8>,
    line_starts: OnceLock<Vec<usize>>,
    /// Holds the locations of the command's own diagnostics.
    context: LazyCell<Context>,
}

impl Input {
    /// Reads the file, or standard input for `None`.
    pub fn read(path: Option<&Path>) -> Result<Self, String> {
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        let text = path.map_or_else(read_stdin, std::fs::read);
        let text = text.map_err(|error| format!("cannot open input file '{name}': {error}"))?;
        Ok(Self { name, text, line_starts: OnceLock::new(), context: LazyCell::new(Context::new) })
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = memchr::memchr_iter(b'\n', &self.text).map(|end| end + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    pub fn line_and_column(&self, offset: usize) -> (u32, u32) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        (line as u32, (offset - starts[line - 1] + 1) as u32)
    }

    pub fn error(&self, line: u32, column: u32, message: impl Display) -> Diagnostic {
        self.diagnostic(Severity::Error, Some(&self.position(line, column)), message)
    }

    pub fn warning(&self, line: u32, column: u32, message: impl Display) -> Diagnostic {
        self.diagnostic(Severity::Warning, Some(&self.position(line, column)), message)
    }

    fn position(&self, line: u32, column: u32) -> Position {
        Position { file: self.name.clone(), line, column }
    }

    /// A diagnostic at any position, with its line quoted if that is in this file.
    pub fn diagnostic(
        &self,
        severity: Severity,
        position: Option<&Position>,
        message: impl Display,
    ) -> Diagnostic {
        let ctx = &*self.context;
        let location = position.map_or(Location::UNKNOWN, |position| {
            FileLineColLoc::new(ctx, &position.file, position.line, position.column).into()
        });
        let mut diagnostic = Diagnostic::new(ctx, severity, location, message);
        self.quote(&mut diagnostic);
        diagnostic
    }

    /// Adds the source lines, in time that does not depend on how far into the file they are.
    pub fn quote(&self, diagnostic: &mut Diagnostic) {
        let parts = diagnostic.iter().flat_map(|part| std::iter::once(part).chain(part.notes()));
        let positions = parts.filter_map(Diagnostic::position);
        let first =
            positions.filter(|at| at.file == self.name && at.line > 0).map(|at| at.line).min();
        if let Some(line) = first
            && let Some(&start) = self.line_starts().get(line as usize - 1)
        {
            diagnostic.quote(&self.name, &self.text[start..], line);
        }
    }
}

fn read_stdin() -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    Ok(text)
}
