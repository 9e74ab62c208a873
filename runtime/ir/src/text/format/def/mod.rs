//! The text that follows the mnemonic of a type or an attribute.

mod generic;
mod parse;
mod print;
mod unparsed;

use opsmith_schema::expr::Expr;
use opsmith_schema::format::{DefElement, DefFormat, Presence};
use opsmith_schema::{DefSyntax, ParamKind};

use super::{literal, value};
use crate::attributes::{Attribute, DialectAttr};
use crate::context::Context;
use crate::diagnostic::{Diagnostic, Result};
use crate::generated::Instance;
use crate::hooks::Hook;
use crate::ir::List;
use crate::predicate::param_default;
use crate::registry::{DefId, DefInfo};
use crate::text::{Parser, Printer, TokenKind};
use crate::types::{DialectType, Type};
use crate::verify::declared::verify_params;

type Params = List<Option<Attribute>>;

/// How a definition's text is read and written, given the hooks that it has.
enum Route<'d> {
    Empty,
    Format(&'d DefFormat),
    Hook(&'d Hook),
    /// It needs a hook that is absent, or has parameters and no syntax.
    Unparsed,
}

fn route(info: &DefInfo) -> Route<'_> {
    let (desc, part) = (info.desc(), info.part());
    match &desc.syntax {
        DefSyntax::Empty
            if desc
                .params
                .iter()
                .all(|param| param.optional || param.kind == ParamKind::SelfType) =>
        {
            Route::Empty
        }
        DefSyntax::Format(format) if format.hooks.iter().all(|&id| part.hook(id).is_some()) => {
            Route::Format(format)
        }
        DefSyntax::Hook(id) => part.hook(*id).map_or(Route::Unparsed, Route::Hook),
        _ => Route::Unparsed,
    }
}

/// Reads the parameters of `def`, whose text ends at `end`, and verifies them.
pub(crate) fn parse_def(
    parser: &mut Parser,
    def: DefId,
    self_type: Option<Type>,
    end: usize,
) -> Result<Params> {
    parse_until(parser, def, self_type, Some(end))
}

/// As [`parse_def`], where only the syntax tells the end.
pub(super) fn parse_stripped(
    parser: &mut Parser,
    def: DefId,
    self_type: Option<Type>,
) -> Result<Params> {
    parse_until(parser, def, self_type, None)
}

fn parse_until(
    parser: &mut Parser,
    def: DefId,
    self_type: Option<Type>,
    end: Option<usize>,
) -> Result<Params> {
    let (ctx, start) = (parser.context(), parser.offset());
    let info = ctx.registry().def(def);
    let own_type = |index: usize| match info.desc().params[index].kind {
        ParamKind::SelfType => {
            self_type.map(Attribute::from).or_else(|| param_default(ctx, info, index))
        }
        _ => None,
    };
    let mut params: Params = (0..info.desc().params.len()).map(own_type).collect();
    let placed = |error: Diagnostic, parser: &Parser| error.or_at(ctx, parser.location_at(start));
    match route(info) {
        _ if generic::is_next(parser) && end.is_none_or(|end| start < end) => {
            generic::parse(parser, info, &mut params)?
        }
        Route::Empty => {}
        Route::Format(format) => parse::parse(parser, info, format, &mut params, end)
            .map_err(|error| placed(error, parser))?,
        Route::Hook(hook) => {
            params = parse_by_hook(parser, def, hook, self_type)
                .map_err(|error| placed(error, parser))?
        }
        Route::Unparsed => {
            if let Some(text) = unparsed::parse(parser, info, end)? {
                params.push(Some(text));
                return Ok(params);
            }
        }
    }
    for (index, param) in params.iter_mut().enumerate() {
        *param = param.or_else(|| param_default(ctx, info, index));
    }
    verify(ctx, def, &params).map_err(|message| parser.fail_at(start, message))?;
    Ok(params)
}

