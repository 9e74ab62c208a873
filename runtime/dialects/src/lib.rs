//! MLIR's common dialects, for opsmith. Each is a module and a Cargo feature.

#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "ub")]
pub mod ub;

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
    #[cfg(feature = "memref")]
    register::<memref::MemRefDialect>(ctx);
    #[cfg(feature = "scf")]
    register::<scf::SCFDialect>(ctx);
    #[cfg(feature = "ub")]
    register::<ub::UBDialect>(ctx);
}

fn register<D: Dialect>(ctx: &Context) {
    if ctx.registry().dialect(D::NAME).is_none() {
        ctx.register::<D>();
    }
}
