//! Maps the characters of a string back to the source.

use std::ops::Range;

use crate::Span;
use crate::data::term::{Kind, Origin, Term};

/// Where the characters of a string were written. It sees through escapes, `#` and `!strconcat`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextOrigin {
    whole: Span,
    runs: Vec<Run>,
}

/// A part of the string, up to the next run.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    offset: usize,
    span: Span,
    /// Whether each byte of the part is a byte of `span`.
    is_verbatim: bool,
}

impl TextOrigin {
    pub(super) fn of(string: Term<'_>) -> Self {
        let mut runs = Vec::new();
        let mut offset = 0;
        let mut pending = vec![string];
        while let Some(part) = pending.pop() {
            let Kind::String { text, is_code, origin } = part.kind else { continue };
            match origin {
                Some(Origin::Joined(parts)) => {
                    pending.extend(parts.iter().rev());
                    continue;
                }
                Some(Origin::Plain) => {
                    let quote = if is_code { "[{".len() } else { 1 };
                    let span = part.span.part(quote..quote + text.len());
                    runs.push(Run { offset, span, is_verbatim: true });
                }
                Some(Origin::Escaped(written)) => {
                    push_escaped(&mut runs, offset, part.span, written)
                }
                None => runs.push(Run { offset, span: part.span, is_verbatim: false }),
            }
            offset += text.len();
        }
        TextOrigin { whole: string.span, runs }
    }

    /// The expression that gave the whole string.
    pub fn span(&self) -> Span {
        self.whole
    }

    /// Where the bytes `range` of the string were written. For text that an operator computed,
    /// it is that operator.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let following = self.runs.partition_point(|run| run.offset <= range.start);
        let Some(run) = self.runs[..following].last() else { return self.whole };
        if !run.is_verbatim {
            return run.span;
        }
        let place = |offset: usize| {
            (run.span.start as usize + offset - run.offset).min(run.span.end as usize) as u32
        };
        Span { start: place(range.start), end: place(range.end.max(range.start)) }
    }
}

/// Adds the runs of the string at `span`, which has `written` between its quotes.
fn push_escaped(runs: &mut Vec<Run>, mut offset: usize, span: Span, written: &str) {
    let (mut rest, mut start) = (written, span.start + 1);
    loop {
        let escape = rest.find('\\');
        // The backslash stands for the character that it and the next one make.
        let length = escape.map_or(rest.len(), |at| at + 1);
        runs.push(Run {
            offset,
            span: Span { start, end: start + length as u32 },
            is_verbatim: true,
        });
        if escape.is_none() {
            return;
        }
        offset += length;
        start += length as u32 + 1;
        rest = &rest[length + 1..];
    }
}
