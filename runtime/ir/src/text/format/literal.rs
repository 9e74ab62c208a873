//! Literals, and the lookahead over them that picks a branch of an optional group.

use opsmith_schema::format::{Literal, Syntax};

use super::value;
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::DialectPart;
use crate::text::{Parser, Printer, TokenKind};

/// No two kinds of token share a spelling, so the text alone decides.
#[inline]
pub(super) fn at(parser: &Parser, literal: &Literal) -> bool {
    match (parser.spelling(), literal.text.as_bytes()) {
        ([found], [wanted]) => found == wanted,
        (found, wanted) => found == wanted,
    }
}

#[inline]
pub(super) fn eat(parser: &mut Parser, literal: &Literal) -> bool {
    let found = at(parser, literal);
    if found {
        parser.bump();
    }
    found
}

#[inline]
pub(super) fn expect(parser: &mut Parser, literal: &Literal) -> Result<()> {
    if eat(parser, literal) { Ok(()) } else { Err(missing(parser, &literal.text)) }
}

#[cold]
fn missing(parser: &Parser, text: &str) -> Diagnostic {
    let message = format!("expected '{text}'");
    let is_keyword = text.starts_with(|first: char| first == '_' || first.is_ascii_alphabetic());
    if is_keyword { parser.error(message) } else { parser.wrong_token(message) }
}

#[inline]
pub(super) fn is_first_on_line(parser: &Parser) -> bool {
    parser
        .source()
        .get(parser.previous_end()..parser.offset())
        .is_some_and(|gap| gap != b" " && gap.contains(&b'\n'))
}

#[inline]
pub(super) fn space(printer: &mut Printer, spaced: bool) {
    if spaced {
        printer.byte(b' ');
    }
}

#[inline]
pub(super) fn print(printer: &mut Printer, literal: &Literal) {
    space(printer, literal.spaced);
    match *literal.text.as_bytes() {
        [byte] => printer.byte(byte),
        _ => printer.str(&literal.text),
    }
}

/// What an element starts with.
pub(super) enum Probe<'f> {
    Literal(&'f Literal),
    Token(TokenKind),
    Type,
    Value(&'f Syntax),
}

/// Whether the text goes on as `probes` say, of which all but the last are literals. Reads nothing.
pub(super) fn lies_ahead<'f>(
    parser: &mut Parser,
    part: &DialectPart,
    mut probes: impl Iterator<Item = Probe<'f>>,
) -> bool {
    let start = parser.previous_end();
    let found = probes.all(|probe| match probe {
        Probe::Literal(literal) => eat(parser, literal),
        Probe::Token(kind) => parser.at(kind),
        Probe::Type => parser.has_type(),
        Probe::Value(syntax) => value::starts(parser, part, syntax) != Some(false),
    });
    parser.reset(start);
    found
}
