//! Writes a value.

use opsmith_schema::format::{Class, Stripped, Syntax};

use super::enums;
use super::stripped::dense_element;
use crate::attributes::{
    AffineMapAttr, ArrayAttr, Attribute, DenseArrayAttr, DialectAttr, FloatAttr, IntegerAttr,
    IntegerSetAttr, StringAttr, TypeAttr,
};
use crate::context::Context;
use crate::registry::DialectPart;
use crate::text::Printer;
use crate::types::{DialectType, Type};

/// A value that does not fit its syntax, in IR that does not verify, is written as an attribute.
#[inline]
pub(in crate::text::format) fn print(
    printer: &mut Printer,
    part: &DialectPart,
    syntax: &Syntax,
    value: Attribute,
) {
    if print_fitting(printer, part, syntax, value).is_none() {
        printer.print_attribute(value);
    }
}

/// Writes nothing where it gives `None`.
fn print_fitting(
    printer: &mut Printer,
    part: &DialectPart,
    syntax: &Syntax,
    value: Attribute,
) -> Option<()> {
    let ctx = printer.context();
    match syntax {
        Syntax::Attribute { value_type: Some(_), .. } => {
            printer.print_attribute_without_type(value)
        }
        Syntax::Attribute { class, .. } => match class.stripped.as_ref()? {
            Stripped::Def(def) => {
                let found = value.cast::<DialectAttr>(ctx)?.def(ctx);
                (ctx.registry().def(found).desc().class == *def)
                    .then(|| printer.print_stripped_attribute(value))?;
            }
            dense => {
                let array = value.cast::<DenseArrayAttr>(ctx)?;
                (array.element_type(ctx) == dense_element(dense))
                    .then(|| printer.print_dense_array_body(array))?;
            }
        },
        Syntax::Type(class) => print_type(printer, class, value.cast::<TypeAttr>(ctx)?.value(ctx)),
        Syntax::SymbolName => {
            printer.print_symbol_name(value.cast::<StringAttr>(ctx)?.identifier(ctx))
        }
        Syntax::String => printer.print_string(value.cast::<StringAttr>(ctx)?.bytes(ctx)),
        Syntax::Bool => printer.print_bool(value.cast::<IntegerAttr>(ctx)?.as_u64(ctx) != 0),
        Syntax::Unit => printer.str(if value == Attribute::FALSE { "unit_absent" } else { "unit" }),
        Syntax::Integer { signed, .. } => {
            printer.print_ap_int(&value.cast::<IntegerAttr>(ctx)?.value(ctx), *signed)
        }
        Syntax::Float => printer.print_float(value.cast::<FloatAttr>(ctx)?.value(ctx)),
        Syntax::AffineMap => printer.print_affine_map(value.cast::<AffineMapAttr>(ctx)?),
        Syntax::IntegerSet => printer.print_integer_set(value.cast::<IntegerSetAttr>(ctx)?),
        Syntax::Enum { id, quoting } => {
            let value = unwrapped(ctx, value).cast::<IntegerAttr>(ctx)?.as_u64(ctx);
            enums::print(printer, &part.desc().enums[*id as usize], *quoting, value);
        }
        Syntax::List(element) => {
            print_list(printer, part, element, value.cast::<ArrayAttr>(ctx)?.elements(ctx))
        }
        Syntax::Array { element, .. } => {
            let values = match value.cast::<DenseArrayAttr>(ctx) {
                Some(array) if array.element_type(ctx).is_integer() => {
                    let integer =
                        |bits| IntegerAttr::from_ap_int(ctx, array.element_type(ctx), bits).into();
                    array.bits(ctx).map(integer).collect()
                }
                _ => value.cast::<ArrayAttr>(ctx)?.elements(ctx).to_vec(),
            };
            printer.byte(b'[');
            print_list(printer, part, element, &values);
            printer.byte(b']');
        }
        Syntax::Maybe { element, wrapped } => match *value.cast::<ArrayAttr>(ctx)?.elements(ctx) {
            [] => printer.str("none"),
            [value] if *wrapped => print_named(printer, part, "some", element, value),
            [value] => print(printer, part, element, value),
            _ => return None,
        },
        Syntax::Named { name, element } => print_named(printer, part, name, element, value),
        Syntax::Wrapped { element, .. } => print(printer, part, element, unwrapped(ctx, value)),
    }
    Some(())
}

/// An enum property may be held in its enum's attribute.
pub(in crate::text::format) fn unwrapped(ctx: &Context, value: Attribute) -> Attribute {
    match value.cast::<DialectAttr>(ctx).map(|attr| attr.params(ctx)) {
        Some(&[Some(inner)]) => inner,
        _ => value,
    }
}

fn print_list(printer: &mut Printer, part: &DialectPart, element: &Syntax, values: &[Attribute]) {
    printer.print_separated(values, |printer, &value| print(printer, part, element, value));
}

fn print_named(
    printer: &mut Printer,
    part: &DialectPart,
    name: &str,
    element: &Syntax,
    value: Attribute,
) {
    printer.str(name);
    printer.byte(b'<');
    print(printer, part, element, value);
    printer.byte(b'>');
}

#[inline]
pub(in crate::text::format) fn print_type(printer: &mut Printer, class: &Class, ty: Type) {
    let ctx = printer.context();
    if let Some(Stripped::Def(def)) = &class.stripped
        && ty
            .cast::<DialectType>(ctx)
            .is_some_and(|ty| ctx.registry().def(ty.def(ctx)).desc().class == *def)
    {
        printer.print_stripped_type(ty);
    } else {
        printer.print_type(ty);
    }
}
