//! Compares the func, arith, cf, scf, ub and memref dialects with MLIR's.

mod execution;
mod folds;
mod text;
mod verdicts;

use std::path::PathBuf;
use std::process::{Command, Output};

use opsmith::Context;
use opsmith_dialects_tests as programs;
use opsmith_test_support::{Llvm, run, workspace_root};

const MARKER: &str = "// -----\n";
const GENERIC: &str = "--mlir-print-op-generic";
const COMMON: [&str; 2] = ["--allow-unregistered-dialect", "--split-input-file"];

fn ours(flags: &[&str], input: &str) -> Output {
    run(Command::new(env!("CARGO_BIN_EXE_dialects-opt")).args(COMMON).args(flags), input)
}

fn theirs(llvm: &Llvm, flags: &[&str], input: &str) -> Output {
    run(llvm.tool("mlir-opt").args(COMMON).args(flags), input)
}

/// What a command printed, which must have succeeded.
#[track_caller]
fn printed(output: Output) -> String {
    assert!(
        output.status.success(),
        "{}: {:.3000}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).expect("output is UTF-8")
}

fn context() -> Context {
    let ctx = Context::new();
    opsmith_dialects::register_all(&ctx);
    ctx.allow_unregistered_dialects(true);
    ctx
}

fn lit_file(name: &str) -> String {
    let path: PathBuf = workspace_root().join("tests/lit/files/dialects").join(name);
    std::fs::read_to_string(path).expect("the file is readable")
}

#[track_caller]
fn assert_none(faults: &[String], total: usize) {
    let shown = faults[..faults.len().min(40)].join("\n");
    assert!(faults.is_empty(), "{} of {total} differ:\n{shown}", faults.len());
}
