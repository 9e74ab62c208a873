//! A dialect that is registered lazily acts as one that is registered.

use opsmith::{Context, OpName};
use opsmith_dialects::{arith::ArithDialect, llvm::LLVMDialect};

fn lazy() -> Context {
    let ctx = Context::new();
    ctx.register_lazily::<ArithDialect>().register_lazily::<LLVMDialect>();
    ctx
}

#[test]
fn each_kind_of_lookup_finds_it() {
    assert!(OpName::lookup(&lazy(), "arith.addi").is_some());
    assert!(OpName::lookup(&lazy(), "arith.none").is_none());
    assert!(lazy().registry().type_def("llvm.ptr").is_some());
    assert!(lazy().registry().attr_def("arith.fastmath").is_some());
    assert!(lazy().registry().def_of_class("mlir::LLVM::LLVMPointerType").is_some());
    assert!(lazy().registry().dialect("llvm").unwrap().is_partial());
    let ctx = lazy();
    assert!(OpName::new(&ctx, "llvm.add").info(&ctx).is_registered());
}

#[test]
fn its_ops_are_listed_once_and_in_order() {
    let names = |ctx: &Context| Vec::from_iter(ctx.registry().ops().map(|op| op.name().to_owned()));
    let ctx = lazy();
    ctx.register::<LLVMDialect>().register_lazily::<LLVMDialect>();
    assert_eq!(
        names(&ctx),
        names(Context::new().register::<ArithDialect>().register::<LLVMDialect>())
    );
}

#[test]
fn it_takes_over_a_name_that_was_unregistered() {
    let ctx = Context::new();
    OpName::new(&ctx, "arith.addi");
    ctx.register_lazily::<ArithDialect>();
    assert!(OpName::new(&ctx, "arith.addi").info(&ctx).is_registered());
}

#[test]
fn threads_that_race_to_load_it_agree() {
    let ctx = lazy();
    let names = std::thread::scope(|scope| {
        let threads = [(); 4].map(|()| scope.spawn(|| OpName::new(&ctx, "arith.addi")));
        threads.map(|thread| thread.join().unwrap())
    });
    assert_eq!(names, [OpName::lookup(&ctx, "arith.addi").unwrap(); 4]);
}
