//! Types and values.

use nom::Parser;
use nom::sequence::{delimited, separated_pair, terminated};

use super::{Grammar, Input, Parsed, Problem, advance, after, expected, fail, name, symbol, token};
use crate::data::operator::Operator;
use crate::syntax::ast::{
    ArgumentExpr, DagEntry, Expr, ExprData, ExprKind, Piece, Reference, TypeExpr,
};
use crate::syntax::token::{Payload, Tag, Token};
use crate::{Span, limits};

/// What a `{` after a value means.
#[derive(Clone, Copy)]
enum Brace {
    SelectsBits,
    StartsBody,
}

impl<'t, 'a> Grammar<'t, 'a> {
    pub(super) fn ty(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, TypeExpr<'t, 'a>> {
        let rest = advance(input);
        match input[0].tag {
            Tag::String | Tag::Code => Ok((rest, TypeExpr::String)),
            Tag::Bit => Ok((rest, TypeExpr::Bit)),
            Tag::Int => Ok((rest, TypeExpr::Int)),
            Tag::Dag => Ok((rest, TypeExpr::Dag)),
            Tag::Name => name.map(TypeExpr::Named).parse(input),
            Tag::Bits => delimited(token(Tag::Less), width, token(Tag::Greater)).parse(rest),
            Tag::List => {
                let (rest, _) = token(Tag::Less)(rest)?;
                let (rest, element) = self.closed_type(rest)?;
                Ok((rest, TypeExpr::List(element)))
            }
            _ => expected(input, "a type"),
        }
    }

    /// A type and the `>` after it.
    fn closed_type(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, &'t TypeExpr<'t, 'a>> {
        let (rest, ty) =
            terminated(|i| self.nested(i, |i| self.ty(i)), token(Tag::Greater)).parse(input)?;
        Ok((rest, self.arena.alloc(ty)))
    }

    pub(super) fn value(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'t, 'a>> {
        self.nested(input, |input| self.suffixed(input, Brace::SelectsBits))
    }

    /// The name of a `def` or `defm`, if it has one.
    pub(super) fn record_name(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Option<Expr<'t, 'a>>> {
        if ends_a_name(&input[0]) {
            return Ok((input, None));
        }
        let (rest, name) = self.suffixed(input, Brace::StartsBody)?;
        Ok((rest, if let ExprKind::Unset = name.kind { None } else { Some(name) }))
    }

    fn expr(&self, kind: ExprKind<'t, 'a>, span: Span) -> Expr<'t, 'a> {
        self.arena.alloc(ExprData { kind, span })
    }

    fn suffixed(&self, start: Input<'t, 'a>, brace: Brace) -> Parsed<'t, 'a, Expr<'t, 'a>> {
        let (mut input, mut kind) = self.simple_value(start)?;
        let mut suffixes = 0;
        loop {
            let base = self.expr(kind, self.span_between(start, input));
            let rest = advance(input);
            (input, kind) = match (input[0].tag, brace) {
                (Tag::Dot, _) => {
                    let (rest, field) = name(rest)?;
                    (rest, ExprKind::Field(base, field))
                }
                (Tag::Paste, _) if ends_a_name(&rest[0]) => (rest, ExprKind::Paste(base, None)),
                (Tag::Paste, _) => {
                    let (rest, right) = self.nested(rest, |rest| self.suffixed(rest, brace))?;
                    (rest, ExprKind::Paste(base, Some(right)))
                }
                (Tag::OpenSquare, _) => self.list_slice(rest, base)?,
                (Tag::OpenBrace, Brace::SelectsBits) => {
                    let (rest, pieces) = self.pieces(rest, Tag::CloseBrace)?;
                    (rest, ExprKind::BitSlice(base, pieces))
                }
                _ => return Ok((input, base)),
            };
            suffixes += 1;
            if self.depth.get() + suffixes > limits::NESTING {
                return fail(input, Problem::TooDeep);
            }
        }
    }

    fn list_slice(
        &self,
        input: Input<'t, 'a>,
        list: Expr<'t, 'a>,
    ) -> Parsed<'t, 'a, ExprKind<'t, 'a>> {
        let (rest, pieces) = self.pieces(input, Tag::CloseSquare)?;
        let has_trailing_comma = input[input.len() - rest.len() - 2].is(Tag::Comma);
        match pieces {
            [Piece { first, last: None }] if !has_trailing_comma => {
                Ok((rest, ExprKind::Index(list, first)))
            }
            _ => Ok((rest, ExprKind::ListSlice(list, pieces))),
        }
    }

    pub(super) fn pieces(
        &self,
        input: Input<'t, 'a>,
        close: Tag,
    ) -> Parsed<'t, 'a, &'t [Piece<'t, 'a>]> {
        self.some_until(input, close, |i| self.piece(i))
    }

    pub(super) fn piece(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Piece<'t, 'a>> {
        let (input, first) = self.value(input)?;
        let (rest, last) = match input[0] {
            Token { tag: Tag::Ellipsis | Tag::Minus, .. } => self.value(advance(input))?,
            // `0-3` is the two tokens `0` and `-3`.
            Token { payload: Payload::Number(last @ ..=0), span, .. } => {
                (advance(input), self.expr(ExprKind::Int(last.wrapping_neg()), span))
            }
            _ => return Ok((input, Piece { first, last: None })),
        };
        Ok((rest, Piece { first, last: Some(last) }))
    }

    fn simple_value(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'t, 'a>> {
        let rest = advance(input);
        let kind = match (input[0].tag, input[0].payload) {
            (Tag::Name, _) if rest[0].is(Tag::Less) => {
                let (rest, reference) = self.reference(input)?;
                return Ok((rest, ExprKind::Instance(self.arena.alloc(reference))));
            }
            (Tag::Name, Payload::Symbol(symbol)) => ExprKind::Name(symbol),
            (Tag::Quoted, _) if rest[0].is(Tag::Quoted) => return Ok(self.adjacent_strings(input)),
            (Tag::Quoted, Payload::Text(text)) => ExprKind::String(text),
            (Tag::CodeBlock, Payload::Text(text)) => ExprKind::Code(text),
            (Tag::Binary, Payload::Text(digits)) => ExprKind::Binary(digits.text),
            (_, Payload::Number(value)) => ExprKind::Int(value),
            (_, Payload::Operator(operator)) => return self.operation(rest, operator),
            (Tag::True, _) => ExprKind::Int(1),
            (Tag::False, _) => ExprKind::Int(0),
            (Tag::Question, _) => ExprKind::Unset,
            (Tag::OpenSquare, _) => return self.list(rest),
            (Tag::OpenParen, _) => return self.dag(rest),
            (Tag::OpenBrace, _) => {
                let (rest, bits) = self.any_until(rest, Tag::CloseBrace, |i| self.value(i))?;
                return Ok((rest, ExprKind::Bits(bits)));
            }
            _ => return expected(input, "a value"),
        };
        Ok((rest, kind))
    }

    fn adjacent_strings(&self, mut input: Input<'t, 'a>) -> (Input<'t, 'a>, ExprKind<'t, 'a>) {
        let mut texts = Vec::new();
        while let [Token { tag: Tag::Quoted, payload: Payload::Text(text), span }, rest @ ..] =
            input
        {
            texts.push((*text, *span));
            input = rest;
        }
        (input, ExprKind::Strings(self.arena.alloc_slice_copy(&texts)))
    }

    fn list(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'t, 'a>> {
        let (input, items) = self.any_until(input, Tag::CloseSquare, |i| self.value(i))?;
        let (rest, element) = after(Tag::Less, |i| self.closed_type(i))(input)?;
        Ok((rest, ExprKind::List(items, element)))
    }

    fn dag(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'t, 'a>> {
        let starts_an_operator =
            matches!(input[0].tag, Tag::Name | Tag::Question | Tag::OpenSquare)
                || matches!(
                    input[0].payload,
                    Payload::Operator(Operator::Cast | Operator::GetDagOp)
                );
        if !starts_an_operator {
            return expected(input, "the operator of a dag, such as `ins`");
        }
        let (input, operator) = self.dag_entry(input)?;
        let (rest, arguments) = self.any_until(input, Tag::CloseParen, |i| self.dag_entry(i))?;
        let entries = self.arena.alloc_slice_fill_copy(arguments.len() + 1, operator);
        entries[1..].copy_from_slice(arguments);
        Ok((rest, ExprKind::Dag(entries)))
    }

    fn dag_entry(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, DagEntry<'t, 'a>> {
        if input[0].is(Tag::DagName) {
            let (rest, name) = symbol(input, Tag::DagName)?;
            return Ok((
                rest,
                DagEntry { value: self.expr(ExprKind::Unset, name.span), name: Some(name) },
            ));
        }
        let (input, value) = self.value(input)?;
        let (rest, name) = after(Tag::Colon, |i| symbol(i, Tag::DagName))(input)?;
        Ok((rest, DagEntry { value, name }))
    }

    fn operation(
        &self,
        input: Input<'t, 'a>,
        operator: Operator,
    ) -> Parsed<'t, 'a, ExprKind<'t, 'a>> {
        let (input, ty) = match (input[0].is(Tag::Less), operator.needs_type()) {
            (false, true) => return expected(input, "a type in angle brackets"),
            (true, needs_type) if needs_type || operator == Operator::GetDagOp => {
                let (rest, ty) = self.closed_type(advance(input))?;
                (rest, Some(ty))
            }
            _ => (input, None),
        };
        let (input, _) = token(Tag::OpenParen)(input)?;
        let (rest, operands) = match operator {
            Operator::Cond => self.arms(input)?,
            _ => self.any_until(input, Tag::CloseParen, |i| self.value(i))?,
        };
        Ok((rest, ExprKind::Operation(operator, ty, operands)))
    }

    fn arms(&self, mut input: Input<'t, 'a>) -> Parsed<'t, 'a, &'t [Expr<'t, 'a>]> {
        let mut operands = Vec::new();
        loop {
            let value = |i| self.value(i);
            let (rest, (condition, result)) =
                separated_pair(value, token(Tag::Colon), value).parse(input)?;
            operands.extend([condition, result]);
            input = if rest[0].is(Tag::Comma) { advance(rest) } else { rest };
            if input[0].is(Tag::CloseParen) {
                return Ok((advance(input), self.arena.alloc_slice_copy(&operands)));
            }
            if !rest[0].is(Tag::Comma) {
                return fail(rest, Problem::ExpectedCommaOr(Tag::CloseParen));
            }
        }
    }

    /// `Name` or `Name<arguments>`.
    pub(super) fn reference(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Reference<'t, 'a>> {
        let (input, name) = name(input)?;
        if !input[0].is(Tag::Less) {
            return Ok((input, Reference { name, arguments: &[] }));
        }
        let (rest, arguments) =
            self.any_until(advance(input), Tag::Greater, |i| self.argument(i))?;
        Ok((rest, Reference { name, arguments }))
    }

    fn argument(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, ArgumentExpr<'t, 'a>> {
        let (input, name) = match input {
            [Token { tag: Tag::Name, .. }, Token { tag: Tag::Equal, .. }, rest @ ..] => {
                (rest, Some(name(input)?.1))
            }
            _ => (input, None),
        };
        let (rest, value) = self.value(input)?;
        Ok((rest, ArgumentExpr { name, value }))
    }
}

fn ends_a_name(token: &Token<'_>) -> bool {
    matches!(token.tag, Tag::Colon | Tag::Semicolon | Tag::OpenBrace)
}

fn width<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, TypeExpr<'t, 'a>> {
    match input[0].payload {
        Payload::Number(width @ 0..) => Ok((advance(input), TypeExpr::Bits(width, input[0].span))),
        _ => expected(input, "a number of bits"),
    }
}
