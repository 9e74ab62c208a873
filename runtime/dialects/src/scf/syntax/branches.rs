//! The custom forms of the ops that run one region once.

use opsmith::attributes::DenseI64ArrayAttr;
use opsmith::{Attribute, OpSyntax};

use super::*;
use crate::scf::{ExecuteRegionOp, IfOp, SCFDialect, SwitchCasesDirective, YieldOp};

impl OpSyntax for IfOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let condition = parser.parse_operand()?;
        resolve_all(parser, state, &[condition], Type::I1)?;
        state.results = parse_arrow_types(parser)?;
        parse_body(parser, state, &[], YieldOp::NAME)?;
        if parser.eat_keyword("else") {
            parse_body(parser, state, &[], YieldOp::NAME)?;
        } else {
            state.regions.push(Region::new(parser.ir_mut()));
        }
        parser.parse_optional_attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.byte(b' ');
        printer.print_operand(self.condition(ir));
        print_results(printer, *self, false);
        print_body(printer, *self, self.then_region(ir));
        if !self.else_region(ir).is_empty(ir) {
            printer.str(" else");
            print_body(printer, *self, self.else_region(ir));
        }
        printer.print_attr_dict(*self, &[]);
    }
}

impl OpSyntax for ExecuteRegionOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        state.results = parse_arrow_types(parser)?;
        if parser.eat_keyword("no_inline") {
            state.set_attr(parser.context(), Self::NO_INLINE_ATTR, Attribute::UNIT);
        }
        state.regions.push(parser.parse_region(&[])?);
        parser.parse_optional_attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        print_results(printer, *self, true);
        if self.no_inline(ir) {
            printer.str(" no_inline");
        }
        print_block(printer, self.region(ir), true);
        printer.print_attr_dict(*self, &[Self::NO_INLINE_ATTR]);
    }
}

impl SwitchCasesDirective for SCFDialect {
    fn parse(parser: &mut OpParser<'_>) -> Result<(DenseI64ArrayAttr, List<Region>)> {
        let (mut values, mut regions) = (Vec::new(), List::new());
        while parser.eat_keyword("case") {
            values.push(parser.parse_integer()?);
            regions.push(parser.parse_region(&[])?);
        }
        Ok((DenseI64ArrayAttr::new(parser.context(), &values), regions))
    }

    fn print(printer: &mut OpPrinter<'_>, _: Op, values: DenseI64ArrayAttr, regions: List<Region>) {
        for (&value, region) in values.values(printer.ir()).iter().zip(regions) {
            printer.newline();
            printer.str("case ");
            printer.int(value);
            printer.byte(b' ');
            printer.print_region(region);
        }
    }
}
