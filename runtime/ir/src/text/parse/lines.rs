//! Turns offsets into lines and columns.

use std::cell::Cell;

/// Over this many bytes, counting newlines is quicker than going from each to the next.
const FAR: usize = 1024;

/// Remembers its last answer, so that the next costs only the distance between the two.
#[derive(Clone)]
pub(super) struct Lines {
    first_column: u32,
    line: Cell<u32>,
    line_start: Cell<usize>,
    /// The offset of the line's newline or of the end of the text. `None` before the first use.
    line_end: Cell<Option<usize>>,
}

impl Lines {
    pub fn new(line: u32, first_column: u32) -> Self {
        Self { first_column, line: line.into(), line_start: 0.into(), line_end: None.into() }
    }

    #[inline]
    pub fn line_and_column(&self, source: &[u8], offset: usize) -> (u32, u32) {
        let offset = offset.min(source.len());
        let end_from = |start: usize| {
            memchr::memchr(b'\n', &source[start..]).map_or(source.len(), |length| start + length)
        };
        let (mut line, mut start) = (self.line.get(), self.line_start.get());
        let mut end = self.line_end.get().unwrap_or_else(|| end_from(0));
        if offset > end + FAR {
            let skipped = &source[end..offset];
            line = line.wrapping_add(memchr::memchr_iter(b'\n', skipped).count() as u32);
            start = end + memchr::memrchr(b'\n', skipped).unwrap_or_default() + 1;
            end = end_from(offset);
        }
        while offset > end {
            (line, start) = (line.wrapping_add(1), end + 1);
            end = end_from(start);
        }
        while offset < start {
            (line, end) = (line.wrapping_sub(1), start - 1);
            start = memchr::memrchr(b'\n', &source[..end]).map_or(0, |newline| newline + 1);
        }
        self.line.set(line);
        self.line_start.set(start);
        self.line_end.set(Some(end));
        let first_column = if start == 0 { self.first_column } else { 1 };
        (line, u32::try_from(offset - start).unwrap_or(u32::MAX).saturating_add(first_column))
    }

    /// The line of the last answer, unless the source has only its end.
    pub fn current<'a>(&self, source: &'a [u8]) -> Option<&'a [u8]> {
        let start = self.line_start.get();
        (start > 0 || self.first_column == 1).then_some(&source[start..self.line_end.get()?])
    }
}
