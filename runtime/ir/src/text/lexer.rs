//! Splits text into tokens.

use std::borrow::Cow;
use std::hint::select_unpredictable;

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

/// The bytes of a long string that are tested at a time.
const CHUNK: usize = 32;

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
///
/// What needs a call is left to other functions, so that this one saves no registers.
pub(super) fn lex(source: &[u8], offset: usize) -> Token {
    use TokenKind as Kind;
    let start = skip(source, offset, SPACE);
    let Some(&first) = source.get(start) else {
        return Token { kind: Kind::Eof, start: source.len(), end: source.len() };
    };
    let next = start + 1;
    let (kind, end) = match first {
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
        b'{' if matches!(source[next..], [b'-', b'#', ..]) => (Kind::MetadataBegin, start + 3),
        b'{' => (Kind::LBrace, next),
        b'}' => (Kind::RBrace, next),
        b'-' if source.get(next) == Some(&b'>') => (Kind::Arrow, start + 2),
        b'-' => (Kind::Minus, next),
        b'+' => (Kind::Plus, next),
        b'*' => (Kind::Star, next),
        b'?' => (Kind::Question, next),
        b'|' => (Kind::VerticalBar, next),
        b'0'..=b'9' => number(source, start),
        b'"' => return string(source, start, next, Kind::String),
        b'#' if matches!(source[next..], [b'-', b'}', ..]) => (Kind::MetadataEnd, start + 3),
        b'#' => suffixed(source, next, Kind::HashIdent),
        b'^' => suffixed(source, next, Kind::CaretIdent),
        b'!' => suffixed(source, next, Kind::BangIdent),
        b'@' if is(source, next, NAME_START) => (Kind::AtIdent, skip(source, next, NAME)),
        b'@' if source.get(next) == Some(&b'"') => {
            return string(source, start, next + 1, Kind::AtIdent);
        }
        b'.' if matches!(source[next..], [b'.', b'.', ..]) => (Kind::Ellipsis, start + 3),
        b'@' | b'.' => (Kind::Error, next),
        b'/' if source.get(next) == Some(&b'/') => return lex_after_comments(source, start),
        b'/' => (Kind::Slash, next),
        _ => (Kind::Error, start),
    };
    Token { kind, start, end }
}

#[inline(never)]
fn lex_after_comments(source: &[u8], mut offset: usize) -> Token {
    while source[offset..].starts_with(b"//") {
        let length = memchr::memchr2(b'\n', b'\r', &source[offset..]);
        offset = skip(source, length.map_or(source.len(), |length| offset + length), SPACE);
    }
    lex(source, offset)
}

#[inline(always)]
fn suffixed(source: &[u8], offset: usize, kind: TokenKind) -> (TokenKind, usize) {
    let end = skip(source, offset, if is(source, offset, DIGIT) { DIGIT } else { SUFFIX });
    if end == offset { (TokenKind::Error, offset - 1) } else { (kind, end) }
}

#[inline(always)]
fn number(source: &[u8], start: usize) -> (TokenKind, usize) {
    if matches!(source[start..], [b'0', b'x', ..]) && is(source, start + 2, HEX_DIGIT) {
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

/// The token at `start`, whose quoted content begins at `offset`.
#[inline(never)]
fn string(source: &[u8], start: usize, mut offset: usize, kind: TokenKind) -> Token {
    let mut next_skip = offset + CHUNK;
    loop {
        if offset >= next_skip {
            offset = skip_chunks(source, offset);
            next_skip = offset + CHUNK;
        }
        offset += match source[offset..] {
            [b'"', ..] => return Token { kind, start, end: offset + 1 },
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
            _ if is(source, offset, PLAIN) => {
                skip(&source[..source.len().min(next_skip)], offset, PLAIN) - offset
            }
            _ => return Token { kind: TokenKind::Error, start, end: offset },
        };
    }
}

/// Skips whole chunks of a string that hold only plain bytes and escapes in hex. Constants and
/// binaries are strings of megabytes. Neither test stops early, so both compile to vector
/// instructions.
#[inline(never)]
fn skip_chunks(source: &[u8], mut offset: usize) -> usize {
    let is_inside = |byte: u8| (byte >= b' ') & (byte != b'"');
    while let Some(text) = source[offset..].first_chunk::<{ CHUNK + 2 }>() {
        let is_plain = |at: usize| is_inside(text[at]) & (text[at] != b'\\');
        let is_escape =
            |at: usize| (text[at] == b'\\') & is_hex(text[at + 1]) & is_hex(text[at + 2]);
        if !(0..CHUNK).fold(true, |all, at| all & is_plain(at))
            && !(0..CHUNK).fold(true, |all, at| all & (is_plain(at) | is_escape(at)))
        {
            break;
        }
        offset += CHUNK;
    }
    offset
}

/// As [`u8::is_ascii_hexdigit`], without branches.
#[inline(always)]
pub(super) fn is_hex(byte: u8) -> bool {
    (byte.wrapping_sub(b'0') < 10) | ((byte | 0x20).wrapping_sub(b'a') < 6)
}

/// Why `token` is an error.
pub(super) fn fault(source: &[u8], token: Token) -> Cow<'static, str> {
    let rest = &source[token.start..];
    Cow::Borrowed(match *rest {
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
        [0xef, b'R', ..] if &source[..token.start] == b"ML" => {
            "unexpected character: this is MLIR bytecode, and only text can be read"
        }
        [0x1b, b'[', ..] => "unexpected character: the text holds a terminal's colour codes",
        // It may be invisible, or look like one that is allowed.
        [0x80..=0xff, ..] if let Some(character) = first_character(rest) => {
            return format!("unexpected character U+{:04X}", u32::from(character)).into();
        }
        _ => "unexpected character",
    })
}

fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(char::MAX_LEN_UTF8)].utf8_chunks().next()?.valid().chars().next()
}

/// The value of a hex digit. Any other byte gives some number.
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
            [first, escaped, ..] if (first == b'\\') & !is_hex(escaped) => match escaped {
                b'n' => (b'\n', 2),
                b't' => (b'\t', 2),
                _ => (escaped, 2),
            },
            // In binary data, no branch could predict which bytes are escaped.
            [first, high, low, ..] => {
                let escaped = hex_value(high) << 4 | hex_value(low);
                select_unpredictable(first == b'\\', (escaped, 3), (first, 1))
            }
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
