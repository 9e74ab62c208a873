//! The parser's errors, and where MLIR puts them.

use std::fmt::Display;

use super::Parser;
use crate::attributes::Location;
use crate::context::InvalidValue;
use crate::diagnostic::{Diagnostic, Result};
use crate::text::lexer::{TokenKind, fault};

impl Parser<'_> {
    /// The location of an offset. It is cheapest near the one asked for last.
    #[inline]
    pub fn location_at(&self, offset: usize) -> Location {
        let (line, column) = self.lines.line_and_column(self.source, offset);
        self.file.at(self.ctx, line, column)
    }

    /// An error at the current token.
    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.offset(), message)
    }

    /// An error at `offset`. In the custom form of an op, it names the op.
    #[cold]
    pub fn error_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        match self.custom_op {
            Some(op) => {
                self.fail_at(offset, format_args!("custom op '{}' {message}", op.as_str(self.ctx)))
            }
            None => self.fail_at(offset, message),
        }
    }

    /// An error for a token that is missing. It points just past the text before, where the token
    /// should have been, rather than at whatever comes next.
    #[cold]
    pub fn wrong_token(&self, message: impl Display) -> Diagnostic {
        let here = self.error_offset();
        let mut before = &self.source[..here];
        loop {
            before = match before {
                [] => return self.fail_at(here, message),
                [rest @ .., b' ' | b'\t'] => rest,
                [rest @ .., b'\n' | b'\r'] => {
                    let line = memchr::memrchr2(b'\n', b'\r', rest).unwrap_or(0);
                    memchr::memmem::find(&rest[line..], b"//")
                        .map_or(rest, |comment| &rest[..line + comment])
                }
                _ => return self.fail_at(before.len(), message),
            };
        }
    }

    /// An error at the current token that names no op.
    #[cold]
    pub(crate) fn fail(&self, message: impl Display) -> Diagnostic {
        self.fail_at(self.error_offset(), message)
    }

    /// An error at `offset` that names no op.
    #[cold]
    pub(crate) fn fail_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        self.diagnose(offset, &message)
    }

    #[inline(never)]
    fn diagnose(&self, offset: usize, message: &dyn Display) -> Diagnostic {
        // Text that is no token is the cause of whatever went wrong on reaching it.
        let error = match self.token.kind {
            TokenKind::Error => Diagnostic::error(
                self.ctx,
                self.location_at(self.token.end),
                fault(self.source, self.token),
            ),
            _ => Diagnostic::error(self.ctx, self.location_at(offset), message),
        };
        error.with_source_line(self.lines.current(self.source))
    }

    /// Places the refusal of a checked constructor.
    pub(super) fn checked<T>(&self, offset: usize, result: Result<T, InvalidValue>) -> Result<T> {
        result.map_err(|invalid| self.fail_at(offset, invalid))
    }

    fn error_offset(&self) -> usize {
        self.offset().saturating_sub(self.at(TokenKind::Eof).into())
    }
}
