//! MLIR's `complex`, `index` and `math` dialects, from their unmodified `.td` files.
//!
//! They have every verifier, interface and syntax hook. Of the optional hooks that only simplify
//! IR, they have those that constants need, and a few as examples. See `docs/porting.md`.

#[cfg(mlir)]
pub mod complex;
#[cfg(mlir)]
pub mod index;
#[cfg(mlir)]
pub mod math;

/// Registers the ported dialects, if MLIR was installed when this crate was built.
#[cfg_attr(not(mlir), expect(unused_variables))]
pub fn register(ctx: &opsmith::Context) {
    #[cfg(mlir)]
    ctx.register::<complex::ComplexDialect>()
        .register::<index::IndexDialect>()
        .register::<math::MathDialect>();
}
