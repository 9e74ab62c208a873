//! Crates outside the workspace, built from MLIR's own `.td` files and from `../shared`.

mod cases;
mod outside;
mod scratch;
mod upstream;
