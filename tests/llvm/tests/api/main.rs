//! The dialects and the inliner from Rust, with a dialect of another crate.

use opsmith::analysis::SymbolTables;
use opsmith::interfaces::{CallOpInterface, DialectInlinerInterfaceMethods};
use opsmith::pass::PassRegistry;
use opsmith::transforms::inline_call;
use opsmith::{Attribute, Builder, Context, Ir, Op, PassManager, Type};
use opsmith_dialects::llvm::{
    CallOp, GEPIndex, GEPOp, LLVMFuncOp, LLVMFunctionType, LLVMPointerType, LLVMStructType,
    ReturnOp,
};
use opsmith_dialects::transform::{Interpreter, Outcome, TransformOpInterfaceMethods};

opsmith::td!(
    r#"
    include "mlir/Dialect/LLVMIR/LLVMTypes.td"
    include "mlir/Dialect/Transform/IR/TransformOps.td"

    def Own_Dialect : Dialect { let name = "own"; let cppNamespace = "::own"; }
    def Own_BeepOp : Op<Own_Dialect, "beep"> { let assemblyFormat = "attr-dict"; }
    def Own_HoldOp : Op<Own_Dialect, "hold"> {
      let results = (outs AnyTypeOf<[LLVM_LoadableType, Transform_AnyHandleOrParamType]>);
    }
    def Own_MarkOp : Op<Own_Dialect, "mark", [TransformOpInterface]> {
      let arguments = (ins Transform_AnyOpType:$target);
      let assemblyFormat = "$target attr-dict";
    }
    "#,
    dialect = "own",
    modules = { transform = opsmith_dialects::transform },
);

impl DialectInlinerInterfaceMethods for OwnDialect {}

impl TransformOpInterfaceMethods for MarkOp {
    fn apply(self, ir: &mut Ir, interpreter: &mut Interpreter<'_, '_>) -> Outcome {
        for op in interpreter.payload(self.target(ir)) {
            op.set_attr(ir, "marked", Attribute::UNIT);
        }
        Ok(Vec::new())
    }
}

fn parse(text: &str) -> (Ir, Op) {
    let ctx = Context::new();
    opsmith_dialects::register_all(&ctx);
    let mut ir = Ir::new(ctx.register::<OwnDialect>());
    let module = opsmith::text::parse(&mut ir, text).unwrap();
    (ir, module)
}

#[test]
fn a_built_function_is_inlined_with_ops_of_another_crate() {
    let (mut ir, module) = parse("");
    let block = module.region(&ir, 0).entry(&ir).unwrap();
    let b = &mut Builder::at_end(&mut ir, block);
    let pointer = *LLVMPointerType::new(b, None);
    let pair = *LLVMStructType::new(b, None, &[Type::I8, Type::I32], false, false);
    let ty = LLVMFunctionType::new(b, pointer, &[pointer], false);
    let [field, main] = ["field", "main"].map(|name| LLVMFuncOp::build(b, name, ty));
    for function in [field, main] {
        let entry = function.body(b).add_block(b, &[pointer]);
        let (base, b) = (entry.argument(b, 0), &mut b.in_block(entry));
        let result = if function == field {
            BeepOp::build(b);
            GEPOp::with_indices(b, base, pair, &[0, 1].map(GEPIndex::Constant)).res(b)
        } else {
            Op::result(*CallOp::of(b, field, &[base]), b, 0)
        };
        ReturnOp::build(b, Some(result));
    }
    module.verify(&ir).unwrap();

    let call = main.walker().collect::<CallOpInterface>(&ir)[0];
    let callee = call.resolve(&ir, &mut SymbolTables::new()).unwrap();
    assert!(inline_call(&mut ir, call, callee));
    module.verify(&ir).unwrap();
    let text = |function: LLVMFuncOp| function.display(&ir).to_string();
    assert_eq!(text(main), text(field).replace("@field", "@main"));
}

#[test]
fn the_interpreter_runs_an_op_of_another_crate() {
    let (mut ir, module) = parse(
        r#"module attributes {transform.with_named_sequence} {
          own.beep
          transform.named_sequence @__transform_main(%root: !transform.any_op) {
            %0 = transform.structured.match ops{["own.beep"]} in %root : (!transform.any_op) -> !transform.any_op
            own.mark %0
            transform.yield
          }
        }"#,
    );
    let mut passes = PassRegistry::new();
    opsmith_dialects::register_passes(&mut passes);
    let manager = PassManager::parse(&passes, "builtin.module(transform-interpreter)").unwrap();
    manager.run(&mut ir, module).unwrap();
    assert!(module.display(&ir).to_string().contains("own.beep {marked}"));
}

#[test]
fn the_constraints_of_the_dialects_hold_on_an_op_of_another_crate() {
    let (mut ir, module) = parse(r#""own.hold"() : () -> !llvm.ptr"#);
    let result = module.walker().collect::<HoldOp>(&ir)[0].result(&ir);
    result.set_type(&mut ir, Type::INDEX);
    assert!(module.verify(&ir).unwrap_err().message().contains("must be LLVM type with size"));
}
