//! Follows declarative assembly formats.

use crate::attributes::Attribute;
use crate::registry::DefId;
use crate::text::{Parser, Printer};

pub(crate) fn parse_def(
    parser: &mut Parser<'_>,
    _: DefId,
    _: Option<crate::Type>,
    _: usize,
) -> crate::Result<smallvec::SmallVec<[Option<Attribute>; 4]>> {
    Err(parser.error("formats are not read yet"))
}

pub(crate) fn print_def(_: &mut Printer<'_>, _: DefId, _: &[Option<Attribute>]) {}

fn syntax_hook(info: &crate::registry::OpInfo) -> Option<&crate::Hook> {
    match info.desc()?.syntax {
        opsmith_schema::OpSyntax::Hook(hook) => info.hook(hook),
        _ => None,
    }
}

pub(crate) fn has_custom_form(ir: &crate::Ir, op: crate::Op) -> bool {
    syntax_hook(op.info(ir)).is_some()
}

pub(crate) fn parse_op(
    parser: &mut super::OpParser<'_>,
    info: &crate::registry::OpInfo,
    state: &mut crate::OpState,
) -> crate::Result<()> {
    match syntax_hook(info) {
        Some(crate::Hook::OpSyntax { parse, .. }) => parse(parser, state),
        _ => Err(parser.error_at(parser.name_position(), "has no custom assembly form")),
    }
}

pub(crate) fn print_op(
    printer: &mut super::OpPrinter<'_>,
    info: &crate::registry::OpInfo,
    op: crate::Op,
) {
    if let Some(crate::Hook::OpSyntax { print, .. }) = syntax_hook(info) {
        print(op, printer);
    }
}
