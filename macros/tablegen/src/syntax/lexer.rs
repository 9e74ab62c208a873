//! Splits one file into tokens.
//!
//! Names, blanks, comments and strings are most of the bytes, and are scanned with plain loops or
//! `memchr`: unoptimised, a combinator costs several calls for each byte.

use bumpalo::Bump;
use memchr::{memchr, memchr2, memchr3};
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag};
use nom::character::complete::{digit1, hex_digit1, one_of};
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::files::File;
use super::token::{KEYWORDS, Payload, Tag, Text, Token};
use crate::data::operator::Operator;
use crate::data::symbol::Symbols;
use crate::data::term::Origin;
use crate::{Diagnostic, Span};

macro_rules! name_start {
    () => { b'a'..=b'z' | b'A'..=b'Z' | b'_' };
}

/// A position in one file.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    bytes: &'a [u8],
    /// The offset of the file in the sources.
    base: u32,
    pub at: usize,
    /// Whether only blanks and comments precede `at` in its line.
    pub at_line_start: bool,
    may_be_damaged: bool,
}

type Lexed<'a> = Result<(Tag, Payload<'a>), Box<Diagnostic>>;

impl<'a> Lexer<'a> {
    pub fn new(File { text, span, may_be_damaged }: File<'a>) -> Self {
        Lexer {
            text,
            bytes: text.as_bytes(),
            base: span.start,
            at: 0,
            at_line_start: true,
            may_be_damaged,
        }
    }

    /// The offset of the position in the sources.
    pub fn offset(&self) -> u32 {
        self.base + self.at as u32
    }

    /// The text from the position on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// From `start` to the position.
    #[inline(always)]
    pub fn span_from(&self, start: usize) -> Span {
        Span { start: self.base + start as u32, end: self.base + self.at as u32 }
    }

    /// The byte `ahead` bytes on, or zero past the end.
    #[inline(always)]
    pub fn peek(&self, ahead: usize) -> u8 {
        if self.at + ahead < self.bytes.len() { self.bytes[self.at + ahead] } else { 0 }
    }

    #[inline(always)]
    pub fn is_at_end(&self) -> bool {
        self.at >= self.bytes.len()
    }

