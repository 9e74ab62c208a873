//! Compares the llvm, rocdl, gpu and transform dialects, and their passes, with MLIR's.

mod inlining;
mod scripts;
mod text;

use std::path::PathBuf;
use std::process::Command;

use opsmith_test_support::{Llvm, run, shared, workspace_root};

const MARKER: &str = "// -----\n";
const GENERIC: &str = "--mlir-print-op-generic";

fn opsmith_opt() -> Command {
    Command::new(env!("CARGO_BIN_EXE_llvm-dialect-opt"))
}

/// What the command prints for each piece, which is nothing for one that it refuses.
fn outputs(mut command: Command, flags: &[&str], input: &str) -> Vec<String> {
    command.args(["--allow-unregistered-dialect", "--split-input-file"]).args(flags);
    let output = run(&mut command, input);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {errors:.3000}");
    String::from_utf8_lossy(&output.stdout).split(MARKER).map(str::to_owned).collect()
}

/// Checks that both commands print the same for each piece, and gives that.
#[track_caller]
fn agreed(llvm: &Llvm, flags: &[&str], input: &str) -> Vec<String> {
    let ours = outputs(opsmith_opt(), flags, input);
    let theirs = outputs(llvm.tool("mlir-opt"), flags, input);
    let pieces = input.split(MARKER).zip(ours.iter().zip(&theirs));
    let faults = Vec::from_iter(
        pieces
            .filter(|(_, (ours, theirs))| ours != theirs)
            .map(|(piece, (ours, theirs))| format!("{piece}\nours:\n{ours}\nMLIR:\n{theirs}")),
    );
    assert!(
        faults.is_empty(),
        "{} differ:\n{}",
        faults.len(),
        faults[..faults.len().min(4)].join("\n")
    );
    assert_eq!(ours.len(), theirs.len());
    ours
}

/// As [`agreed`], for pieces that are all valid.
#[track_caller]
fn accepted(llvm: &Llvm, flags: &[&str], input: &str) -> Vec<String> {
    let outputs = agreed(llvm, flags, input);
    assert!(outputs.iter().all(|output| output.contains("module")), "a piece was refused");
    outputs
}

fn lit_path(name: &str) -> PathBuf {
    workspace_root().join("tests/lit/files").join(name)
}

fn lit_file(name: &str) -> String {
    std::fs::read_to_string(lit_path(name)).expect("the file is readable")
}

/// The lines that a proposal's first patch adds to a `.mlir` file.
fn proposal_example(name: &str) -> Option<String> {
    let text = std::fs::read_to_string(shared()?.join("proposals").join(name)).unwrap();
    let lines = text.lines().skip_while(|it| !(it.starts_with("+++") && it.ends_with(".mlir")));
    let patch = lines.skip(1).take_while(|line| !line.starts_with(">From"));
    Some(patch.filter_map(|line| Some(format!("{}\n", line.strip_prefix('+')?))).collect())
}
