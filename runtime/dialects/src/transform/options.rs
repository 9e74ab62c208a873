//! The options of `transform.apply_registered_pass`.

use std::collections::HashSet;

use opsmith::attributes::{AttrKind, DictionaryAttr};
use opsmith::text::{Delimiter, OpParser, OpPrinter, TokenKind};
use opsmith::{Attribute, Context, Identifier, Ir, NamedAttribute, Op, Result};

use super::{ApplyRegisteredPassOp, PassOptionsDirective, TransformDialect};

impl PassOptionsDirective for TransformDialect {
    fn parse(parser: &mut OpParser<'_>) -> Result<Option<DictionaryAttr>> {
        let (ctx, mut entries) = (parser.context(), Vec::new());
        let mut names = HashSet::new();
        parser.parse_list(Delimiter::Braces, " in options dictionary", |parser| {
            let position = parser.offset();
            let Some(name) =
                parser.parse_optional_keyword_or_string().filter(|name| !name.is_empty())
            else {
                return Err(parser.error("expected key to either be an identifier or a string"));
            };
            if !parser.eat(TokenKind::Equal) {
                return Err(parser.error("expected '=' after key in key-value pair"));
            }
            let name = Identifier::from_bytes(ctx, &name);
            if !names.insert(name) {
                return Err(parser.error_at(position, "duplicate keys found in options dictionary"));
            }
            entries.push(NamedAttribute::new(ctx, name, parser.parse_attribute()?));
            Ok(())
        })?;
        Ok(Some(DictionaryAttr::new(ctx, &entries)))
    }

    fn print(printer: &mut OpPrinter<'_>, _: Op, options: Option<DictionaryAttr>) {
        let ir = printer.ir();
        printer.byte(b'{');
        printer.print_separated(options.iter().flat_map(|it| it.entries(ir)), |printer, entry| {
            printer.print_string(entry.name.as_bytes(ir));
            printer.str(" = ");
            let AttrKind::Array(values) = entry.value.kind(ir) else {
                return printer.print_attribute(entry.value);
            };
            // Unlike an array attribute, this leaves out no type.
            printer.byte(b'[');
            printer
                .print_separated(values.elements(ir), |printer, &it| printer.print_attribute(it));
            printer.byte(b']');
        });
        printer.byte(b'}');
    }
}

impl ApplyRegisteredPassOp {
    /// The options as a pipeline has them.
    pub(super) fn option_text(self, ir: &Ir) -> String {
        let option = |entry: &NamedAttribute| {
            let values = match entry.value.kind(ir) {
                AttrKind::Array(array) => array.elements(ir),
                _ => std::slice::from_ref(&entry.value),
            };
            let values = Vec::from_iter(values.iter().map(|&value| value_text(ir, value)));
            format!("{}={}", entry.name.as_str(ir), values.join(","))
        };
        Vec::from_iter(self.options(ir).entries(ir).iter().map(option)).join(" ")
    }
}

fn value_text(ctx: &Context, value: Attribute) -> String {
    match value.kind(ctx) {
        // Braces keep a space from ending the value.
        AttrKind::String(text) if text.value(ctx).contains(' ') => {
            format!("{{{}}}", text.value(ctx))
        }
        AttrKind::String(text) => text.value(ctx).to_owned(),
        AttrKind::Integer(number) if number.ty(ctx) != opsmith::Type::I1 => {
            number.value(ctx).to_decimal(true)
        }
        AttrKind::Float(number) => number.as_f64(ctx).to_string(),
        _ => value.display(ctx).to_string(),
    }
}
