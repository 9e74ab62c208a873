//! C++ text to tokens.

use nom::bytes::complete::{tag, take_until, take_while, take_while1};
use nom::character::complete::{digit0, digit1, hex_digit1, one_of};
use nom::combinator::{opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

#[derive(Clone, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Placeholder(&'a str),
    Int(i128),
    Float(f64),
    String(String),
    Punct(&'static str),
}

/// `>>` is missing because it may close two template argument lists.
const PUNCTUATION: [&str; 36] = [
    "(", ")", ".", ",", "::", "==", "!=", "<=", ">=", "<<", "&&", "||", "->", "++", "--", "<", ">",
    "[", "]", "{", "}", ";", ":", "?", "!", "~", "+", "-", "*", "/", "%", "&", "|", "^", "=", "#",
];

/// The tokens of `text`, as far as it is C++ that this grammar knows.
pub(super) struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// Whether the text ended, and not just the part that could be read.
    pub fn is_finished(&self) -> bool {
        self.rest.is_empty()
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.rest = skip_trivia(self.rest);
        // Choosing by the first byte spares an unoptimised build the cost of `alt`.
        let (rest, token) = match self.rest.as_bytes() {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                word(self.rest, 0).map(|(rest, word)| (rest, Token::Word(word)))
            }
            [b'$', ..] => word(self.rest, 1).map(|(rest, word)| (rest, Token::Placeholder(word))),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(self.rest),
            [b'"', ..] => string(&self.rest[1..]),
            [] => None,
            _ => punctuation(self.rest),
        }?;
        self.rest = rest;
        Some(token)
    }
}

fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        let comment: IResult<&str, &str> = match text.as_bytes() {
            [b'/', b'/', ..] => take_while(|c| c != '\n').parse(text),
            [b'/', b'*', ..] => delimited(tag("/*"), take_until("*/"), tag("*/")).parse(text),
            _ => return text,
        };
        let Ok((rest, _)) = comment else { return text };
        text = rest;
    }
}

fn word(text: &str, start: usize) -> Option<(&str, &str)> {
    let bytes = text.as_bytes();
    let mut end = start;
    while end < bytes.len() && matches!(bytes[end], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
    {
        end += 1;
    }
    (end > start).then(|| (&text[end..], &text[..end]))
}

fn punctuation(text: &str) -> Option<(&str, Token<'_>)> {
    let bytes = text.as_bytes();
    let mut index = 0;
    while let Some(&mark) = PUNCTUATION.get(index) {
        match (mark.as_bytes(), bytes) {
            ([a], [x, ..]) if a == x => return Some((&text[1..], Token::Punct(mark))),
            ([a, b], [x, y, ..]) if a == x && b == y => {
                return Some((&text[2..], Token::Punct(mark)));
            }
            _ => index += 1,
        }
    }
    None
}

fn number(text: &str) -> Option<(&str, Token<'_>)> {
    let (radix, digits): (u32, IResult<&str, &str>) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, hex_digit1(&text[2..])),
        [b'0', b'b' | b'B', ..] => (2, take_while1(|c| c == '0' || c == '1').parse(&text[2..])),
        [b'0', b'0'..=b'9', ..] => (8, digit0(text)),
        _ => (10, digit0(text)),
    };
    let (rest, digits) = digits.ok()?;
    if matches!(radix, 8 | 10) && matches!(rest.as_bytes(), [b'.' | b'e' | b'E', ..]) {
        return float(text);
    }
    let value = u64::from_str_radix(digits, radix).ok()?;
    Some((rest.trim_start_matches(['u', 'U', 'l', 'L']), Token::Int(value.into())))
}

fn float(text: &str) -> Option<(&str, Token<'_>)> {
    let exponent = (one_of("eE"), opt(one_of("+-")), digit1);
    let parsed: IResult<&str, &str> =
        recognize((digit0, opt(preceded(tag("."), digit0)), opt(exponent))).parse(text);
    let (rest, digits) = parsed.ok()?;
    match rest.strip_prefix(['f', 'F']) {
        Some(rest) => Some((rest, Token::Float(digits.parse::<f32>().ok()?.into()))),
        None => Some((rest, Token::Float(digits.parse().ok()?))),
    }
}

/// The rest of a string literal, after its opening quote.
fn string(text: &str) -> Option<(&str, Token<'_>)> {
    let mut value = String::new();
    let mut chars = text.chars();
    loop {
        value.push(match chars.next()? {
            '"' => return Some((chars.as_str(), Token::String(value))),
            '\\' => match chars.next()? {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                plain @ ('\\' | '"' | '\'') => plain,
                _ => return None,
            },
            plain => plain,
        });
    }
}

/// A bracket that has no partner, which no C++ compiler would accept either.
pub(in crate::predicate) fn unbalanced_bracket(text: &str) -> Option<&'static str> {
    let mut tokens = Tokens::new(text);
    let mut open = Vec::new();
    for token in tokens.by_ref() {
        match token {
            Token::Punct(mark @ ("(" | "[" | "{")) => open.push(mark),
            Token::Punct(mark @ (")" | "]" | "}")) => match (open.pop(), mark) {
                (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => {}
                _ => return Some(mark),
            },
            _ => {}
        }
    }
    open.pop().filter(|_| tokens.is_finished())
}
