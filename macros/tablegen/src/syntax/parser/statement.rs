//! Statements, and the bodies of records.

use nom::Parser;
use nom::sequence::{preceded, separated_pair, terminated};

use super::recover::starts_a_statement;
use super::{Grammar, Input, Parsed, advance, after, expected, name, token};
use crate::Diagnostic;
use crate::syntax::ast::{
    Assignment, Block, Body, CheckExpr, Declared, Expr, Item, Name, Piece, Reference, Sequence,
    Statement, StatementKind,
};
use crate::syntax::token::Tag;

impl<'t, 'a> Grammar<'t, 'a> {
    /// The statements up to where `is_done`, or the end.
    pub(super) fn statements(
        &self,
        mut input: Input<'t, 'a>,
        is_done: impl Fn(Input<'t, 'a>) -> bool,
    ) -> (Input<'t, 'a>, Block<'t, 'a>) {
        let mut statements = Vec::new();
        while !is_done(input) && !input[0].is(Tag::End) {
            let (rest, statement) = match self.statement(input) {
                Ok(parsed) => parsed,
                Err(error) => self.skip_statement(input, error),
            };
            statements.push(statement);
            input = rest;
        }
        (input, self.arena.alloc_slice_copy(&statements))
    }

    fn statement(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'t, 'a>> {
        let rest = advance(input);
        let (rest, kind) = match input[0].tag {
            Tag::Def => self.def(rest),
            Tag::Class => self.class(rest),
            Tag::Defm => self.defm(rest),
            Tag::Multiclass => self.multiclass(rest),
            Tag::Let => self.let_in(rest),
            Tag::Foreach => self.foreach(rest),
            Tag::If => self.if_then(rest),
            Tag::Defset => self.defset(rest),
            Tag::Deftype => self.deftype(rest),
            Tag::Defvar => self
                .defvar(rest)
                .map(|(rest, (name, value))| (rest, StatementKind::Defvar(name, value))),
            Tag::Assert | Tag::Dump => {
                self.check(input).map(|(rest, check)| (rest, StatementKind::Check(check)))
            }
            Tag::MissingFile => Ok((rest, StatementKind::Broken { prefix: "" })),
            _ => expected(input, "a statement such as `def`, `class` or `let`"),
        }?;
        Ok((
            rest,
            Statement { kind, keyword: input[0].span, extent: self.span_between(input, rest) },
        ))
    }

    fn braced_block(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Block<'t, 'a>> {
        let (input, _) = token(Tag::OpenBrace)(input)?;
        let (rest, block) =
            self.nested(input, |i| Ok(self.statements(i, |rest| rest[0].is(Tag::CloseBrace))))?;
        Ok((token(Tag::CloseBrace)(rest)?.0, block))
    }

    /// One statement, or several in braces.
    fn block(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Block<'t, 'a>> {
        if input[0].is(Tag::OpenBrace) {
            return self.braced_block(input);
        }
        let (rest, statement) = self.nested(input, |i| self.statement(i))?;
        Ok((rest, std::slice::from_ref(self.arena.alloc(statement))))
    }

    fn def(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'t, 'a>> {
        let (input, name) = self.record_name(input)?;
        let (rest, body) = self.body(input)?;
        Ok((rest, StatementKind::Def { name, body }))
    }

    fn class(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'t, 'a>> {
        let (rest, (name, parameters, body)) =
            (name, |i| self.parameters(i), |i| self.body(i)).parse(input)?;
        Ok((rest, StatementKind::Class { name, parameters, body }))
    }

    fn defm(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'t, 'a>> {
        let parents = |i| self.some_until(i, Tag::Semicolon, |i| self.reference(i));
        let (rest, (name, parents)) =
            separated_pair(|i| self.record_name(i), token(Tag::Colon), parents).parse(input)?;
        Ok((rest, StatementKind::Defm { name, parents }))
    }

    fn multiclass(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'t, 'a>> {
        let (input, (name, parameters, parents)) =
            (name, |i| self.parameters(i), |i| self.parents(i)).parse(input)?;
        let (rest, block) = if input[0].is(Tag::Semicolon) && !parents.is_empty() {
            (advance(input), &[][..])
        } else if input[0].is(Tag::OpenBrace) && input[1].is(Tag::CloseBrace) {
            return expected(advance(input), "at least one statement in a multiclass");
        } else {
            let (rest, block) = self.braced_block(input)?;
            (self.refuse_semicolon(rest), block)
        };
        Ok((rest, StatementKind::Multiclass { name, parameters, parents, block }))
    }

    fn let_in(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'t, 'a>> {
        let (input, assignments) = self.some_until(input, Tag::In, |i| self.assignment(i))?;
        let (rest, block) = self.block(input)?;
        Ok((rest, StatementKind::Let { assignments, block }))
    }

    fn foreach(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'t, 'a>> {
        let header = separated_pair(name, token(Tag::Equal), |i| self.sequence(i));
        let (rest, ((variable, sequence), block)) =
            separated_pair(header, token(Tag::In), |i| self.block(i)).parse(input)?;
        Ok((rest, StatementKind::Foreach { variable, sequence, block }))
    }

    fn sequence(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Sequence<'t, 'a>> {
        if input[0].is(Tag::OpenBrace) {
            let (rest, pieces) = self.pieces(advance(input), Tag::CloseBrace)?;
            return Ok((rest, Sequence::Ranges(pieces)));
        }
        Ok(match self.piece(input)? {
            (rest, Piece { first, last: None }) => (rest, Sequence::Value(first)),
            (rest, piece) => {
                (rest, Sequence::Ranges(std::slice::from_ref(self.arena.alloc(piece))))
            }
        })
    }

    fn if_then(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'t, 'a>> {
        let block = |i| self.block(i);
        let (rest, (condition, then, otherwise)) =
            (|i| self.value(i), preceded(token(Tag::Then), block), after(Tag::Else, block))
                .parse(input)?;
        Ok((rest, StatementKind::If { condition, then, otherwise: otherwise.unwrap_or_default() }))
    }

    fn defset(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'t, 'a>> {
        let block = preceded(token(Tag::Equal), |i| self.braced_block(i));
        let (rest, (ty, name, block)) = (|i| self.ty(i), name, block).parse(input)?;
        Ok((rest, StatementKind::Defset { ty, name, block }))
    }

    fn deftype(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'t, 'a>> {
        let alias = separated_pair(name, token(Tag::Equal), |i| self.ty(i));
        let (rest, (name, ty)) = terminated(alias, token(Tag::Semicolon)).parse(input)?;
        Ok((rest, StatementKind::Deftype(name, ty)))
    }

    fn defvar(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, (Name<'a>, Expr<'t, 'a>)> {
        terminated(
            separated_pair(name, token(Tag::Equal), |i| self.value(i)),
            token(Tag::Semicolon),
        )
        .parse(input)
    }

    /// An `assert` or `dump`, with its keyword.
    fn check(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, CheckExpr<'t, 'a>> {
        let keyword = input[0].span;
        let (input, condition) = match input[0].tag {
            Tag::Assert => {
                terminated(|i| self.value(i), token(Tag::Comma)).map(Some).parse(advance(input))?
            }
            _ => (advance(input), None),
        };
        let (rest, message) = terminated(|i| self.value(i), token(Tag::Semicolon)).parse(input)?;
        Ok((rest, CheckExpr { keyword, condition, message }))
    }

    fn parameters(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, &'t [Declared<'t, 'a>]> {
        if input[0].is(Tag::Less) {
            self.some_until(advance(input), Tag::Greater, |i| self.declared(i))
        } else {
            Ok((input, &[]))
        }
    }

    fn parents(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, &'t [Reference<'t, 'a>]> {
        if input[0].is(Tag::Colon) {
            self.separated(advance(input), |i| self.reference(i))
        } else {
            Ok((input, &[]))
        }
    }

    fn declared(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Declared<'t, 'a>> {
        let (input, ty) = self.ty(input)?;
        let (input, name) = name(input)?;
        let (rest, value) = after(Tag::Equal, |i| self.value(i))(input)?;
        Ok((rest, Declared { ty, name, value }))
    }

    fn assignment(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Assignment<'t, 'a>> {
        let (input, name) = name(input)?;
        let (input, bits) = match input[0].tag {
            Tag::OpenBrace => self.pieces(advance(input), Tag::CloseBrace)?,
            Tag::Less => self.pieces(advance(input), Tag::Greater)?,
            _ => (input, &[][..]),
        };
        let (input, _) = token(Tag::Equal)(input)?;
        let (rest, value) = self.value(input)?;
        Ok((rest, Assignment { name, bits, value }))
    }

    fn body(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Body<'t, 'a>> {
        let (input, parents) = self.parents(input)?;
        let (rest, items) = match input[0].tag {
            Tag::Semicolon => (advance(input), &[][..]),
            Tag::OpenBrace => self.items(advance(input)),
            _ if parents.is_empty() => return expected(input, "`:`, `{` or `;`"),
            _ => return expected(input, "`,`, `{` or `;`"),
        };
        Ok((rest, Body { parents, items }))
    }

    /// The items of a body, and its `}`.
    fn items(&self, mut input: Input<'t, 'a>) -> (Input<'t, 'a>, &'t [Item<'t, 'a>]) {
        let mut items = Vec::new();
        let rest = loop {
            if input[0].is(Tag::CloseBrace) {
                break self.refuse_semicolon(advance(input));
            }
            match self.item(input) {
                Ok((rest, item)) => {
                    items.push(item);
                    input = rest;
                }
                Err(error) => {
                    items.push(Item::Broken);
                    input = self.skip_item(input, error);
                    if starts_a_statement(&input[0]) || input[0].is(Tag::End) {
                        break input;
                    }
                }
            }
        };
        (rest, self.arena.alloc_slice_copy(&items))
    }

    fn item(&self, input: Input<'t, 'a>) -> Parsed<'t, 'a, Item<'t, 'a>> {
        let (rest, item) = match input[0].tag {
            Tag::Let => {
                let (rest, assignment) = self.assignment(advance(input))?;
                (rest, Item::Let(assignment))
            }
            Tag::Defvar => {
                return self
                    .defvar(advance(input))
                    .map(|(rest, (name, value))| (rest, Item::Defvar(name, value)));
            }
            Tag::Assert | Tag::Dump => {
                return self.check(input).map(|(rest, check)| (rest, Item::Check(check)));
            }
            Tag::Field
            | Tag::String
            | Tag::Code
            | Tag::Bit
            | Tag::Bits
            | Tag::Int
            | Tag::Dag
            | Tag::List
            | Tag::Name => {
                let may_stay_open = input[0].is(Tag::Field);
                let (rest, declared) =
                    self.declared(if may_stay_open { advance(input) } else { input })?;
                (rest, Item::Field { declared, may_stay_open })
            }
            _ => return expected(input, "`let`, a field or `}`"),
        };
        Ok((token(Tag::Semicolon)(rest)?.0, item))
    }

    fn refuse_semicolon(&self, input: Input<'t, 'a>) -> Input<'t, 'a> {
        if !input[0].is(Tag::Semicolon) {
            return input;
        }
        let error = Diagnostic::error(input[0].span, "a body in braces takes no `;` after it");
        self.errors.borrow_mut().push(error.with_help("remove the `;`"));
        advance(input)
    }
}
