use opsmith::builtin::ModuleOp;
use opsmith::interfaces::{BuildJump, DialectInlinerInterfaceMethods};
use opsmith::text::{OpParser, OpPrinter, UnresolvedOperand};
use opsmith::{Builder, Context, Ir, Op, Result, Type, Value};
use opsmith_dialects::func::FuncOp;

opsmith::include_td!("defs/toy.td");

// sample: generated-rust.md: impl TimedMethods

// sample: assembly-formats.md: impl ScaledDirective

// sample: llvm-and-transform.md: impl DialectInlinerInterfaceMethods

fn ops(builder: &mut Builder<'_>, op: Op, x: Value, y: Value) {
    // sample: generated-rust.md: AddOp::build
}

#[test]
fn types() -> Result<()> {
    let ctx = &Context::new();
    // sample: generated-rust.md: PairType::new
    assert_eq!(first, Type::I32);
    Ok(())
}

#[test]
fn interfaces() {
    let ir = &mut Ir::new(&Context::new());
    let module = ModuleOp::build(&mut Builder::detached(ir));
    let op = *SumOp::build(&mut Builder::at_end(ir, module.body(ir)));
    assert!(op.is::<Timed>(ir) && !is_free(ir, op));
}
