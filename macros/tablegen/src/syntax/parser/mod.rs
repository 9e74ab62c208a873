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
use super::batch::Batch;
use super::token::{Payload, Tag, Token};
use crate::{Diagnostic, Span, limits};

/// The tokens still to read. The last is `Tag::End`, which is never consumed.
type Input<'t, 'a> = &'t [Token<'a>];
type Parsed<'t, 'a, T> = nom::IResult<Input<'t, 'a>, T, SyntaxError<'t, 'a>>;

struct SyntaxError<'t, 'a> {
    at: Input<'t, 'a>,
    problem: Problem,
}

#[derive(Clone, Copy)]
enum Problem {
    Expected(&'static str),
    /// After an item of a list.
    ExpectedCommaOr(Tag),
    TooDeep,
}

impl<'t, 'a> ParseError<Input<'t, 'a>> for SyntaxError<'t, 'a> {
    fn from_error_kind(at: Input<'t, 'a>, _: ErrorKind) -> Self {
        SyntaxError { at, problem: Problem::Expected("something else") }
    }

    fn append(_: Input<'t, 'a>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// Parses a batch of statements into `arena`. Those in error are reported, and stand as `Broken`.
pub(crate) fn parse<'t, 'a>(
    arena: &'t Bump,
    batch: &'t Batch<'a>,
    errors: &mut Vec<Diagnostic>,
) -> Block<'t, 'a> {
    let tokens = batch.tokens.as_slice();
    let grammar = Grammar {
        arena,
        tokens,
        depth: Cell::new(0),
        errors: RefCell::new(std::mem::take(errors)),
    };
    let (_, block) = grammar.statements(tokens, |rest| rest.len() <= batch.lookahead());
    *errors = grammar.errors.into_inner();
    block
}

struct Grammar<'t, 'a> {
    arena: &'t Bump,
    tokens: &'t [Token<'a>],
    depth: Cell<u32>,
    errors: RefCell<Vec<Diagnostic>>,
}

fn fail<'t, 'a, T>(at: Input<'t, 'a>, problem: Problem) -> Parsed<'t, 'a, T> {
    Err(nom::Err::Failure(SyntaxError { at, problem }))
}

fn expected<'t, 'a: 't, T>(at: Input<'t, 'a>, what: &'static str) -> Parsed<'t, 'a, T> {
    fail(at, Problem::Expected(what))
}

/// All but the first token.
#[inline(always)]
fn advance<'t, 'a>(input: Input<'t, 'a>) -> Input<'t, 'a> {
    match input {
        [_, rest @ ..] => rest,
        [] => input,
    }
}

/// One token of the kind `tag`.
fn token<'t, 'a: 't>(tag: Tag) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, Span> {
    move |input| match input {
        [first, rest @ ..] if first.is(tag) => Ok((rest, first.span)),
        _ => expected(input, tag.description()),
    }
}

fn name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Name<'a>> {
    symbol(input, Tag::Name)
}

fn symbol<'t, 'a>(input: Input<'t, 'a>, tag: Tag) -> Parsed<'t, 'a, Name<'a>> {
    match input {
        [first @ Token { payload: Payload::Symbol(symbol), .. }, rest @ ..] if first.is(tag) => {
            Ok((rest, Name { symbol, span: first.span }))
        }
        _ => expected(input, tag.description()),
    }
}

/// `parser` after a token of the kind `tag`, if that is next.
fn after<'t, 'a: 't, T>(
    tag: Tag,
    parser: impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, Option<T>> {
    move |input| match input {
        [first, rest @ ..] if first.is(tag) => match parser(rest) {
            Ok((rest, parsed)) => Ok((rest, Some(parsed))),
            Err(error) => Err(error),
        },
        _ => Ok((input, None)),
    }
}

impl<'t, 'a> Grammar<'t, 'a> {
    /// The token that was consumed last when `rest` is left.
    #[inline(always)]
    fn previous(&self, rest: Input<'t, 'a>) -> &'t Token<'a> {
        &self.tokens[self.tokens.len() - rest.len() - 1]
    }

    /// From the first token of `input` to the last one before `rest`.
    fn span_between(&self, input: Input<'t, 'a>, rest: Input<'t, 'a>) -> Span {
        input[0].span.to(self.previous(rest).span)
    }

    /// Runs `parser` one level deeper.
    fn nested<T>(
        &self,
        input: Input<'t, 'a>,
        parser: impl FnOnce(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
    ) -> Parsed<'t, 'a, T> {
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
        input: Input<'t, 'a>,
        item: impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
    ) -> Parsed<'t, 'a, &'t [T]> {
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
        input: Input<'t, 'a>,
        close: Tag,
        item: impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
    ) -> Parsed<'t, 'a, &'t [T]> {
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
        input: Input<'t, 'a>,
        close: Tag,
        item: impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
    ) -> Parsed<'t, 'a, &'t [T]> {
        if input[0].is(close) {
            Ok((advance(input), &[]))
        } else {
            self.some_until(input, close, item)
        }
    }
}
