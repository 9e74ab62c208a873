//! Compares the ported dialects with `mlir-opt`.

mod samples;

use std::process::Command;

use opsmith::Context;
use opsmith::schema::HookKind;
use opsmith_test_support::{Llvm, files_below, llvm, run, shared};

const DIALECTS: [&str; 3] = ["complex", "index", "math"];
const MARKER: &str = "// -----\n";

/// What each command prints for the pieces of `input`, and its errors: ours, then MLIR's.
fn both(llvm: &Llvm, flags: &[&str], input: &str) -> [(String, Vec<String>); 2] {
    [Command::new(env!("CARGO_BIN_EXE_ports-opt")), llvm.tool("mlir-opt")].map(|mut command| {
        let output = run(command.arg("--split-input-file").args(flags), input);
        let errors = String::from_utf8(output.stderr).unwrap();
        let errors = errors.lines().filter_map(|line| Some(line.split_once("error: ")?.1.into()));
        (String::from_utf8(output.stdout).unwrap(), errors.collect())
    })
}

#[track_caller]
fn assert_same_output(llvm: &Llvm, flags: &[&str], input: &str) -> String {
    let [(ours, our_errors), (theirs, errors)] = both(llvm, flags, input);
    assert_eq!((our_errors, errors), (vec![], vec![]));
    for (ours, theirs) in ours.lines().zip(theirs.lines()) {
        assert_eq!(ours, theirs);
    }
    assert_eq!(ours, theirs);
    ours
}

fn ported() -> Context {
    let ctx = Context::new();
    opsmith_ports_tests::register(&ctx);
    ctx
}

fn op_names() -> Vec<String> {
    let ctx = ported();
    let ops = ctx.registry().ops().filter(|op| DIALECTS.contains(&op.dialect_name()));
    let names: Vec<_> = ops.map(|op| op.name().to_owned()).collect();
    assert_eq!(names.len(), 29 + 26 + 46);
    names
}

#[test]
fn only_hooks_that_simplify_are_left_out() {
    let Some(_) = llvm() else { return };
    let ctx = ported();
    for part in DIALECTS.iter().flat_map(|name| ctx.registry().dialect(name).unwrap().parts()) {
        for (hook, id) in part.desc().hooks.iter().zip(0..) {
            let simplifies = matches!(hook.kind, HookKind::Folder | HookKind::Canonicalizer);
            assert!(simplifies || part.hook(id).is_some(), "{} {}", hook.owner, hook.detail);
        }
    }
}

#[test]
fn every_op_gets_mlirs_verdict_and_text() {
    let Some(llvm) = llvm() else { return };
    let names = op_names();
    let uses: Vec<_> = names.iter().flat_map(|name| samples::uses(name)).collect();
    let [(ours, our_errors), (theirs, errors)] = both(llvm, &[], &uses.join(MARKER));
    let pieces = |text: &str| Vec::from_iter(text.split(MARKER).map(str::to_owned));
    let (ours, theirs) = (pieces(&ours), pieces(&theirs));
    assert_eq!((ours.len(), theirs.len()), (uses.len(), uses.len()));
    for ((ours, theirs), input) in ours.iter().zip(&theirs).zip(&uses) {
        assert_eq!(ours, theirs, "{input}");
    }
    let refused = uses.iter().zip(&theirs).filter(|(_, printed)| printed.trim().is_empty());
    for ((ours, theirs), (input, _)) in our_errors.iter().zip(&errors).zip(refused) {
        assert_eq!(ours, theirs, "{input}");
    }
    assert_eq!(our_errors.len(), errors.len());

    let valid: Vec<_> = theirs.into_iter().filter(|piece| !piece.trim().is_empty()).collect();
    println!("{} uses, {} of them valid", uses.len(), valid.len());
    let valid = valid.join(MARKER);
    for name in names {
        assert!(valid.contains(&format!("= {name} ")) || valid.contains(&format!("= {name}\n")));
    }
    assert_same_output(llvm, &["--mlir-print-op-generic"], &valid);
}

#[test]
fn numbers_read_and_print_alike() {
    let Some(llvm) = llvm() else { return };
    let module =
        |number: &str| format!("module attributes {{a.b = #complex.number{number}}} {{}}\n");
    let valid = [
        "<:f64 1.0, -2.5>",
        "<:f32 0.1, 1.0e30> : complex<f32>",
        "<:f16 0.1, 1.0e30>",
        "<:bf16 -0.0, 3.14159>",
        "<:f128 0.1, 2.0>",
        "<:f64 0x7FF0000000000000, 0.0>",
    ];
    assert_same_output(llvm, &[], &valid.map(module).join(MARKER));
    for invalid in ["<f64 1.0, 2.0>", "<:f64 1.0>", "<:f64 1, 2>", "<:f64 1.0, 2.0, 3.0>"] {
        for (printed, errors) in both(llvm, &[], &module(invalid)) {
            assert!(printed.is_empty() && !errors.is_empty(), "{invalid}");
        }
    }
}

#[test]
fn folders_agree() {
    let Some(llvm) = llvm() else { return };
    let folded = assert_same_output(llvm, &["--canonicalize"], samples::FOLDED);
    assert!(["index.add", "math.absf", "complex.re"].iter().all(|op| !folded.contains(op)));
}

#[test]
fn the_corpus_prints_alike() {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let files = files_below(&shared.join("corpus/ir"), "mlir");
    let texts = files.iter().map(|file| std::fs::read_to_string(file).unwrap());
    let uses_one = |text: &String| DIALECTS.iter().any(|name| text.contains(&format!("{name}.")));
    let texts: Vec<_> = texts.filter(uses_one).collect();
    assert!(!texts.is_empty());
    let flags = ["--allow-unregistered-dialect", "--mlir-print-op-generic"];
    for text in texts {
        let [(ours, errors), (expected, _)] = both(llvm, &flags[..1], &text);
        if !errors.iter().any(|error| error.starts_with("Dialect `")) {
            assert_eq!((ours, errors), (expected, vec![]));
            continue;
        }
        // It also has a dialect that only MLIR knows, which we read and print in the generic form.
        let [_, (generic, _)] = both(llvm, &flags, &text);
        let [(ours, _), _] = both(llvm, &flags[..1], &generic);
        assert!(DIALECTS.iter().all(|name| !ours.contains(&format!("\"{name}."))), "{ours}");
        let [_, (read_back, errors)] = both(llvm, &flags[..1], &ours);
        assert_eq!((read_back, errors), (expected, vec![]));
    }
}

#[test]
fn mlir_tblgen_takes_the_dialects_in_outside_styles() {
    let Some(llvm) = llvm() else { return };
    for file in files_below("defs".as_ref(), "td") {
        let mut command = llvm.tool("mlir-tblgen");
        let output =
            run(command.arg("--gen-op-defs").arg("-I").arg(&llvm.include_dir).arg(file), "");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
