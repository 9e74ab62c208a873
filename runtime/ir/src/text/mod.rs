//! MLIR's text, in both directions.

pub mod format;
mod ops;
