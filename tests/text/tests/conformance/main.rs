//! Compares the text of ops, and the command, with MLIR's.

mod large;
#[path = "../text/random.rs"]
mod random;

use std::path::Path;
use std::process::{Command, Output};

use opsmith_test_support::{Llvm, files_below, llvm, run, shared};

const MARKER: &str = "// -----\n";
const COMMON: [&str; 2] = ["--allow-unregistered-dialect", "--split-input-file"];
const GENERIC: &str = "--mlir-print-op-generic";
const DEBUG_INFO: &str = "--mlir-print-debuginfo";
const MODES: [&[&str]; 4] = [&[], &[GENERIC], &[DEBUG_INFO], &[GENERIC, DEBUG_INFO]];

fn ours(flags: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_text-opt"));
    run(command.arg("--no-default-dialects").args(COMMON).args(flags), input)
}

fn theirs(llvm: &Llvm, tool: &str, flags: &[&str], input: impl AsRef<[u8]>) -> Output {
    run(llvm.tool(tool).args(COMMON).args(flags), input)
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("output is UTF-8")
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).expect("the file is readable")
}

/// The first line of each diagnostic, less the notes that only MLIR gives.
fn messages(output: &Output) -> Vec<String> {
    let only_mlir = ["note: see current operation", "note: Available dialects"];
    String::from_utf8_lossy(&output.stderr)
        .lines()
        .filter(|line| {
            line.starts_with("<stdin>:") && !only_mlir.iter().any(|note| line.contains(note))
        })
        .map(|line| line.trim_end().replace('\0', ""))
        .collect()
}

/// Asserts that both commands print the same and say the same. Returns the number of pieces printed.
fn assert_same(llvm: &Llvm, flags: &[&str], input: &str) -> usize {
    let (found, wanted) = (ours(flags, input), theirs(llvm, "mlir-minimal-opt", flags, input));
    let (found_messages, wanted_messages) = (messages(&found), messages(&wanted));
    let missing = |from: &[String], other: &[String]| {
        from.iter().filter(|line| !other.contains(line)).cloned().collect::<Vec<_>>().join("\n")
    };
    assert!(
        found_messages == wanted_messages,
        "with {flags:?}, only we say:\n{}\nonly MLIR says:\n{}",
        missing(&found_messages, &wanted_messages),
        missing(&wanted_messages, &found_messages)
    );
    let pieces = text(&found.stdout).split(MARKER).zip(text(&wanted.stdout).split(MARKER));
    let different: Vec<_> = pieces
        .enumerate()
        .filter_map(|(index, (found, wanted))| {
            let (found, wanted) = found.lines().zip(wanted.lines()).find(|(a, b)| a != b)?;
            Some(format!("piece {index}\n  ours: {found:.400}\n  MLIR: {wanted:.400}"))
        })
        .collect();
    assert!(
        different.is_empty(),
        "with {flags:?}, {} differ:\n{}",
        different.len(),
        different.join("\n")
    );
    assert!(found.stdout == wanted.stdout, "with {flags:?}, the output's length differs");
    assert_eq!(found.status.code(), wanted.status.code());
    text(&found.stdout).split(MARKER).filter(|piece| !piece.is_empty()).count()
}

fn check_corpus(flags_for_generic_form: &[&str]) {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let files = files_below(&shared.join("corpus/ir"), "mlir");
    let corpus: Vec<_> = files.iter().map(|file| read(file) + "\n").collect();
    let generic = theirs(llvm, "mlir-opt", flags_for_generic_form, corpus.join(MARKER));
    assert!(generic.status.success(), "{}", text(&generic.stderr));
    for mode in MODES {
        assert_eq!(assert_same(llvm, mode, text(&generic.stdout)), files.len());
    }
}

#[test]
fn the_corpus_prints_as_in_mlir() {
    check_corpus(&[GENERIC]);
}

#[test]
fn the_corpus_with_locations_prints_as_in_mlir() {
    check_corpus(&[GENERIC, DEBUG_INFO]);
}

#[test]
fn our_inputs_give_the_same_output_and_errors() {
    let Some(llvm) = llvm() else { return };
    let more: [&[&str]; 4] = [
        &["--mlir-print-local-scope", DEBUG_INFO],
        &["--mlir-print-unique-ssa-ids"],
        &["--mlir-print-skip-regions"],
        &["--no-implicit-module"],
    ];
    for file in files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs"), "mlir") {
        for mode in MODES.iter().chain(&more) {
            assert_same(llvm, mode, &read(&file));
        }
    }
}

#[test]
fn random_ir_prints_as_in_mlir() {
    let Some(llvm) = llvm() else { return };
    let pieces: Vec<_> = (0..300).map(random::module).collect();
    for mode in MODES {
        assert_eq!(assert_same(llvm, mode, &pieces.join(MARKER)), pieces.len());
    }
}

#[test]
fn the_cases_that_mlir_gets_right() {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let case = |name: &str| read(&shared.join("cases").join(name));
    assert_eq!(assert_same(llvm, &[], &case("float-digits.mlir")), 1);
    assert_eq!(assert_same(llvm, &[], &case("string-bytes.mlir")), 1);
}

#[test]
fn location_aliases_are_as_in_mlir() {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let case = read(&shared.join("cases/location-aliases.mlir"));
    let found =
        run(Command::new(env!("CARGO_BIN_EXE_text-opt")).args(COMMON).arg(DEBUG_INFO), &case);
    let wanted = theirs(llvm, "mlir-opt", &[DEBUG_INFO], &case);
    assert!(text(&wanted.stdout).contains("callsite"));
    assert_eq!(text(&found.stdout), text(&wanted.stdout));
    assert_eq!(messages(&found), messages(&wanted));
}

#[test]
fn wide_floats_are_rounded_once() {
    let Some(shared) = shared() else { return };
    let once = ours(&[], read(&shared.join("cases/wide-float.mlir")));
    let twice = ours(&[], &once.stdout);
    assert!(once.status.success() && once.stdout == twice.stdout);
    let exact = "0x3FFC999999999999999999999999999A : f128";
    let wanted = ours(&[], format!("\"c.f\"() {{decimal = {exact}, exact = {exact}}} : () -> ()"));
    assert_eq!(text(&once.stdout), text(&wanted.stdout));
    let neighbour = exact.replace("9A", "99");
    let other =
        ours(&[], format!("\"c.f\"() {{decimal = {neighbour}, exact = {exact}}} : () -> ()"));
    assert_ne!(text(&once.stdout), text(&other.stdout));
}