    fn error(&self, start: usize, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic::error(self.span_from(start), message))
    }

    /// Refuses a token, from `start` on, that lost bytes when its file was read.
    fn check_encoding(&self, start: usize) -> Result<(), Box<Diagnostic>> {
        if self.may_be_damaged && self.text[start..self.at].contains(char::REPLACEMENT_CHARACTER) {
            let error = self.error(start, "this text is not valid UTF-8");
            return Err(Box::new(error.with_help("save the file as UTF-8")));
        }
        Ok(())
    }

    /// Moves to the next line break, or to the end.
    pub fn skip_line(&mut self) {
        self.skip(memchr(b'\n', &self.bytes[self.at..]));
    }

    /// Moves on by `distance`, or with none to the end.
    #[inline(always)]
    fn skip(&mut self, distance: Option<usize>) {
        self.at = match distance {
            Some(distance) => self.at + distance,
            None => self.bytes.len(),
        };
    }

    /// Skips blanks and comments. Reports a `/*` that is never closed, and gives its place.
    pub fn skip_blanks(&mut self, errors: &mut Vec<Diagnostic>) -> Option<Span> {
        let bytes = self.bytes;
        let length = bytes.len();
        while self.at < length {
            match bytes[self.at] {
                b' ' | b'\t' | 0 => self.at += 1,
                b'\n' => {
                    self.at += 1;
                    self.at_line_start = true;
                }
                b'/' if self.peek(1) == b'/' => self.skip_line(),
                b'/' if self.peek(1) == b'*' => {
                    let opening = Span { start: self.offset(), end: self.offset() + 2 };
                    if !self.skip_block_comment() {
                        errors.push(Diagnostic::error(opening, "this comment is never closed"));
                        return Some(opening);
                    }
                }
                _ => break,
            }
        }
        None
    }

    fn skip_block_comment(&mut self) -> bool {
        let mut depth = 0;
        while !self.is_at_end() {
            match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => depth += 1,
                (b'*', b'/') => depth -= 1,
                _ => {
                    self.at += 1;
                    self.skip(memchr2(b'/', b'*', &self.bytes[self.at..]));
                    continue;
                }
            }
            self.at += 2;
            if depth == 0 {
                return true;
            }
        }
        false
    }

    /// Reads the token at the position, which is not a blank or the end.
    #[inline(always)]
    pub fn token(
        &mut self,
        arena: &'a Bump,
        symbols: &mut Symbols<'a>,
        errors: &mut Vec<Diagnostic>,
    ) -> Token<'a> {
        let start = self.at;
        self.at_line_start = false;
        let lexed = match self.bytes[start] {
            name_start!() => Ok(self.name(symbols)),
            b'0'..=b'9' if self.digits_start_a_name() => Ok(self.name(symbols)),
            b'0'..=b'9' => self.number(arena),
            b'-' | b'+' if self.peek(1).is_ascii_digit() => self.number(arena),
            b'"' => self.string(arena),
            b'[' if self.peek(1) == b'{' => self.code(arena),
            b'$' => self.dag_name(symbols),
            b'!' => self.operator(),
            byte => self.punctuation(byte),
        };
        let span = self.span_from(start);
        match lexed {
            Ok((tag, payload)) => Token { tag, span, payload },
            Err(error) => {
                errors.push(*error);
                Token { tag: Tag::Invalid, span, payload: Payload::None }
            }
        }
    }

    fn punctuation(&mut self, byte: u8) -> Lexed<'a> {
        let tag = match byte {
            b',' => Tag::Comma,
            b';' => Tag::Semicolon,
            b'=' => Tag::Equal,
            b'<' => Tag::Less,
            b'>' => Tag::Greater,
            b':' => Tag::Colon,
            b'(' => Tag::OpenParen,
            b')' => Tag::CloseParen,
            b'[' => Tag::OpenSquare,
            b']' => Tag::CloseSquare,
            b'{' => Tag::OpenBrace,
            b'}' => Tag::CloseBrace,
            b'#' => Tag::Paste,
            b'?' => Tag::Question,
            b'-' => Tag::Minus,
            b'+' => Tag::Plus,
            b'.' if self.peek(1) == b'.' && self.peek(2) == b'.' => {
                self.at += 2;
                Tag::Ellipsis
            }
            b'.' => Tag::Dot,
            _ => return self.stray_character(),
        };
        self.at += 1;
        Ok((tag, Payload::None))
    }

    #[cold]
    fn stray_character(&mut self) -> Lexed<'a> {
        let start = self.at;
        self.at = self.text.ceil_char_boundary(start + 1);
        self.check_encoding(start)?;
        let character = &self.text[start..self.at];
        let shown =
            if character == "'" { "'".to_owned() } else { character.escape_debug().collect() };
        let mut error = self.error(start, format!("unexpected character `{shown}`"));
        error.help = match character {
            "'" | "‘" | "’" | "“" | "”" | "„" => {
                Some("a string stands between plain `\"`".to_owned())
            }
            _ if character.trim().is_empty() => {
                Some("it only looks like a space; replace it by one".to_owned())
            }
            _ => None,
        };
        Err(error)
    }

    fn word(&mut self) -> &'a str {
        let (bytes, start) = (self.bytes, self.at);
        let (length, mut at) = (bytes.len(), start);
        while at < length && matches!(bytes[at], name_start!() | b'0'..=b'9') {
            at += 1;
        }
        self.at = at;
        &self.text[start..at]
    }

    fn name(&mut self, symbols: &mut Symbols<'a>) -> (Tag, Payload<'a>) {
        let symbol = symbols.intern(self.word());
        let position = symbol.id as usize - 1;
        let tag = if position < KEYWORDS.len() { KEYWORDS[position].1 } else { Tag::Name };
        (tag, Payload::Symbol(symbol))
    }

    fn dag_name(&mut self, symbols: &mut Symbols<'a>) -> Lexed<'a> {
        let start = self.at;
        self.at += 1;
        let is_name = matches!(self.peek(0), name_start!());
        let name = self.word();
        if !is_name {
            return Err(self.error(start, "a name after `$` starts with a letter or `_`"));
        }
        Ok((Tag::DagName, Payload::Symbol(symbols.intern(name))))
    }

    fn operator(&mut self) -> Lexed<'a> {
        let start = self.at;
        self.at += 1;
        let name = self.word();
        match Operator::from_name(name) {
            Some(operator) => Ok((Tag::Operator, Payload::Operator(operator))),
            None => {
                let names: Vec<_> = Operator::NAMES.iter().map(|name| format!("!{name}")).collect();
                let error = self.error(start, format!("unknown operator `!{name}`"));
                Err(Box::new(
                    error.with_suggestion(&format!("!{name}"), names.iter().map(String::as_str)),
                ))
            }
        }
    }

    /// A name may start with digits, as in `8bit`, unless it reads as `0x1f` or `0b10`.
    fn digits_start_a_name(&self) -> bool {
        let mut digits = 1;
        while self.peek(digits).is_ascii_digit() {
            digits += 1;
        }
        match (self.peek(0), digits, self.peek(digits), self.peek(digits + 1)) {
            (b'0', 1, b'x', next) => !next.is_ascii_hexdigit(),
            (b'0', 1, b'b', next) => !matches!(next, b'0' | b'1'),
            (_, _, following, _) => matches!(following, name_start!()),
        }
    }

    fn number(&mut self, arena: &'a Bump) -> Lexed<'a> {
        let start = self.at;
        let (rest, (radix, digits)) = radix_and_digits(self.rest()).expect("a digit is ahead");
        self.at = self.text.len() - rest.len();
        if radix == 2 {
            return Ok((Tag::Binary, plain_text(arena, digits)));
        }
        // Numbers up to 2^64 - 1 are taken for their bits.
        let value = match digits.starts_with('-') {
            true => digits.parse::<i64>(),
            false => u64::from_str_radix(digits, radix).map(u64::cast_signed),
        };
        match value {
            Ok(value) => Ok((Tag::Number, Payload::Number(value))),
            Err(_) => Err(self.error(start, "this number does not fit in 64 bits")),
        }
    }

    fn string(&mut self, arena: &'a Bump) -> Lexed<'a> {
        let (start, mut has_escapes) = (self.at, false);
        self.at += 1;
        loop {
            self.skip(memchr3(b'"', b'\\', b'\n', &self.bytes[self.at..]));
            if self.peek(0) != b'\\' {
                break;
            }
            has_escapes = true;
            self.at += if matches!(self.peek(1), b'"' | b'\\') { 2 } else { 1 };
        }
        if self.peek(0) != b'"' {
            let error = self.error(start, "this string is not closed on its line");
            return Err(Box::new(
                error.with_help("text of several lines goes between `[{` and `}]`"),
            ));
        }
        self.at += 1;
        self.check_encoding(start)?;
        let written = &self.text[start + 1..self.at - 1];
        if !has_escapes {
            return Ok((Tag::Quoted, plain_text(arena, written)));
        }
        let text = arena.alloc_str(&unescape(written, self.base + start as u32 + 1)?);
        let origin = arena.alloc(Origin::Escaped(written));
        Ok((Tag::Quoted, Payload::Text(arena.alloc(Text { text, origin }))))
    }

    fn code(&mut self, arena: &'a Bump) -> Lexed<'a> {
        let start = self.at;
        self.at += 2;
        while !(self.peek(0) == b'}' && self.peek(1) == b']') {
            if self.is_at_end() {
                return Err(self.error(start, "this `[{` has no `}]`"));
            }
            self.at += 1;
            self.skip(memchr(b'}', &self.bytes[self.at..]));
        }
        self.at += 2;
        self.check_encoding(start)?;
        Ok((Tag::CodeBlock, plain_text(arena, &self.text[start + 2..self.at - 2])))
    }
}

fn plain_text<'a>(arena: &'a Bump, text: &'a str) -> Payload<'a> {
    Payload::Text(arena.alloc(Text { text, origin: &Origin::Plain }))
}

fn radix_and_digits(input: &str) -> IResult<&str, (u32, &str)> {
    let hexadecimal = preceded(tag("0x"), hex_digit1).map(|digits| (16, digits));
    let binary = preceded(tag("0b"), is_a("01")).map(|digits| (2, digits));
    let mut decimal = recognize((opt(one_of("+-")), digit1)).map(|digits| (10, digits));
    match input.as_bytes() {
        [b'0', b'x' | b'b', ..] => alt((hexadecimal, binary)).parse(input),
        _ => decimal.parse(input),
    }
}

/// `offset` is where `written` starts in the sources.
fn unescape(written: &str, offset: u32) -> Result<String, Box<Diagnostic>> {
    let mut text = String::with_capacity(written.len());
    let mut rest = written;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        text += plain;
        text.push(match escaped.chars().next() {
            Some('n') => '\n',
            Some('t') => '\t',
            Some(same @ ('\\' | '\'' | '"')) => same,
            _ => {
                let start = offset + (written.len() - escaped.len()) as u32 - 1;
                let error =
                    Diagnostic::error(Span { start, end: start + 2 }, "unknown escape in a string");
                return Err(Box::new(error.with_help(r#"the escapes are \\, \', \", \t and \n"#)));
            }
        });
        rest = &escaped[1..];
    }
    Ok(text + rest)
}
