//! Types and attributes whose syntax hook is absent.
//!
//! One that is read keeps its text, in a parameter after the declared ones, which stay empty. That
//! is an array: whether the text is one `<...>`, then strings with a value between each two. The
//! values are those whose spelling depends on the file: aliases, distinct attributes, resources
//! and locations.

use std::ops::Range;

use opsmith_schema::ParamKind;

use super::generic;
use crate::attributes::{ArrayAttr, Attribute, BoolAttr, StringAttr};
use crate::context::{Context, Identifier};
use crate::diagnostic::Result;
use crate::registry::DefInfo;
use crate::text::lexer::lex;
use crate::text::{Parser, Printer, TokenKind};

/// Gives the text, or `None` where there is none and no parameter needs any.
pub(super) fn parse(
    parser: &mut Parser,
    info: &DefInfo,
    end: Option<usize>,
) -> Result<Option<Attribute>> {
    let (ctx, source, first) = (parser.context(), parser.source(), parser.offset());
    let group_end = (parser.at(TokenKind::Less) && end.is_none_or(|end| first < end))
        .then(|| parser.angle_group_end(first))
        .transpose()?;
    let range = match (end, group_end) {
        (Some(end), _) => parser.previous_end()..end,
        (None, Some(end)) => first..end,
        (None, None) => {
            let message =
                format!("'{}' has no parser here, so it must be written in full", info.name());
            return Err(parser.error(message));
        }
    };
    let text = source[range.clone()].trim_ascii();
    if text.is_empty() && info.desc().params.iter().all(|param| param.kind == ParamKind::SelfType) {
        return Ok(None);
    }
    if !info.part().hooks_are_optional(ctx) {
        let message =
            format!("'{}' needs a hand-written parser, and none is supplied", info.name());
        return Err(parser.fail_at(range.start, message));
    }
    let is_bracketed = range.start == first && group_end == Some(range.end);
    let mut pieces = vec![BoolAttr::new(is_bracketed).into()];
    split(parser, range, &mut pieces)?;
    Ok(Some(ArrayAttr::new(ctx, &pieces).into()))
}

/// Leaves the parser after `range`. Each run of spaces and comments becomes one space.
fn split(parser: &mut Parser, range: Range<usize>, pieces: &mut Vec<Attribute>) -> Result<()> {
    let (ctx, source) = (parser.context(), &parser.source()[..range.end]);
    let string = |text: &[u8]| StringAttr::new(ctx, Identifier::from_bytes(ctx, text)).into();
    let (mut text, mut offset) = (Vec::new(), range.start);
    loop {
        let token = lex(source, offset);
        // A byte that starts no token stands for itself.
        let spelling = match token.kind {
            TokenKind::Eof => break,
            TokenKind::Error => &source[token.start..=token.start],
            _ => &source[token.start..token.end],
        };
        text.extend((token.start > offset).then_some(b' '));
        offset = token.start + spelling.len();
        let is_value = match (token.kind, spelling, source.get(offset)) {
            (TokenKind::HashIdent | TokenKind::BangIdent, _, next) => {
                next != Some(&b'<') && parser.alias(spelling).is_some()
            }
            (_, b"distinct", Some(b'['))
            | (_, b"dense_resource", Some(b'<'))
            | (_, b"loc", Some(b'(')) => true,
            _ => false,
        };
        if is_value {
            parser.reset(token.start);
            pieces.extend([string(&std::mem::take(&mut text)), parser.parse_attribute()?]);
            offset = parser.previous_end().min(range.end);
        } else {
            text.extend_from_slice(spelling);
        }
    }
    // A `//` that no line break ends is no comment.
    text.extend_from_slice(source[offset..].trim_ascii_end());
    pieces.push(string(&text));
    parser.reset(range.end);
    Ok(())
}

fn pieces<'c>(
    ctx: &'c Context,
    info: &DefInfo,
    params: &[Option<Attribute>],
) -> Option<&'c [Attribute]> {
    Some((*params.get(info.desc().params.len())?)?.cast::<ArrayAttr>(ctx)?.elements(ctx))
}

/// False only for kept text that is not one `<...>`.
pub(super) fn is_bracketed(ctx: &Context, info: &DefInfo, params: &[Option<Attribute>]) -> bool {
    pieces(ctx, info, params).is_none_or(|pieces| pieces.first() == Some(&Attribute::TRUE))
}

pub(super) fn print(printer: &mut Printer, info: &DefInfo, params: &[Option<Attribute>]) {
    let ctx = printer.context();
    let Some(pieces) = pieces(ctx, info, params) else {
        return generic::print(printer, info, params);
    };
    for (position, &piece) in pieces.iter().enumerate().skip(1) {
        match piece.cast::<StringAttr>(ctx) {
            Some(text) if position % 2 == 1 => printer.bytes(text.bytes(ctx)),
            _ => printer.print_attribute(piece),
        }
    }
}
