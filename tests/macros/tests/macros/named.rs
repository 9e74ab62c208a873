use opsmith::attributes::{IntegerAttr, StringAttr};
use opsmith::{Builder, Context, Ir, NamedAttribute, Op, Type};

use crate::{block_with, module, reprint};

opsmith::td! {
    def Gpu_Dialect : Dialect {
        let name = "gpu";
        let discardableAttrs = (ins "::mlir::IntegerAttr":$grid_size);
    }
    def Gpu_Waves : NamedAttrDef<Gpu_Dialect, "Waves", "waves", "::mlir::IntegerAttr">;
    def Gpu_Entry : NamedAttrDef<Gpu_Dialect, "Entry", "entry", "::mlir::StringAttr"> {
        let allowedOps = ["gpu.kernel"];
    }

    def Gpu_KernelOp : Op<Gpu_Dialect, "kernel", [IsolatedFromAbove, NoTerminator]> {
        let arguments = (ins OptionalAttr<I32Attr>:$waves, OptionalAttr<I32Attr>:$grid_size);
        let regions = (region AnyRegion:$body);
    }
    def Gpu_ScopeOp : Op<Gpu_Dialect, "scope", [NoTerminator]> {
        let arguments = (ins OptionalAttr<StrAttr>:$waves);
        let regions = (region AnyRegion:$body);
    }
}

fn number(ir: &Ir, value: i64) -> IntegerAttr {
    IntegerAttr::new(ir, Type::I32, value)
}

fn inside(ir: &mut Ir, op: impl Into<Op>) -> Builder<'_> {
    let block = op.into().region(ir, 0).add_block(ir, &[]);
    Builder::at_end(ir, block)
}

#[test]
fn a_fitting_slot_is_used_even_while_it_is_empty() {
    let (mut ir, block, _) = block_with(&[]);
    let kernel = KernelOp::build(&mut Builder::at_end(&mut ir, block));
    assert_eq!(WavesAttr::name(&ir, kernel).as_str(&ir), WavesAttr::MNEMONIC);
    assert!(!WavesAttr::has(&ir, kernel));
    let two = number(&ir, 2);
    WavesAttr::set(&mut ir, kernel, two);
    assert_eq!((kernel.waves(&ir), WavesAttr::get(&ir, kernel)), (Some(2), Some(two)));
    assert!(!kernel.has_discardable_attrs(&ir));
    assert_eq!(WavesAttr::remove(&mut ir, kernel), Some(two));
    assert_eq!(kernel.waves(&ir), None);
}

#[test]
fn any_other_op_uses_the_scoped_name() {
    let (mut ir, block, _) = block_with(&[]);
    let builder = &mut Builder::at_end(&mut ir, block);
    let (other_kind, kernel) = (ScopeOp::build(builder), KernelOp::build(builder));
    let two = number(&ir, 2);
    for op in [*other_kind, module(&mut ir)] {
        WavesAttr::set(&mut ir, op, two);
        assert_eq!(op.discardable_attrs(&ir), [WavesAttr::create(&ir, two)]);
        assert_eq!(WavesAttr::name(&ir, op).as_str(&ir), "gpu.waves");
    }
    GridSizeAttr::set(&mut ir, kernel, two);
    assert_eq!(
        (kernel.grid_size(&ir), kernel.attr(&ir, "gpu.grid_size")),
        (None, Some(two.into()))
    );
}

#[test]
fn names_are_told_apart() {
    let ctx = &Context::new();
    let scoped = EntryAttr::create(ctx, StringAttr::new(ctx, "a"));
    let inherent = NamedAttribute::new(ctx, "entry", scoped.value);
    assert!(
        EntryAttr::is(ctx, scoped)
            && !EntryAttr::is_inherent(ctx, scoped)
            && !WavesAttr::is(ctx, scoped)
    );
    assert!(EntryAttr::is_inherent(ctx, inherent) && !EntryAttr::is(ctx, inherent));
}

#[test]
fn lookup_stops_after_the_first_isolated_op() {
    let (mut ir, block, _) = block_with(&[]);
    let outer = ScopeOp::build(&mut Builder::at_end(&mut ir, block));
    let kernel = KernelOp::build(&mut inside(&mut ir, outer));
    let middle = ScopeOp::build(&mut inside(&mut ir, kernel));
    let leaf = ScopeOp::build(&mut inside(&mut ir, middle));
    for (op, value, found) in
        [(*outer, 1, None), (*kernel, 2, Some(2)), (*middle, 3, Some(3)), (*leaf, 4, Some(4))]
    {
        let value = number(&ir, value);
        WavesAttr::set(&mut ir, op, value);
        assert_eq!(WavesAttr::lookup(&ir, leaf).map(|value| value.as_i64(&ir)), found);
    }
}

#[test]
fn text_is_verified() {
    let ctx = &Context::new();
    ctx.register::<GpuDialect>();
    reprint(ctx, r#""a.b"() {gpu.waves = 1} : () -> ()"#).unwrap();
    let wrong_kind = reprint(ctx, r#""a.b"() {gpu.waves = "many"} : () -> ()"#).unwrap_err();
    assert!(wrong_kind.contains("gpu.waves"), "{wrong_kind}");
    let wrong_op = reprint(ctx, r#""a.b"() {gpu.entry = "main"} : () -> ()"#).unwrap_err();
    assert!(wrong_op.contains("gpu.entry"), "{wrong_op}");
}
