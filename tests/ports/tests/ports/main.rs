//! Dialects in the styles of projects outside MLIR, on the base library alone.

mod graph;
mod guide;
mod tiles;
mod wires;

use opsmith::{Context, Dialect, Ir, text};

/// Checks that the ops of `source` print as they are written.
#[track_caller]
fn round_trip<D: Dialect>(source: &str) -> (Ir, opsmith::Op) {
    let mut ir = Ir::new(Context::new().register::<D>().allow_unregistered_dialects(true));
    let module = text::parse(&mut ir, source).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(module.display(&ir).to_string().trim(), source.trim());
    (ir, module)
}

/// Checks that `source` is refused once `from` is replaced by `to`.
#[track_caller]
fn refused<D: Dialect>(source: &str, [from, to]: [&str; 2], message: &str) {
    let mut ir = Ir::new(Context::new().register::<D>().allow_unregistered_dialects(true));
    let error = text::parse(&mut ir, source.replace(from, to)).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}
