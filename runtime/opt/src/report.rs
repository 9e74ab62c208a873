//! Where diagnostics go.

use std::fmt::Display;
use std::io::Write;

use opsmith::{Diagnostic, Severity};

use crate::expectations::{Expectations, Strictness};
use crate::input::Input;

/// Writes a line to standard error. If that is closed, there is nowhere left to say so.
pub(crate) fn say(message: impl Display) {
    _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Shows diagnostics, or compares them with the input's expectations.
pub(crate) struct Report<'a> {
    input: &'a Input,
    expectations: Option<Expectations<'a>>,
    failed: bool,
}

impl<'a> Report<'a> {
    pub fn new(input: &'a Input, strictness: Option<Strictness>) -> Self {
        let mut failed = false;
        let expectations =
            strictness.map(|strictness| Expectations::new(input, strictness, show(&mut failed)));
        Self { input, expectations, failed }
    }

    pub fn add(&mut self, mut diagnostic: Diagnostic) {
        match &mut self.expectations {
            Some(expectations) => expectations.check(&diagnostic, show(&mut self.failed)),
            None => {
                self.input.quote(&mut diagnostic);
                show(&mut self.failed)(diagnostic);
            }
        }
    }

    /// Whether the run succeeded.
    pub fn finish(mut self) -> bool {
        self.expectations.iter().flat_map(Expectations::unmet).for_each(show(&mut self.failed));
        !self.failed
    }
}

fn show(failed: &mut bool) -> impl FnMut(Diagnostic) {
    |diagnostic| {
        *failed |= diagnostic.severity() == Severity::Error;
        say(diagnostic);
    }
}