fn verify(ctx: &Context, def: DefId, params: &[Option<Attribute>]) -> Result<(), String> {
    verify_params(ctx, def, params)?;
    let info = ctx.registry().def(def);
    match info.desc().verifier.map(|id| info.part().hook(id)) {
        Some(Some(hook)) if info.is_type() => Type::intern(ctx, def, params).verify(ctx, hook),
        Some(Some(hook)) => Attribute::intern(ctx, def, params).verify(ctx, hook),
        Some(None) if !info.part().hooks_are_optional(ctx) => {
            Err(format!("'{}' needs a hand-written verifier, and none is supplied", info.name()))
        }
        _ => Ok(()),
    }
}

fn parse_by_hook(
    parser: &mut Parser,
    def: DefId,
    hook: &Hook,
    self_type: Option<Type>,
) -> Result<Params> {
    let (ctx, start) = (parser.context(), parser.offset());
    let found = match *hook {
        Hook::TypeSyntax { parse, .. } => {
            parse(parser)?.cast::<DialectType>(ctx).map(|ty| (ty.def(ctx), ty.params(ctx)))
        }
        Hook::AttrSyntax { parse, .. } => parse(parser, self_type)?
            .cast::<DialectAttr>(ctx)
            .map(|attr| (attr.def(ctx), attr.params(ctx))),
        _ => None,
    };
    match found {
        Some((found, params)) if found == def => Ok(Params::from_slice(params)),
        _ => {
            let name = ctx.registry().def(def).name();
            Err(parser.fail_at(start, format_args!("the parser of '{name}' gave something else")))
        }
    }
}

/// Writes what follows the mnemonic.
pub(crate) fn print_def(printer: &mut Printer, def: DefId, params: &[Option<Attribute>]) {
    let ctx = printer.context();
    let info = ctx.registry().def(def);
    match route(info) {
        _ if params.len() != info.desc().params.len() => unparsed::print(printer, info, params),
        Route::Empty => {}
        Route::Format(format) => print::print(printer, info, format, params),
        Route::Hook(Hook::TypeSyntax { print, .. }) => {
            print(DialectType::new(ctx, def, params).into(), printer)
        }
        Route::Hook(Hook::AttrSyntax { print, .. }) => {
            print(DialectAttr::new(ctx, def, params).into(), printer)
        }
        Route::Hook(_) | Route::Unparsed => unparsed::print(printer, info, params),
    }
}

/// Whether the definition with this C++ class is registered, with all that its syntax needs.
pub(super) fn is_parsed(ctx: &Context, class: &str) -> bool {
    let registry = ctx.registry();
    registry
        .def_of_class(class)
        .is_some_and(|def| !matches!(route(registry.def(def)), Route::Unparsed))
}

/// Whether what `expr` builds equals the same value read from text. It does not where a definition
/// keeps its text for want of a hook.
pub(super) fn builds_readable(ctx: &Context, expr: &Expr) -> bool {
    let mut is_readable = true;
    expr.walk(&mut |step| {
        if let Expr::Make { def, params } = step {
            is_readable &= params.is_empty() || is_parsed(ctx, &def.class);
        }
    });
    is_readable
}

/// Whether [`parse_stripped`] can find the end of what [`print_def`] writes.
pub(super) fn can_strip(ctx: &Context, def: DefId, params: &[Option<Attribute>]) -> bool {
    unparsed::is_bracketed(ctx, ctx.registry().def(def), params)
}

/// Whether the current token starts the stripped form of `def`. `None` if only a hook could tell.
pub(super) fn starts(parser: &Parser, def: DefId) -> Option<bool> {
    let info = parser.context().registry().def(def);
    let format = match route(info) {
        Route::Format(format) => format,
        Route::Unparsed => return Some(parser.at(TokenKind::Less)),
        Route::Empty | Route::Hook(_) => return None,
    };
    let mut elements = &format.elements;
    loop {
        match elements
            .iter()
            .find(|element| !matches!(element, DefElement::Space | DefElement::Newline))?
        {
            DefElement::Literal(first) => return Some(literal::at(parser, first)),
            // A definition may start with itself, so the search does not go on into another.
            DefElement::Field(field)
                if field.presence == Presence::Required && !value::is_stripped(&field.syntax) =>
            {
                return value::starts(parser, info.part(), &field.syntax);
            }
            DefElement::Optional(group) if group.otherwise.is_empty() && elements.len() == 1 => {
                elements = &group.then
            }
            _ => return None,
        }
    }
}
