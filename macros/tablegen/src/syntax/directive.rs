//! The syntax of `#define`, `#ifdef` and their kin.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{multispace1, satisfy, space0};
use nom::combinator::{eof, opt, peek, recognize, value};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::lexer::Lexer;

#[derive(Clone, Copy)]
pub(super) enum Directive {
    Define,
    IfDefined(bool),
    Else,
    EndIf,
}

/// Reads a directive and the name after it, if there is one at the position.
pub(super) fn read_directive<'a>(lexer: &mut Lexer<'a>) -> Option<(Directive, Option<&'a str>)> {
    let input = lexer.rest();
    // A `#` that pastes often starts a line, and is ruled out here at little cost.
    if !matches!(lexer.peek(1), b'd' | b'e' | b'i') {
        return None;
    }
    let (rest, found) = directive(input).ok()?;
    lexer.at += input.len() - rest.len();
    Some(found)
}

fn directive(input: &str) -> IResult<&str, (Directive, Option<&str>)> {
    let keyword = alt((
        value(Directive::IfDefined(false), tag("ifndef")),
        value(Directive::Define, tag("define")),
        value(Directive::EndIf, tag("endif")),
        value(Directive::IfDefined(true), tag("ifdef")),
        value(Directive::Else, tag("else")),
    ));
    let boundary = peek(alt((multispace1, eof, tag("//"), tag("/*"))));
    let name = recognize((
        satisfy(|c| c.is_ascii_alphabetic() || c == '_'),
        take_while(|c: char| c.is_ascii_alphanumeric() || c == '_'),
    ));
    (delimited(tag("#"), keyword, boundary), opt(preceded(space0, name))).parse(input)
}
