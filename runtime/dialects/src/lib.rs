//! MLIR's common dialects, for opsmith. Each is a module and a Cargo feature.

// The definitions name functions of this crate by the path that other crates see.
extern crate self as opsmith_dialects;

#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "cf")]
pub mod cf;
#[allow(dead_code, reason = "the features decide what is used")]
mod common;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "rocdl")]
pub mod rocdl;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "transform")]
pub mod transform;
#[cfg(feature = "ub")]
pub mod ub;

use opsmith::pass::PassRegistry;
use opsmith::{Context, Dialect};

/// Registers each dialect that is built in, unless the context has one of that name.
pub fn register_all(ctx: &Context) {
    register::<opsmith::builtin::BuiltinDialect>(ctx);
    #[cfg(feature = "arith")]
    register::<arith::ArithDialect>(ctx);
    #[cfg(feature = "cf")]
    register::<cf::ControlFlowDialect>(ctx);
    #[cfg(feature = "func")]
    register::<func::FuncDialect>(ctx);
    #[cfg(feature = "gpu")]
    register::<gpu::GPUDialect>(ctx);
    #[cfg(feature = "llvm")]
    register::<llvm::LLVMDialect>(ctx);
    #[cfg(feature = "memref")]
    register::<memref::MemRefDialect>(ctx);
    #[cfg(feature = "rocdl")]
    register::<rocdl::ROCDLDialect>(ctx);
    #[cfg(feature = "scf")]
    register::<scf::SCFDialect>(ctx);
    #[cfg(feature = "transform")]
    register::<transform::TransformDialect>(ctx);
    #[cfg(feature = "ub")]
    register::<ub::UBDialect>(ctx);
}

/// Registers the passes of the dialects that are built in.
#[allow(unused_variables, reason = "the features decide whether there are any")]
pub fn register_passes(passes: &mut PassRegistry) {
    #[cfg(feature = "rocdl")]
    passes.register::<rocdl::AnnotateROCDLKernels>();
    #[cfg(feature = "transform")]
    passes.register::<transform::InterpreterPass>().register::<transform::PreloadLibraryPass>();
}

fn register<D: Dialect>(ctx: &Context) {
    if ctx.registry().dialect(D::NAME).is_none() {
        ctx.register_lazily::<D>();
    }
}
