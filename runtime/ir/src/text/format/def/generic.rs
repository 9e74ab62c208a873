//! `<generic{name = attribute}>`: the parameters of a type or an attribute, whatever its syntax.
//!
//! It stands in where the syntax needs a hook that is absent, or would not read back the same.

use opsmith_schema::ParamKind;

use crate::attributes::{Attribute, NamedAttribute};
use crate::context::Identifier;
use crate::diagnostic::Result;
use crate::registry::DefInfo;
use crate::text::{NamedAttributes, Parser, Printer, TokenKind};

const OPENER: &str = "<generic{";

pub(super) fn is_next(parser: &Parser) -> bool {
    parser.source()[parser.offset()..].starts_with(OPENER.as_bytes())
}

pub(super) fn parse(
    parser: &mut Parser,
    info: &DefInfo,
    params: &mut [Option<Attribute>],
) -> Result<()> {
    let start = parser.bump().start;
    parser.bump();
    let mut entries = NamedAttributes::new();
    parser.parse_attr_dict(&mut entries)?;
    for entry in entries {
        let name = entry.name.as_str(parser.context());
        let Some(index) = info.desc().params.iter().position(|param| param.name == name) else {
            return Err(
                parser.fail_at(start, format_args!("'{}' has no parameter '{name}'", info.name()))
            );
        };
        params[index] = Some(entry.value);
    }
    parser.punct(TokenKind::Greater)
}

pub(super) fn print(printer: &mut Printer, info: &DefInfo, params: &[Option<Attribute>]) {
    let ctx = printer.context();
    let declared = || {
        info.desc().params.iter().zip(params).filter(|(param, _)| param.kind != ParamKind::SelfType)
    };
    if declared().next().is_some() {
        let entries = declared().filter_map(|(param, &value)| {
            Some(NamedAttribute { name: Identifier::new(ctx, &param.name), value: value? })
        });
        printer.str(OPENER);
        printer.print_separated(entries, Printer::print_named_attribute);
        printer.str("}>");
    }
}
