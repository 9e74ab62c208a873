//! The custom forms.

use opsmith::attributes::{DenseI32ArrayAttr, DenseI64ArrayAttr};
use opsmith::interfaces::LoopLikeOpInterfaceMethods;
use opsmith::text::DynamicIndexList;
use opsmith::text::{
    Argument, Delimiter, OpParser, OpPrinter, RegionStyle, TokenKind, UnresolvedOperand,
};
use opsmith::types::FunctionType;
use opsmith::{
    Attribute, Builder, List, NativeTrait, Op, OpState, OpSyntax, Region, Result, Type, Value,
};

use super::*;

const SEGMENTS: &str = "operandSegmentSizes";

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

fn set_segments(parser: &OpParser<'_>, state: &mut OpState, sizes: [usize; 4]) {
    let ctx = parser.context();
    state.set_attr(ctx, SEGMENTS, DenseI32ArrayAttr::new(ctx, &sizes.map(|size| size as i32)));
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

impl OpSyntax for IfOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let condition = parser.parse_operand()?;
        resolve_all(parser, state, &[condition], Type::I1)?;
        state.results = parse_arrow_types(parser)?;
        parse_body(parser, state, &[], "scf.yield")?;
        if parser.eat_keyword("else") {
            parse_body(parser, state, &[], "scf.yield")?;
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
            state.set_attr(parser.context(), "no_inline", Attribute::UNIT);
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
        printer.print_attr_dict(*self, &["no_inline"]);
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

impl OpSyntax for ForOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        if parser.eat_keyword("unsigned") {
            state.set_attr(parser.context(), "unsignedCmp", Attribute::UNIT);
        }
        let counter = parser.parse_argument()?;
        parser.punct(TokenKind::Equal)?;
        let lower = parser.parse_operand()?;
        parser.expect_keyword("to")?;
        let upper = parser.parse_operand()?;
        parser.expect_keyword("step")?;
        let step = parser.parse_operand()?;

        let (mut arguments, mut inits) = Default::default();
        if parser.eat_keyword("iter_args") {
            (arguments, inits) = parser.parse_assignment_list()?;
            parser.punct(TokenKind::Arrow)?;
            state.results = parser.parse_function_results()?;
        }
        let position = parser.name_position();
        if inits.len() != state.results.len() {
            let message = "mismatch in number of loop-carried values and defined values";
            return Err(parser.error_at(position, message));
        }
        let ty = if parser.eat(TokenKind::Colon) { parser.parse_type()? } else { Type::INDEX };
        let types = state.results.clone();
        set_types(&mut arguments, &types);
        arguments.insert(0, Argument { ty, ..counter });
        parse_body(parser, state, &arguments, "scf.yield")?;
        resolve_all(parser, state, &[lower, upper, step], ty)?;
        parser.resolve_operands(&inits, &types, position, state)?;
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
        printer.print_attr_dict(*self, &["unsignedCmp"]);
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
        parse_body(parser, state, &counters, "scf.reduce")?;
        set_segments(parser, state, [rank, rank, rank, inits.len()]);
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
        printer.print_attr_dict(*self, &[SEGMENTS]);
    }
}

const STATIC_BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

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
        set_segments(parser, state, sizes);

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
        printer.print_attr_dict(*self, &[SEGMENTS, lower, upper, step]);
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
