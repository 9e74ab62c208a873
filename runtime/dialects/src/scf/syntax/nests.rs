//! The custom forms of `scf.parallel` and `scf.forall`.

use opsmith::attributes::{DenseI32ArrayAttr, DenseI64ArrayAttr};
use opsmith::interfaces::LoopLikeOpInterfaceMethods;
use opsmith::text::{Delimiter, DynamicIndexList};
use opsmith::{Builder, Context, NativeTrait, OpSyntax};

use super::*;
use crate::scf::{ForallOp, InParallelOp, ParallelOp, ReduceOp};

fn segments(ctx: &Context, sizes: [usize; 4]) -> DenseI32ArrayAttr {
    DenseI32ArrayAttr::new(ctx, &sizes.map(|size| size as i32))
}

/// Reads `(%i, %j)`.
fn parse_counters(parser: &mut OpParser<'_>) -> Result<Vec<Argument>> {
    let mut counters = Vec::new();
    parser.parse_list(Delimiter::Paren, " in argument list", |parser| {
        counters.push(Argument { ty: Type::INDEX, ..parser.parse_argument()? });
        Ok(())
    })?;
    Ok(counters)
}

fn parse_parenthesized(parser: &mut OpParser<'_>) -> Result<List<UnresolvedOperand>> {
    let mut operands = List::new();
    parser.parse_list(Delimiter::Paren, " in operand list", |parser| {
        operands.push(parser.parse_operand()?);
        Ok(())
    })?;
    Ok(operands)
}

fn print_parenthesized(printer: &mut OpPrinter<'_>, prefix: &str, values: List<Value>) {
    printer.str(prefix);
    printer.byte(b'(');
    printer.print_operands(values);
    printer.byte(b')');
}

impl OpSyntax for ParallelOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let counters = parse_counters(parser)?;
        let rank = counters.len();
        parser.punct(TokenKind::Equal)?;
        for next_word in [Some("to"), Some("step"), None] {
            let position = parser.offset();
            let bounds = parse_parenthesized(parser)?;
            if bounds.len() != rank {
                return Err(parser.error_at(position, format!("expected {rank} operands")));
            }
            resolve_all(parser, state, &bounds, Type::INDEX)?;
            next_word.map_or(Ok(()), |word| parser.expect_keyword(word))?;
        }
        let inits =
            if parser.eat_keyword("init") { parse_parenthesized(parser)? } else { List::new() };
        let types = parse_arrow_types(parser)?;
        parse_body(parser, state, &counters, ReduceOp::NAME)?;
        let (ctx, sizes) = (parser.context(), [rank, rank, rank, inits.len()]);
        state.set_attr(ctx, Self::OPERAND_SEGMENT_SIZES_ATTR, segments(ctx, sizes));
        parser.parse_optional_attr_dict(state)?;
        let position = parser.name_position();
        parser.resolve_operands(&inits, &types, position, state)?;
        state.results = types;
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        print_parenthesized(printer, " ", self.induction_vars(ir));
        print_parenthesized(printer, " = ", self.lower_bound(ir));
        print_parenthesized(printer, " to ", self.upper_bound(ir));
        print_parenthesized(printer, " step ", self.step(ir));
        if self.num_results(ir) > 0 {
            print_parenthesized(printer, " init ", self.init_vals(ir));
        }
        print_results(printer, *self, true);
        print_block(printer, self.region(ir), true);
        printer.print_attr_dict(*self, &[Self::OPERAND_SEGMENT_SIZES_ATTR]);
    }
}

const STATIC_BOUNDS: [&str; 3] = [
    ForallOp::STATIC_LOWER_BOUND_ATTR,
    ForallOp::STATIC_UPPER_BOUND_ATTR,
    ForallOp::STATIC_STEP_ATTR,
];

