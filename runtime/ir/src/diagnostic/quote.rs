//! The line of source that a diagnostic shows.

use std::fmt;

use super::{Content, Diagnostic};

const TAB_STOP: usize = 8;

/// Of a longer line only a part is kept, so that many errors on one line take linear room.
const LONGEST_LINE: usize = 2048;
/// The bytes of such a line that are kept on each side of the caret.
const MARGIN: usize = 200;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Quote {
    text: Vec<u8>,
    /// The offset in `text` that is pointed at.
    caret: usize,
}

impl Quote {
    fn new(line: &[u8], column: u32) -> Self {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let caret = (column as usize).saturating_sub(1).min(line.len());
        if line.len() <= LONGEST_LINE {
            return Self { text: line.to_vec(), caret };
        }
        let (start, end) = (caret.saturating_sub(MARGIN), line.len().min(caret + MARGIN));
        let dots = |is_cut: bool| if is_cut { &b"..."[..] } else { b"" };
        let (before, after) = (dots(start > 0), dots(end < line.len()));
        Self {
            text: [before, &line[start..end], after].concat(),
            caret: before.len() + caret - start,
        }
    }
}

/// Shows the line, and the caret under it.
impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = visible(&self.text[..self.caret]).chars().count();
        write!(f, "{}\n{}^", visible(&self.text), " ".repeat(indent))
    }
}

/// The text with tabs as spaces, and without characters that would act on a terminal.
fn visible(text: &[u8]) -> String {
    let (mut shown, mut width) = (String::with_capacity(text.len()), 0);
    for character in String::from_utf8_lossy(text).chars() {
        let (character, count) = match character {
            '\t' => (' ', TAB_STOP - width % TAB_STOP),
            _ if character.is_control() => (char::REPLACEMENT_CHARACTER, 1),
            _ => (character, 1),
        };
        shown.extend(std::iter::repeat_n(character, count));
        width += count;
    }
    shown
}

impl Diagnostic {
    /// Quotes the line that the diagnostic and each note point to, if it is in `file`, whose
    /// content is `text`.
    #[must_use]
    pub fn with_source(mut self, file: &str, text: &[u8]) -> Self {
        self.quote(file, text, 1);
        self
    }

    /// As [`Self::with_source`], for a `text` that starts at `first_line` of the file.
    pub fn quote(&mut self, file: &str, text: &[u8], first_line: u32) {
        let mut wanted = Vec::new();
        self.collect_unquoted(file, &mut wanted);
        wanted.sort_by_key(|&(line, ..)| line);
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let mut lines = (first_line..u32::MAX).zip(text.split(|&byte| byte == b'\n')).peekable();
        for (line, column, quote) in wanted {
            while lines.next_if(|&(number, _)| number < line).is_some() {}
            let found = lines.peek().filter(|&&(number, _)| number == line);
            *quote = found.map(|(_, text)| Quote::new(text, column));
        }
    }

    fn collect_unquoted<'a>(
        &'a mut self,
        file: &str,
        wanted: &mut Vec<(u32, u32, &'a mut Option<Quote>)>,
    ) {
        let Content { position, quote, callers, notes, others, .. } = &mut *self.0;
        if let Some(at) = position.as_ref().filter(|at| at.file == file && quote.is_none()) {
            wanted.push((at.line, at.column, quote));
        }
        for part in callers.iter_mut().chain(notes).chain(others) {
            part.collect_unquoted(file, wanted);
        }
    }

    pub(crate) fn with_source_line(mut self, line: Option<&[u8]>) -> Self {
        self.0.quote = line.zip(self.position()).map(|(line, at)| Quote::new(line, at.column));
        self
    }
}
