//! The text of a value that is held as an attribute: an op's attribute or property, or a parameter.

mod enums;
mod parse;
mod print;
mod stripped;

use opsmith_schema::format::{Presence, Start, Stripped, Syntax};
pub(super) use parse::{Reading, parse, parse_type, wrong_type};
pub(super) use print::{print, print_type, unwrapped};

use super::def;
use super::literal::is_first_on_line;
use crate::registry::DialectPart;
use crate::text::{Parser, TokenKind};

/// Whether the value is next, by the rule that `presence` names.
#[inline]
pub(super) fn is_next(
    parser: &Parser,
    part: &DialectPart,
    syntax: &Syntax,
    presence: Presence,
) -> bool {
    match presence {
        Presence::Required => true,
        Presence::Likely => starts(parser, part, syntax).unwrap_or_else(|| !at_closer(parser)),
        Presence::Optional => {
            starts(parser, part, syntax).unwrap_or_else(|| parser.at(TokenKind::Less))
        }
    }
}

/// Whether the current token ends something, and so starts no value.
pub(super) fn at_closer(parser: &Parser) -> bool {
    use TokenKind::{Comma, Eof, Greater, RBrace, RParen, RSquare};
    matches!(parser.peek(), Comma | Greater | RParen | RSquare | RBrace | Eof)
}

/// Whether the current token starts such a value. `None` if only a hook could tell.
pub(super) fn starts(parser: &Parser, part: &DialectPart, syntax: &Syntax) -> Option<bool> {
    let token = parser.peek();
    let is_number = matches!(token, TokenKind::Integer | TokenKind::Minus);
    let is_either = |first, second| parser.at_keyword(first) || parser.at_keyword(second);
    if let Syntax::Attribute { class, .. } | Syntax::Type(class) = syntax
        && let Some(def) = stripped::stripped_def(parser, class)
    {
        return def::starts(parser, def);
    }
    Some(match syntax {
        Syntax::Attribute { class, start, .. } => match &class.stripped {
            Some(Stripped::Integers(_) | Stripped::Floats(_)) => {
                matches!(token, TokenKind::LSquare | TokenKind::HashIdent)
                    || parser.at_keyword("array")
            }
            _ => starts_attribute(parser, *start),
        },
        Syntax::Type(_) => parser.has_type(),
        Syntax::SymbolName => token == TokenKind::AtIdent,
        Syntax::String => starts_attribute(parser, Start::String),
        Syntax::Bool | Syntax::Integer { .. } => is_number || is_either("true", "false"),
        Syntax::Unit => is_either("unit", "unit_absent"),
        Syntax::Float => is_number || token == TokenKind::Float,
        Syntax::AffineMap | Syntax::IntegerSet => token == TokenKind::LParen,
        Syntax::Enum { id, .. } => {
            starts_attribute(parser, Start::String)
                || enums::at_case(parser, &part.desc().enums[*id as usize])
        }
        Syntax::Array { .. } => token == TokenKind::LSquare,
        Syntax::Maybe { wrapped: true, .. } => is_either("none", "some"),
        Syntax::Maybe { .. } if parser.at_keyword("none") => true,
        Syntax::Maybe { element, .. } | Syntax::List(element) | Syntax::Wrapped { element, .. } => {
            return starts(parser, part, element);
        }
        Syntax::Named { name, .. } => parser.at_keyword(name),
    })
}

/// Whether the value may start with the stripped form of a definition.
pub(super) fn is_stripped(syntax: &Syntax) -> bool {
    match syntax {
        Syntax::Attribute { class, .. } | Syntax::Type(class) => {
            matches!(class.stripped, Some(Stripped::Def(_)))
        }
        Syntax::List(element) => is_stripped(element),
        _ => false,
    }
}

fn starts_attribute(parser: &Parser, start: Start) -> bool {
    match (parser.peek(), start) {
        // A string before `(` at the start of a line is the name of the next op.
        (TokenKind::String, Start::Any | Start::NotBrace | Start::String) => {
            !is_first_on_line(parser) || parser.lookahead().kind != TokenKind::LParen
        }
        (TokenKind::LSquare, Start::Array) | (TokenKind::AtIdent, Start::Symbol) => true,
        (TokenKind::LBrace, Start::NotBrace) => false,
        (_, Start::Any | Start::NotBrace) => parser.has_attribute(),
        _ => false,
    }
}
