//! Splits text into tokens.

use std::borrow::Cow;

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// The end of the text.
    Eof,
    /// Text that is no token. An error that is raised here says why.
    Error,
    /// A name or a keyword: `foo.bar`, `i32`.
    BareIdent,
    /// `@foo` or `@"foo"`.
    AtIdent,
    /// `#foo` or `#0`.
    HashIdent,
    /// `%foo` or `%0`.
    PercentIdent,
    /// `^foo` or `^0`.
    CaretIdent,
    /// `!foo`.
    BangIdent,
    /// `42` or `0x2A`.
    Integer,
    /// `4.2e1`.
    Float,
    /// `"foo"`.
    String,
    /// `->`.
    Arrow,
    /// `:`.
    Colon,
    /// `,`.
    Comma,
    /// `...`.
    Ellipsis,
    /// `=`.
    Equal,
    /// `>`.
    Greater,
    /// `<`.
    Less,
    /// `{`.
    LBrace,
    /// `}`.
    RBrace,
    /// `(`.
    LParen,
    /// `)`.
    RParen,
    /// `[`.
    LSquare,
    /// `]`.
    RSquare,
    /// `-`.
    Minus,
    /// `+`.
    Plus,
    /// `?`.
    Question,
    /// `/`.
    Slash,
    /// `*`.
    Star,
    /// `|`.
    VerticalBar,
    /// `{-#`.
    MetadataBegin,
    /// `#-}`.
    MetadataEnd,
}

impl TokenKind {
    /// The text of punctuation. `None` for the kinds whose text varies.
    pub fn spelling(self) -> Option<&'static str> {
        Some(match self {
            Self::Arrow => "->",
            Self::Colon => ":",
            Self::Comma => ",",
            Self::Ellipsis => "...",
            Self::Equal => "=",
            Self::Greater => ">",
            Self::Less => "<",
            Self::LBrace => "{",
            Self::RBrace => "}",
            Self::LParen => "(",
            Self::RParen => ")",
            Self::LSquare => "[",
            Self::RSquare => "]",
            Self::Minus => "-",
            Self::Plus => "+",
            Self::Question => "?",
            Self::Slash => "/",
            Self::Star => "*",
            Self::VerticalBar => "|",
            Self::MetadataBegin => "{-#",
            Self::MetadataEnd => "#-}",
            _ => return None,
        })
    }
}

/// A token and the bytes that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// The offset of its first byte.
    pub start: usize,
    /// The offset past its last byte. For [`TokenKind::Error`], the offset of the fault.
    pub end: usize,
}

const SPACE: u8 = 1;
const DIGIT: u8 = 1 << 1;
const HEX_DIGIT: u8 = 1 << 2;
const NAME_START: u8 = 1 << 3;
const NAME: u8 = 1 << 4;
/// What may follow `%`, `^`, `#` or `!`.
const SUFFIX: u8 = 1 << 5;
/// What stands for itself in a string.
const PLAIN: u8 = 1 << 6;

const SHORT_STRING: usize = 64;

static CLASSES: [u8; 256] = {
    let mut classes = [PLAIN; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'\n' => SPACE,
            b'"' | b'\\' | 0x0b | 0x0c => 0,
            b' ' | b'\t' | b'\r' | 0 => PLAIN | SPACE,
            b'0'..=b'9' => PLAIN | SUFFIX | NAME | HEX_DIGIT | DIGIT,
            b'a'..=b'f' | b'A'..=b'F' => PLAIN | SUFFIX | NAME | NAME_START | HEX_DIGIT,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' => PLAIN | SUFFIX | NAME | NAME_START,
            b'$' | b'.' => PLAIN | SUFFIX | NAME,
            b'-' => PLAIN | SUFFIX,
            _ => PLAIN,
        };
        byte += 1;
    }
    classes
};

#[inline(always)]
fn is(source: &[u8], offset: usize, class: u8) -> bool {
    offset < source.len() && CLASSES[source[offset] as usize] & class != 0
}

#[inline(always)]
fn skip(source: &[u8], mut offset: usize, class: u8) -> usize {
    while is(source, offset, class) {
        offset += 1;
    }
    offset
}

/// Whether `text` would be read as one [`TokenKind::BareIdent`].
pub(super) fn is_bare_identifier(text: &[u8]) -> bool {
    is(text, 0, NAME_START) && skip(text, 0, NAME) == text.len()
}

