//! The custom forms of `scf.for` and `scf.while`.

use opsmith::types::FunctionType;
use opsmith::{Attribute, OpSyntax};

use super::*;
use crate::scf::{ForOp, WhileOp, YieldOp};

impl OpSyntax for ForOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        if parser.eat_keyword("unsigned") {
            state.set_attr(parser.context(), Self::UNSIGNED_CMP_ATTR, Attribute::UNIT);
        }
        let counter = parser.parse_argument()?;
        parser.punct(TokenKind::Equal)?;
        let lower = parser.parse_operand()?;
        parser.expect_keyword("to")?;
        let upper = parser.parse_operand()?;
        parser.expect_keyword("step")?;
        let step = parser.parse_operand()?;

        let (mut arguments, mut inits, mut types): (_, _, List<Type>) = Default::default();
        if parser.eat_keyword("iter_args") {
            (arguments, inits) = parser.parse_assignment_list()?;
            parser.punct(TokenKind::Arrow)?;
            types = parser.parse_function_results()?;
        }
        let position = parser.name_position();
        if inits.len() != types.len() {
            let message = "mismatch in number of loop-carried values and defined values";
            return Err(parser.error_at(position, message));
        }
        let ty = if parser.eat(TokenKind::Colon) { parser.parse_type()? } else { Type::INDEX };
        set_types(&mut arguments, &types);
        arguments.insert(0, Argument { ty, ..counter });
        parse_body(parser, state, &arguments, YieldOp::NAME)?;
        resolve_all(parser, state, &[lower, upper, step], ty)?;
        parser.resolve_operands(&inits, &types, position, state)?;
        state.results = types;
        parser.parse_optional_attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let (arguments, operands) = (self.region(ir).arguments(ir), self.operands(ir));
        printer.str(if self.unsigned_cmp(ir) { " unsigned " } else { " " });
        printer.print_operand(arguments[0]);
        for (word, &bound) in [" = ", " to ", " step "].into_iter().zip(&operands) {
            printer.str(word);
            printer.print_operand(bound);
        }
        print_assignments(printer, " iter_args", &arguments[1..], &operands[3..]);
        print_results(printer, *self, false);
        let ty = arguments[0].ty(ir);
        if ty != Type::INDEX {
            printer.str("  : ");
            printer.print_type(ty);
        }
        print_body(printer, *self, self.region(ir));
        printer.print_attr_dict(*self, &[Self::UNSIGNED_CMP_ATTR]);
    }
}

impl OpSyntax for WhileOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let ctx = parser.context();
        let (mut arguments, mut inits) = Default::default();
        if parser.at(TokenKind::LParen) {
            (arguments, inits) = parser.parse_assignment_list()?;
        }
        let position = parser.offset();
        parser.punct(TokenKind::Colon)?;
        let found = parser.parse_type()?;
        let Some(ty) = found.cast::<FunctionType>(ctx) else {
            let found = found.display(ctx);
            let message = format!(
                "invalid kind of type specified: expected builtin.function, but found '{found}'"
            );
            return Err(parser.error_at(position, message));
        };
        let inputs = ty.inputs(ctx);
        if inputs.len() != inits.len() {
            let (wanted, given) = (inits.len(), inputs.len());
            let message =
                format!("expected as many input types as operands (expected {wanted} got {given})");
            return Err(parser.error_at(position, message));
        }
        state.results = ty.results(ctx).into();
        parser.resolve_operands(&inits, inputs, position, state)?;
        set_types(&mut arguments, inputs);
        state.regions.push(parser.parse_region(&arguments)?);
        parser.expect_keyword("do")?;
        state.regions.push(parser.parse_region(&[])?);
        parser.parse_optional_attr_dict_with_keyword(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        print_assignments(printer, " ", &self.before(ir).arguments(ir), &self.operands(ir));
        printer.str(" : ");
        printer.print_function_type(self.operand_types(ir), self.result_types(ir));
        print_block(printer, self.before(ir), true);
        printer.str(" do ");
        printer.print_region(self.after(ir));
        printer.print_attr_dict_with_keyword(*self, &[]);
    }
}
