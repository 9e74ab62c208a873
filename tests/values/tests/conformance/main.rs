//! Compares with `mlir-minimal-opt`, and runs the shared cases.

mod cases;
mod comparisons;
mod reference;
