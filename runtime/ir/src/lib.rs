//! MLIR's declarative dialect definitions, for Rust.
