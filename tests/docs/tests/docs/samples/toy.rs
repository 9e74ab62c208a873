//! Uses of a dialect's generated Rust.

use opsmith::builtin::ModuleOp;
use opsmith::interfaces::{BuildJump, DialectInlinerInterfaceMethods};
use opsmith::text::{OpParser, OpPrinter, UnresolvedOperand};
use opsmith::{Builder, Context, Ir, Op, Result, Type, Value};
use opsmith_dialects::func::FuncOp;

opsmith::include_td!("defs/toy.td");

impl TimedMethods for SumOp {
    fn latency(self, ir: &Ir) -> i64 { 3 }
}

impl ScaledDirective for ToyDialect {
    fn parse(parser: &mut OpParser<'_>, loud: bool) -> Result<(UnresolvedOperand, Option<i64>)> {
        let input = parser.parse_operand()?;
        Ok((input, parser.eat_keyword(if loud { "TWICE" } else { "twice" }).then_some(2)))
    }

    fn print(printer: &mut OpPrinter<'_>, _: Op, input: Value, factor: Option<i64>, loud: bool) {
        printer.print_operand(input);
        if factor.is_some() {
            printer.str(if loud { " TWICE" } else { " twice" });
        }
    }
}

impl DialectInlinerInterfaceMethods for ToyDialect {
    fn can_add_blocks(ir: &Ir, op: Op) -> bool {
        op.is::<FuncOp>(ir)
    }

    fn jump_for_return(_: &Ir, _: Op) -> Option<BuildJump> {
        Some(|b, block, values| _ = JumpOp::build(b, values, block))
    }
}

fn ops(builder: &mut Builder<'_>, ir: &mut Ir, op: Op, x: Value, y: Value) {
    let add = AddOp::build(builder, x, y);
    add.set_label(ir, Some("total"));
    let width = add.sum_type(ir).width();
    if let Some(add) = op.cast::<AddOp>(ir) { /* ... */ }
}

#[test]
fn types() -> Result<(), Box<dyn std::error::Error>> {
    let ctx = &Context::new();
    let pair = PairType::new(ctx, Type::I32, "name");     // panics where try_new fails
    let pair = PairType::try_new(ctx, Type::I32, "name")?; // checks constraints and the verifier
    let first = pair.first(ctx);
    assert_eq!(first, Type::I32);
    Ok(())
}

#[test]
fn interfaces() {
    let ir = &mut Ir::new(&Context::new());
    let module = ModuleOp::build(&mut Builder::detached(ir));
    let op = *SumOp::build(&mut Builder::at_end(ir, module.body(ir)));
    let is_free = op.cast::<Timed>(ir).is_some_and(|timed| timed.is_free(ir));
    assert!(op.is::<Timed>(ir) && !is_free);
}
