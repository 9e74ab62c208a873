//! The custom forms, and the pieces that they share.

mod branches;
mod loops;
mod nests;

use opsmith::text::{Argument, OpParser, OpPrinter, RegionStyle, TokenKind, UnresolvedOperand};
use opsmith::{List, Op, OpState, Region, Result, Type, Value};

use super::exit_of;

fn parse_arrow_types(parser: &mut OpParser<'_>) -> Result<List<Type>> {
    if parser.eat(TokenKind::Arrow) { parser.parse_function_results() } else { Ok(List::new()) }
}

/// Reads a region, in which a last `terminator` may be left out.
fn parse_body(
    parser: &mut OpParser<'_>,
    state: &mut OpState,
    arguments: &[Argument],
    terminator: &str,
) -> Result<()> {
    let region = parser.parse_region(arguments)?;
    parser.ensure_terminator(region, terminator, state.location);
    state.regions.push(region);
    Ok(())
}

fn set_types(arguments: &mut [Argument], types: &[Type]) {
    arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
}

fn resolve_all(
    parser: &mut OpParser<'_>,
    state: &mut OpState,
    operands: &[UnresolvedOperand],
    ty: Type,
) -> Result<()> {
    for &operand in operands {
        state.operands.push(parser.resolve_operand(operand, ty)?);
    }
    Ok(())
}

/// Writes `prefix(%argument = %init, ...)` unless there are none.
fn print_assignments(printer: &mut OpPrinter<'_>, prefix: &str, names: &[Value], inits: &[Value]) {
    if inits.is_empty() {
        return;
    }
    printer.str(prefix);
    printer.byte(b'(');
    printer.print_separated(names.iter().zip(inits), |printer, (&name, &init)| {
        printer.print_operand(name);
        printer.str(" = ");
        printer.print_operand(init);
    });
    printer.byte(b')');
}

/// Writes ` -> (types)` if there are results. A lone type may do without the parentheses.
fn print_results(printer: &mut OpPrinter<'_>, op: Op, may_be_bare: bool) {
    let types = op.result_types(printer.ir());
    if types.is_empty() {
        return;
    }
    printer.str(" -> ");
    if may_be_bare {
        return printer.print_function_results(types);
    }
    printer.byte(b'(');
    printer.print_types(types);
    printer.byte(b')');
}

fn print_block(printer: &mut OpPrinter<'_>, region: Region, terminators: bool) {
    printer.byte(b' ');
    let style = RegionStyle { entry_arguments: false, terminators, empty_block: false };
    printer.print_region_with(region, style);
}

/// Writes a region, without its terminator if the parser would put back the same.
fn print_body(printer: &mut OpPrinter<'_>, op: Op, region: Region) {
    let ir = printer.ir();
    let has_content = |exit: Op| {
        exit.has_discardable_attrs(ir)
            || exit.regions(ir).iter().any(|region| region.iter_ops(ir).next().is_some())
    };
    let needed = op.num_results(ir) > 0 || exit_of(ir, region).is_some_and(has_content);
    print_block(printer, region, needed);
}
