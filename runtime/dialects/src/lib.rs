//! MLIR's common dialects, for opsmith. Each is a module and a Cargo feature.

use opsmith::{Context, Dialect};

/// Registers each dialect that is built in, unless the context has one of that name.
pub fn register_all(ctx: &Context) {
    register::<opsmith::builtin::BuiltinDialect>(ctx);
}

fn register<D: Dialect>(ctx: &Context) {
    if ctx.registry().dialect(D::NAME).is_none() {
        ctx.register::<D>();
    }
}