/// Reads one of the lists of an `scf.forall`, and gives the number of its operands.
fn parse_bounds(parser: &mut OpParser<'_>, state: &mut OpState, name: &str) -> Result<usize> {
    let (ctx, read) = (parser.context(), parser.parse_dynamic_index_list(Delimiter::Paren, false)?);
    resolve_all(parser, state, &read.values, Type::INDEX)?;
    state.set_attr(ctx, name, DenseI64ArrayAttr::new(ctx, &read.integers));
    Ok(read.values.len())
}

fn print_bounds(printer: &mut OpPrinter<'_>, prefix: &str, integers: &[i64], values: List<Value>) {
    let (integers, scalable, types) = (integers.into(), List::new(), List::new());
    printer.str(prefix);
    let bounds = DynamicIndexList { values, integers, scalable, types };
    printer.print_dynamic_index_list(&bounds, Delimiter::Paren);
}

impl OpSyntax for ForallOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let (ctx, [lower, upper, step]) = (parser.context(), STATIC_BOUNDS);
        let mut arguments = parse_counters(parser)?;
        let mut sizes = [0; 4];
        if parser.eat_keyword("in") {
            sizes[1] = parse_bounds(parser, state, upper)?;
            for (name, value) in [(lower, 0), (step, 1)] {
                let values = vec![value; arguments.len()];
                state.set_attr(ctx, name, DenseI64ArrayAttr::new(ctx, &values));
            }
        } else {
            parser.punct(TokenKind::Equal)?;
            sizes[0] = parse_bounds(parser, state, lower)?;
            parser.expect_keyword("to")?;
            sizes[1] = parse_bounds(parser, state, upper)?;
            parser.expect_keyword("step")?;
            sizes[2] = parse_bounds(parser, state, step)?;
        }
        let position = parser.offset();
        if parser.eat_keyword("shared_outs") {
            let (mut shared, outputs) = parser.parse_assignment_list()?;
            let types = parse_arrow_types(parser)?;
            parser.resolve_operands(&outputs, &types, position, state)?;
            set_types(&mut shared, &types);
            arguments.append(&mut shared);
            (sizes[3], state.results) = (outputs.len(), types);
        }
        state.set_attr(ctx, Self::OPERAND_SEGMENT_SIZES_ATTR, segments(ctx, sizes));

        let region = parser.parse_region(&arguments)?;
        state.regions.push(region);
        let ir = parser.ir_mut();
        let block = region.last_block(ir).unwrap_or_else(|| region.add_block(ir, &[]));
        if !block.last_op(ir).is_some_and(|op| op.has_trait(ir, NativeTrait::Terminator)) {
            let exit = InParallelOp::build(Builder::at_end(ir, block).set_location(state.location));
            exit.region(ir).add_block(ir, &[]);
        }
        parser.parse_optional_attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let (lower, step) = (self.static_lower_bound(ir), self.static_step(ir));
        print_parenthesized(printer, " ", self.induction_vars(ir));
        let is_normal = self.counts_from_zero_by_one(ir);
        if !is_normal {
            print_bounds(printer, " = ", lower, self.dynamic_lower_bound(ir));
        }
        let word = if is_normal { " in " } else { " to " };
        print_bounds(printer, word, self.static_upper_bound(ir), self.dynamic_upper_bound(ir));
        if !is_normal {
            print_bounds(printer, " step ", step, self.dynamic_step(ir));
        }
        print_assignments(printer, " shared_outs", &self.region_iter_args(ir), &self.outputs(ir));
        print_results(printer, *self, false);
        print_body(printer, *self, self.region(ir));
        let [lower, upper, step] = STATIC_BOUNDS;
        printer.print_attr_dict(*self, &[Self::OPERAND_SEGMENT_SIZES_ATTR, lower, upper, step]);
    }
}

impl OpSyntax for InParallelOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let region = parser.parse_region(&[])?;
        if region.is_empty(parser.ir()) {
            region.add_block(parser.ir_mut(), &[]);
        }
        state.regions.push(region);
        parser.parse_optional_attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        print_block(printer, self.region(printer.ir()), true);
        printer.print_attr_dict(*self, &[]);
    }
}
