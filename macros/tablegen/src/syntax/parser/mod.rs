//! Tokens to syntax tree, with nom.
//!
//! One token of lookahead decides every choice, so nothing backtracks, and every error is a
//! failure that `recover` turns into a message.

mod expr;
mod recover;
mod statement;

use std::cell::{Cell, RefCell};

use bumpalo::Bump;
use nom::error::{ErrorKind, ParseError};

use super::ast::{Block, Name};
use super::token::{Payload, Tag, Token};
use crate::{Diagnostic, Span, limits};

/// The tokens still to read. The last is `Tag::End`, which is never consumed.
type Input<'a> = &'a [Token<'a>];
type Parsed<'a, T> = nom::IResult<Input<'a>, T, SyntaxError<'a>>;

struct SyntaxError<'a> {
    at: Input<'a>,
    problem: Problem,
}

#[derive(Clone, Copy)]
enum Problem {
    Expected(&'static str),
    /// After an item of a list.
    ExpectedCommaOr(Tag),
    TooDeep,
}

impl<'a> ParseError<Input<'a>> for SyntaxError<'a> {
    fn from_error_kind(at: Input<'a>, _: ErrorKind) -> Self {
        SyntaxError { at, problem: Problem::Expected("something else") }
    }

    fn append(_: Input<'a>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// Parses a program. Statements in error are reported in `errors`, and stand as `Broken`.
pub(crate) fn parse<'a>(
    arena: &'a Bump,
    tokens: &'a [Token<'a>],
    errors: &mut Vec<Diagnostic>,
) -> Block<'a> {
    let grammar = Grammar { arena, tokens, depth: Cell::new(0), errors: RefCell::new(errors) };
    grammar.statements(tokens, Tag::End).1
}

struct Grammar<'a, 'e> {
    arena: &'a Bump,
    tokens: &'a [Token<'a>],
    depth: Cell<u32>,
    errors: RefCell<&'e mut Vec<Diagnostic>>,
}

fn fail<T>(at: Input<'_>, problem: Problem) -> Parsed<'_, T> {
    Err(nom::Err::Failure(SyntaxError { at, problem }))
}

fn expected<'a, T>(at: Input<'a>, what: &'static str) -> Parsed<'a, T> {
    fail(at, Problem::Expected(what))
}

/// All but the first token.
#[inline(always)]
fn advance(input: Input<'_>) -> Input<'_> {
    match input {
        [_, rest @ ..] => rest,
        [] => input,
    }
}

/// One token of the kind `tag`.
fn token<'a>(tag: Tag) -> impl Fn(Input<'a>) -> Parsed<'a, Span> {
    move |input| match input {
        [first, rest @ ..] if first.is(tag) => Ok((rest, first.span)),
        _ => expected(input, tag.description()),
    }
}

fn name(input: Input<'_>) -> Parsed<'_, Name<'_>> {
    symbol(input, Tag::Name)
}

fn symbol(input: Input<'_>, tag: Tag) -> Parsed<'_, Name<'_>> {
    match input {
        [first @ Token { payload: Payload::Symbol(symbol), .. }, rest @ ..] if first.is(tag) => {
            Ok((rest, Name { symbol, span: first.span }))
        }
        _ => expected(input, tag.description()),
    }
}

/// `parser` after a token of the kind `tag`, if that is next.
fn after<'a, T>(
    tag: Tag,
    parser: impl Fn(Input<'a>) -> Parsed<'a, T>,
) -> impl Fn(Input<'a>) -> Parsed<'a, Option<T>> {
    move |input| match input {
        [first, rest @ ..] if first.is(tag) => match parser(rest) {
            Ok((rest, parsed)) => Ok((rest, Some(parsed))),
            Err(error) => Err(error),
        },
        _ => Ok((input, None)),
    }
}

impl<'a> Grammar<'a, '_> {
    /// The token that was consumed last when `rest` is left.
    #[inline(always)]
    fn previous(&self, rest: Input<'a>) -> &'a Token<'a> {
        &self.tokens[self.tokens.len() - rest.len() - 1]
    }

    /// From the first token of `input` to the last one before `rest`.
    fn span_between(&self, input: Input<'a>, rest: Input<'a>) -> Span {
        input[0].span.to(self.previous(rest).span)
    }

    /// Runs `parser` one level deeper.
    fn nested<T>(
        &self,
        input: Input<'a>,
        parser: impl FnOnce(Input<'a>) -> Parsed<'a, T>,
    ) -> Parsed<'a, T> {
        let depth = self.depth.get();
        if depth >= limits::NESTING {
            return fail(input, Problem::TooDeep);
        }
        self.depth.set(depth + 1);
        let parsed = parser(input);
        self.depth.set(depth);
        parsed
    }

    /// One or more of `item`, with commas between them.
    fn separated<T: Copy>(
        &self,
        input: Input<'a>,
        item: impl Fn(Input<'a>) -> Parsed<'a, T>,
    ) -> Parsed<'a, &'a [T]> {
        let (mut input, first) = item(input)?;
        // Most lists have one item, and need no buffer.
        if !input[0].is(Tag::Comma) {
            return Ok((input, std::slice::from_ref(self.arena.alloc(first))));
        }
        let mut items = Vec::with_capacity(8);
        items.push(first);
        // Only square brackets allow a comma after the last item.
        while input[0].is(Tag::Comma) && !input[1].is(Tag::CloseSquare) {
            let (rest, next) = item(advance(input))?;
            items.push(next);
            input = rest;
        }
        Ok((input, self.arena.alloc_slice_copy(&items)))
    }

    /// One or more of `item`, then the token `close`.
    fn some_until<T: Copy>(
        &self,
        input: Input<'a>,
        close: Tag,
        item: impl Fn(Input<'a>) -> Parsed<'a, T>,
    ) -> Parsed<'a, &'a [T]> {
        let (input, items) = self.separated(input, item)?;
        match input {
            [last, rest @ ..] if last.is(close) => Ok((rest, items)),
            [Token { tag: Tag::Comma, .. }, last, rest @ ..] if last.is(close) => Ok((rest, items)),
            _ => fail(input, Problem::ExpectedCommaOr(close)),
        }
    }

    /// Any number of `item`, then the token `close`.
    fn any_until<T: Copy>(
        &self,
        input: Input<'a>,
        close: Tag,
        item: impl Fn(Input<'a>) -> Parsed<'a, T>,
    ) -> Parsed<'a, &'a [T]> {
        if input[0].is(close) {
            Ok((advance(input), &[]))
        } else {
            self.some_until(input, close, item)
        }
    }
}