/// The first token at or after `offset`.
pub(super) fn lex(source: &[u8], mut offset: usize) -> Token {
    use TokenKind as Kind;
    loop {
        let start = skip(source, offset, SPACE);
        if start >= source.len() {
            return Token { kind: Kind::Eof, start: source.len(), end: source.len() };
        }
        let next = start + 1;
        let (kind, end) = match source[start] {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Kind::BareIdent, skip(source, next, NAME)),
            b'%' => suffixed(source, next, Kind::PercentIdent),
            b':' => (Kind::Colon, next),
            b',' => (Kind::Comma, next),
            b'=' => (Kind::Equal, next),
            b'(' => (Kind::LParen, next),
            b')' => (Kind::RParen, next),
            b'<' => (Kind::Less, next),
            b'>' => (Kind::Greater, next),
            b'[' => (Kind::LSquare, next),
            b']' => (Kind::RSquare, next),
            b'{' if source[next..].starts_with(b"-#") => (Kind::MetadataBegin, start + 3),
            b'{' => (Kind::LBrace, next),
            b'}' => (Kind::RBrace, next),
            b'-' if source.get(next) == Some(&b'>') => (Kind::Arrow, start + 2),
            b'-' => (Kind::Minus, next),
            b'+' => (Kind::Plus, next),
            b'*' => (Kind::Star, next),
            b'?' => (Kind::Question, next),
            b'|' => (Kind::VerticalBar, next),
            b'0'..=b'9' => number(source, start),
            b'"' => string(source, next, Kind::String),
            b'#' if source[next..].starts_with(b"-}") => (Kind::MetadataEnd, start + 3),
            b'#' => suffixed(source, next, Kind::HashIdent),
            b'^' => suffixed(source, next, Kind::CaretIdent),
            b'!' => suffixed(source, next, Kind::BangIdent),
            b'@' if is(source, next, NAME_START) => (Kind::AtIdent, skip(source, next, NAME)),
            b'@' if source.get(next) == Some(&b'"') => string(source, next + 1, Kind::AtIdent),
            b'.' if source[next..].starts_with(b"..") => (Kind::Ellipsis, start + 3),
            b'@' | b'.' => (Kind::Error, next),
            b'/' if source.get(next) == Some(&b'/') => {
                offset = memchr::memchr2(b'\n', b'\r', &source[next..])
                    .map_or(source.len(), |length| next + length);
                continue;
            }
            b'/' => (Kind::Slash, next),
            _ => (Kind::Error, start),
        };
        return Token { kind, start, end };
    }
}

#[inline(always)]
fn suffixed(source: &[u8], offset: usize, kind: TokenKind) -> (TokenKind, usize) {
    let end = skip(source, offset, if is(source, offset, DIGIT) { DIGIT } else { SUFFIX });
    if end == offset { (TokenKind::Error, offset - 1) } else { (kind, end) }
}

#[inline(always)]
fn number(source: &[u8], start: usize) -> (TokenKind, usize) {
    if source[start..].starts_with(b"0x") && is(source, start + 2, HEX_DIGIT) {
        return (TokenKind::Integer, skip(source, start + 2, HEX_DIGIT));
    }
    let end = skip(source, start, DIGIT);
    if source.get(end) != Some(&b'.') {
        return (TokenKind::Integer, end);
    }
    let end = skip(source, end + 1, DIGIT);
    let exponent = match source[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => end + 1,
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end + 2,
        _ => end,
    };
    (TokenKind::Float, skip(source, exponent, DIGIT))
}

#[inline(always)]
fn string(source: &[u8], mut offset: usize, kind: TokenKind) -> (TokenKind, usize) {
    loop {
        let short_end = source.len().min(offset + SHORT_STRING);
        offset = skip(&source[..short_end], offset, PLAIN);
        if offset == short_end {
            offset = skip_long_string(source, offset);
        }
        offset += match source[offset..] {
            [b'"', ..] => return (kind, offset + 1),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
            _ => return (TokenKind::Error, offset),
        };
    }
}

/// As `skip` for `PLAIN`, many bytes at a time. Constants in hex are strings of megabytes.
#[inline(never)]
fn skip_long_string(source: &[u8], offset: usize) -> usize {
    let is_plain = |chunk: &&[u8; SHORT_STRING]| {
        chunk
            .iter()
            .fold(true, |all, &byte| all & (byte >= b' ') & (byte != b'"') & (byte != b'\\'))
    };
    let chunks = source[offset..].as_chunks().0.iter().take_while(is_plain).count();
    skip(source, offset + chunks * SHORT_STRING, PLAIN)
}

/// Why `token` is an error.
pub(super) fn fault(source: &[u8], token: Token) -> &'static str {
    match source[token.start..] {
        [b'"', ..] | [b'@', b'"', ..] if source.get(token.end) == Some(&b'\\') => {
            "unknown escape in string literal"
        }
        [b'"', ..] | [b'@', b'"', ..] => "expected '\"' in string literal",
        [b'@', ..] => "@ identifier expected to start with letter or '_'",
        [b'#', ..] => "invalid attribute name",
        [b'%', ..] => "invalid SSA name",
        [b'^', ..] => "invalid block name",
        [b'!', ..] => "invalid type identifier",
        [b'.', ..] => "expected three consecutive dots for an ellipsis",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            "unexpected character: the text is UTF-16, and must be UTF-8"
        }
        _ => "unexpected character",
    }
}

/// The value of a hex digit.
#[inline(always)]
pub(super) fn hex_value(digit: u8) -> u8 {
    (digit & 15) + 9 * (digit >> 6)
}

/// The bytes that a well-formed string literal, with its quotes, stands for.
#[inline]
pub(super) fn unescape(literal: &[u8]) -> Cow<'_, [u8]> {
    let mut rest = &literal[1..literal.len() - 1];
    if !rest.contains(&b'\\') {
        return rest.into();
    }
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, length) = match *rest {
            [] => return bytes.into(),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', high, low, ..] => (hex_value(high) << 4 | hex_value(low), 3),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
