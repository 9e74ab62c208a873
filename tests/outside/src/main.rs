//! Uses MLIR's unmodified `arith` dialect, and prints IR for `mlir-opt` to read.

use opsmith::attributes::{DenseI32ArrayAttr, IntegerAttr, StringAttr, UnitAttr};
use opsmith::builtin::ModuleOp;
use opsmith::interfaces::SelectLikeOpInterface;
use opsmith::{Builder, Context, Ir, Op, Type};

mod arith {
    opsmith::include_td!(
        "mlir/Dialect/Arith/IR/ArithOps.td",
        include = [env!("MLIR_INCLUDE")],
        hooks = optional,
    );
}

mod rocdl {
    opsmith::include_td!("defs/rocdl.td", include = [env!("MLIR_INCLUDE")]);
}

fn main() {
    let ctx = Context::new();
    ctx.register::<arith::ArithDialect>();
    assert_eq!(ctx.registry().ops().filter(|op| op.dialect_name() == "arith").count(), 51);
    let ir = &mut Ir::new(&ctx);
    floats_are_refused(ir);
    named_attributes(ir);
    let module = minimum(ir);
    module.verify(ir).unwrap();
    println!("{}", module.display(ir));
}

fn constant(builder: &mut Builder<'_>, text: &str) -> opsmith::Value {
    let value = opsmith::Attribute::parse(builder, text).unwrap();
    let value: opsmith::attributes::TypedAttr = value.cast(builder).unwrap();
    arith::ConstantOp::build(builder, value).result(builder)
}

fn minimum(ir: &mut Ir) -> ModuleOp {
    let module = ModuleOp::build(&mut Builder::detached(ir));
    let body = module.body(ir);
    let b = &mut Builder::at_end(ir, body);
    let (x, y) = (constant(b, "3 : i32"), constant(b, "4 : i32"));
    let less = arith::CmpIOp::build_with(b, Type::I1, arith::CmpIPredicate::Slt, x, y).result(b);
    let select: Op = arith::SelectOp::build(b, less, x, y).into();

    let select = select.cast::<SelectLikeOpInterface>(ir).unwrap();
    assert_eq!([select.condition(ir), select.true_value(ir), select.false_value(ir)], [less, x, y]);
    module
}

fn floats_are_refused(ir: &mut Ir) {
    let module = ModuleOp::build(&mut Builder::detached(ir));
    let body = module.body(ir);
    let b = &mut Builder::at_end(ir, body);
    let half = constant(b, "0.5 : f32");
    arith::AddIOp::build(b, half, half);
    assert_eq!(
        module.verify(ir).unwrap_err().message(),
        "'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'"
    );
}

fn named_attributes(ir: &mut Ir) {
    let entry = rocdl::EntryOp::build(&mut Builder::detached(ir));
    let module = ModuleOp::build(&mut Builder::detached(ir));
    let blocks = [entry.body(ir).add_block(ir, &[]), module.body(ir)];
    for (op, block, is_inherent) in [(*entry, blocks[0], true), (*module, blocks[1], false)] {
        let inner = constant(&mut Builder::at_end(ir, block), "0").defining_op(ir).unwrap();
        macro_rules! check {
            ($named:ty, $value:expr) => {
                let value = $value;
                assert_eq!(<$named>::lookup(ir, inner), None);
                <$named>::set(ir, op, value);
                assert_eq!(<$named>::lookup(ir, inner), Some(value));
                let name = if is_inherent { <$named>::MNEMONIC } else { <$named>::SCOPED_NAME };
                assert_eq!(op.attr(ir, name), Some(value.into()));
            };
        }
        check!(rocdl::KernelAttr, UnitAttr::default());
        check!(rocdl::ReqdWorkGroupSizeAttr, DenseI32ArrayAttr::new(ir, &[8, 4, 1]));
        check!(rocdl::FlatWorkGroupSizeAttr, StringAttr::new(ir, "1,256"));
        check!(rocdl::MaxFlatWorkGroupSizeAttr, IntegerAttr::new(ir, Type::I32, 256));
        check!(rocdl::WavesPerEuAttr, IntegerAttr::new(ir, Type::I32, 2));
        assert_eq!(op.has_discardable_attrs(ir), !is_inherent);
        op.verify(ir).unwrap();
    }
}
