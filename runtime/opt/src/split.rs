//! `--split-input-file`.

use opsmith::Diagnostic;

use crate::input::Input;

/// A part of the input that is processed by itself.
pub(crate) struct Piece<'a> {
    pub text: &'a [u8],
    /// Where it starts in the file.
    pub line: u32,
    pub column: u32,
}

/// Cuts the input at each `marker`, wherever in a line it stands. Warns of what almost is one.
pub(crate) fn split<'a>(
    input: &'a Input,
    marker: Option<&str>,
    mut warn: impl FnMut(Diagnostic),
) -> Vec<Piece<'a>> {
    let piece = |start: usize, end: usize| {
        let (line, column) = if start == 0 { (1, 1) } else { input.line_and_column(start) };
        Piece { text: &input.text[start..end], line, column }
    };
    let mut pieces = Vec::new();
    let mut start = 0;
    if let Some(marker) = marker.map(str::as_bytes) {
        // mlir-opt's rule: the marker less two characters, or followed by `0`, is a near miss.
        let stem = if marker.len() > 2 { &marker[..marker.len() - 2] } else { marker };
        for found in memchr::memmem::find_iter(&input.text, stem) {
            if found < start {
                continue;
            }
            let after = input.text[found..].strip_prefix(marker);
            if after.is_some_and(|after| !after.starts_with(b"0")) {
                pieces.push(piece(start, found));
                start = found + marker.len();
            } else {
                let (line, column) = input.line_and_column(found + stem.len());
                warn(input.warning(line, column, "near miss with file split marker"));
            }
        }
    }
    pieces.push(piece(start, input.text.len()));
    pieces
}
