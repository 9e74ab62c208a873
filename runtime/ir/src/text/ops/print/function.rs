//! The syntax that function-like ops share.

use super::{OpPrinter, RegionStyle};
use crate::attributes::{
    ArrayAttr, Attribute, DictionaryAttr, NamedAttribute, StringAttr, TypeAttr,
};
use crate::context::Context;
use crate::ir::Op;
use crate::types::{FunctionType, Type};

const IN_SIGNATURE: [&str; 5] =
    ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// The entries of one dictionary in an array of them.
fn entries(ctx: &Context, array: Option<Attribute>, index: usize) -> &[NamedAttribute] {
    let element = array.and_then(|array| array.cast::<ArrayAttr>(ctx)?.elements(ctx).get(index));
    element
        .and_then(|element| element.cast::<DictionaryAttr>(ctx))
        .map_or(&[], |found| found.entries(ctx))
}

impl OpPrinter<'_> {
    /// Writes `(%a: i32 {attributes}) -> f32`, with the op's `arg_attrs` and `res_attrs`. The
    /// arguments are named if its first region has a block.
    pub fn print_function_signature(
        &mut self,
        op: Op,
        inputs: &[Type],
        is_variadic: bool,
        results: &[Type],
    ) {
        let ir = self.ir();
        let (argument_attrs, result_attrs) = (op.attr(ir, "arg_attrs"), op.attr(ir, "res_attrs"));
        let arguments = op.regions(ir).first().map(|body| body.arguments(ir)).unwrap_or_default();
        self.byte(b'(');
        self.print_separated(inputs.iter().enumerate(), |printer, (index, &ty)| {
            let attributes = entries(ir, argument_attrs, index);
            if let Some(&argument) = arguments.get(index) {
                printer.print_region_argument(argument, attributes);
            } else {
                printer.print_type(ty);
                printer.print_attributes(attributes);
            }
        });
        if is_variadic {
            self.str(if inputs.is_empty() { "..." } else { ", ..." });
        }
        self.byte(b')');

        let is_bare = match results {
            [] => return,
            [only] => !only.is::<FunctionType>(ir) && entries(ir, result_attrs, 0).is_empty(),
            _ => false,
        };
        self.str(if is_bare { " -> " } else { " -> (" });
        self.print_separated(results.iter().enumerate(), |printer, (index, &ty)| {
            printer.print_type(ty);
            printer.print_attributes(entries(ir, result_attrs, index));
        });
        self.str(if is_bare { "" } else { ")" });
    }

    /// Writes all of an op that [`OpParser::parse_function_op`](crate::text::OpParser::parse_function_op)
    /// reads.
    pub fn print_function_op(&mut self, op: Op) {
        let ir = self.ir();
        let string = |name: &str| op.attr(ir, name)?.cast::<StringAttr>(ir);
        if let Some(visibility) = string("sym_visibility") {
            self.byte(b' ');
            self.str(visibility.value(ir));
        }
        if let Some(name) = string("sym_name") {
            self.byte(b' ');
            self.print_symbol_name(name.identifier(ir));
        }
        let ty = op.attr(ir, "function_type").and_then(|ty| ty.cast::<TypeAttr>(ir));
        if let Some(ty) = ty.and_then(|ty| ty.value(ir).cast::<FunctionType>(ir)) {
            self.print_function_signature(op, ty.inputs(ir), false, ty.results(ir));
        }
        self.print_attr_dict_with_keyword(op, &IN_SIGNATURE);
        if let Some(&body) = op.regions(ir).first().filter(|body| !body.is_empty(ir)) {
            self.byte(b' ');
            self.print_region_with(
                body,
                RegionStyle { entry_arguments: false, ..RegionStyle::default() },
            );
        }
    }
}
