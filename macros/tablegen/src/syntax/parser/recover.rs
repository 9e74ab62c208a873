//! Reports a syntax error, and finds the place to carry on from.

use super::{Grammar, Input, Problem, SyntaxError, advance};
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::token::{KEYWORDS, Payload, Tag, Token};
use crate::{Diagnostic, Span, limits};

type Failure<'t, 'a> = nom::Err<SyntaxError<'t, 'a>>;

/// Whether `token` starts a statement that a record's body cannot hold.
pub(super) fn starts_a_statement(token: &Token<'_>) -> bool {
    use Tag::{Class, Def, Defm, Defset, Deftype, Foreach, If, Multiclass};
    matches!(token.tag, Class | Def | Defm | Defset | Deftype | Foreach | If | Multiclass)
}

impl<'t, 'a> Grammar<'t, 'a> {
    /// Skips the statement at `start`, in which `error` arose.
    pub(super) fn skip_statement(
        &self,
        start: Input<'t, 'a>,
        error: Failure<'t, 'a>,
    ) -> (Input<'t, 'a>, Statement<'t, 'a>) {
        let failed_at = self.report(start, error);
        let mut depth = usize::from(start[0].is(Tag::OpenBrace));
        let mut rest = advance(start);
        while !rest[0].is(Tag::End) {
            let is_past_error = rest.len() <= failed_at.len();
            let follows_an_end =
                matches!(self.previous(rest).tag, Tag::Semicolon | Tag::CloseBrace);
            match rest[0].tag {
                Tag::OpenBrace => depth += 1,
                Tag::CloseBrace if depth == 0 && is_past_error && self.depth.get() > 0 => break,
                Tag::CloseBrace => depth = depth.saturating_sub(1),
                _ if depth > 0 || !is_past_error => {}
                Tag::Let | Tag::Defvar | Tag::Assert | Tag::Dump | Tag::MissingFile
                    if follows_an_end =>
                {
                    break;
                }
                // A statement after `in` or `then` belongs to the one in error.
                _ if matches!(self.previous(rest).tag, Tag::In | Tag::Then | Tag::Else) => {}
                _ if starts_a_statement(&rest[0]) && !is_misplaced_keyword(rest) => break,
                _ => {}
            }
            rest = advance(rest);
        }
        let prefix = match start {
            [
                Token {
                    tag:
                        Tag::Class | Tag::Def | Tag::Defm | Tag::Deftype | Tag::Defvar | Tag::Multiclass,
                    ..
                },
                Token { payload: Payload::Symbol(name), .. },
                ..,
            ] => name.text,
            _ => "",
        };
        let extent = self.span_between(start, rest);
        (rest, Statement { kind: StatementKind::Broken { prefix }, keyword: start[0].span, extent })
    }

    /// Skips the item of a body at `start`, in which `error` arose.
    pub(super) fn skip_item(&self, start: Input<'t, 'a>, error: Failure<'t, 'a>) -> Input<'t, 'a> {
        let failed_at = self.report(start, error);
        let mut depth = 0_usize;
        let mut rest = start;
        loop {
            let is_past_error = rest.len() <= failed_at.len();
            match rest[0].tag {
                Tag::End => return rest,
                Tag::Semicolon if is_past_error && depth == 0 => return advance(rest),
                Tag::Let if is_past_error && depth == 0 && rest.len() < start.len() => return rest,
                Tag::OpenBrace => depth += 1,
                Tag::CloseBrace if depth == 0 => return rest,
                Tag::CloseBrace => depth -= 1,
                Tag::Def | Tag::Defm | Tag::Class | Tag::Multiclass
                    if depth == 0 && !is_misplaced_keyword(rest) =>
                {
                    return rest;
                }
                _ => {}
            }
            rest = advance(rest);
        }
    }

    /// Reports an error in the construct at `start`, and gives the input where it arose.
    fn report(&self, start: Input<'t, 'a>, error: Failure<'t, 'a>) -> Input<'t, 'a> {
        let (nom::Err::Error(error) | nom::Err::Failure(error)) = error else { return start };
        let found = &error.at[0];
        let mut errors = self.errors.borrow_mut();
        // The lexer has spoken of these; an unclosed comment or code block also hides the rest.
        let is_reported = found.is(Tag::Invalid)
            || found.is(Tag::MissingFile)
            || (found.is(Tag::End) && !errors.is_empty());
        if !is_reported && errors.len() <= limits::ERRORS {
            let is_last = errors.len() == limits::ERRORS;
            errors.push(if is_last {
                Diagnostic::error(found.span, "too many errors")
            } else {
                self.describe(start, &error)
            });
        }
        error.at
    }

    fn describe(&self, start: Input<'t, 'a>, error: &SyntaxError<'t, 'a>) -> Diagnostic {
        let token = &error.at[0];
        let wanted = match error.problem {
            Problem::Expected(what) => what.to_owned(),
            Problem::ExpectedCommaOr(close) => format!("`,` or {}", close.description()),
            Problem::TooDeep => {
                return Diagnostic::error(
                    token.span,
                    format!("this is nested more than {} deep", limits::NESTING),
                );
            }
        };
        let found = match (token.tag, token.payload) {
            (Tag::Name, Payload::Symbol(name)) => format!("`{}`", name.text),
            (Tag::DagName, Payload::Symbol(name)) => format!("`${}`", name.text),
            (_, Payload::Symbol(keyword)) => format!("the keyword `{}`", keyword.text),
            (tag, _) => tag.description().to_owned(),
        };
        let consumed = start.len() - error.at.len();
        // What is missing belongs after the last token, which may be many lines up.
        let lacks_an_end = token.is(Tag::End)
            || (wanted.ends_with("`;`")
                && (starts_a_statement(token) || token.is(Tag::Let) || token.is(Tag::CloseBrace)));
        let span = if lacks_an_end && error.at.len() < self.tokens.len() {
            let end = self.previous(error.at).span.end;
            Span { start: end, end }
        } else {
            token.span
        };
        let diagnostic = Diagnostic::error(span, format!("expected {wanted}, found {found}"));
        match (start[0].tag, start[0].payload, token.tag) {
            (Tag::Name, Payload::Symbol(name), Tag::Equal) if consumed == 1 => {
                diagnostic.with_help(format!("to set a field, write `let {} = ...;`", name.text))
            }
            (Tag::Name, Payload::Symbol(name), _) if consumed == 0 => {
                diagnostic.with_suggestion(name.text, KEYWORDS.iter().map(|(keyword, _)| *keyword))
            }
            (Tag::Paste, ..) if consumed == 0 => {
                diagnostic.with_help("the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`; `include` has no `#`")
            }
            (_, _, Tag::DagName) => diagnostic.with_help("a dag's argument is written `Value:$name`"),
            _ => diagnostic,
        }
    }
}

/// Whether the keyword that `input` starts with was meant as a name, as in `string class = ..`.
fn is_misplaced_keyword(input: Input<'_, '_>) -> bool {
    matches!(input[1].tag, Tag::Equal | Tag::Comma | Tag::Greater | Tag::CloseParen)
}
