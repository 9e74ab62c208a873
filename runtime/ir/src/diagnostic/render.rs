//! Shows a diagnostic as MLIR's tools do.

use std::fmt;

use super::{Diagnostic, Position};

const TAB_STOP: usize = 8;

/// Has no newline at its end.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for diagnostic in self.iter() {
            let mut quoted = None;
            for part in
                std::iter::once(diagnostic).chain(&diagnostic.0.callers).chain(&diagnostic.0.notes)
            {
                f.write_str(std::mem::replace(&mut separator, "\n"))?;
                part.write_message(f)?;
                if let (Some(position), Some(line)) = (&part.0.position, &part.0.source_line)
                    && quoted.replace(position) != Some(position)
                {
                    write_quote(f, line, position.column as usize)?;
                }
            }
        }
        Ok(())
    }
}

impl Diagnostic {
    fn write_message(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (severity, message) = (self.0.severity, &self.0.message);
        match (&self.0.position, &self.0.location_text) {
            (Some(Position { file, line, column }), _) => {
                write!(f, "{file}:{line}:{column}: {severity}: {message}")
            }
            (None, Some(location)) => write!(f, "<unknown>:0: {severity}: {location}: {message}"),
            (None, None) => write!(f, "<unknown>:0: {severity}: {message}"),
        }
    }
}

/// Writes the line, and a caret under the byte at `column`.
fn write_quote(f: &mut fmt::Formatter<'_>, line: &[u8], column: usize) -> fmt::Result {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let indent = visible(&line[..column.saturating_sub(1).min(line.len())]).chars().count();
    write!(f, "\n{}\n{}^", visible(line), " ".repeat(indent))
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
