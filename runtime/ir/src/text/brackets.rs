//! Finds the end of a `<...>` whose content is another dialect's.

use smallvec::SmallVec;

use super::lexer::{Token, TokenKind, lex};

/// Why a group has no end.
pub(super) enum Unclosed {
    String(Token),
    /// With the offset of the last string before the fault, or else of the group.
    Bracket(char, usize),
}

/// The offset past the `>` that closes the `<` at `start`. Between them, brackets must balance
/// and strings must be whole; anything else may stand there.
pub(super) fn angle_group_end(source: &[u8], start: usize) -> Result<usize, Unclosed> {
    let mut open = SmallVec::<[u8; 16]>::new();
    let (mut offset, mut last_token) = (start, start);
    loop {
        let byte = source.get(offset).copied().unwrap_or(0);
        offset += 1;
        match byte {
            b'<' | b'[' | b'(' | b'{' => open.push(byte),
            b'-' if source.get(offset) == Some(&b'>') => offset += 1,
            b'"' => {
                let string = lex(source, offset - 1);
                if string.kind == TokenKind::Error {
                    return Err(Unclosed::String(string));
                }
                (last_token, offset) = (string.start, string.end);
            }
            b'>' | b']' | b')' | b'}' | 0 => match (open.pop().unwrap_or(b'<'), byte) {
                (b'<', b'>') if open.is_empty() => return Ok(offset),
                (b'<', b'>') | (b'[', b']') | (b'(', b')') | (b'{', b'}') => {}
                (unclosed, _) => return Err(Unclosed::Bracket(unclosed.into(), last_token)),
            },
            _ => {}
        }
    }
}
