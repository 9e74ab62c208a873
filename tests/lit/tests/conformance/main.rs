//! Passes and the runner of `.mlir` files, against LLVM's tools.

mod file_check;
mod passes;

const OPT: &str = env!("CARGO_BIN_EXE_lit-opt");
