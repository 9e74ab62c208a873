//! What is printed, and how much of a large input the passes leave.

use std::process::Command;

use opsmith::OpName;
use opsmith_test_support::{Llvm, files_below, llvm, run, shared};

use crate::{GENERIC, MARKER, assert_none, context, lit_file, ours, printed, programs, theirs};

/// The name of each op in generic text.
fn op_names(generic: &str) -> impl Iterator<Item = &str> {
    generic.lines().filter_map(|line| line.split_once("\"(")?.0.rsplit('"').next())
}

#[track_caller]
fn assert_same(llvm: &Llvm, input: &str) {
    for flags in [&[][..], &[GENERIC], &["--mlir-print-debuginfo"]] {
        let (found, wanted) = (printed(ours(flags, input)), printed(theirs(llvm, flags, input)));
        let pieces = found.split(MARKER).zip(wanted.split(MARKER));
        let faults = Vec::from_iter(pieces.filter_map(|(found, wanted)| {
            let (found, wanted) = found.lines().zip(wanted.lines()).find(|(a, b)| a != b)?;
            Some(format!("{flags:?}\n  ours: {found:.300}\n  MLIR: {wanted:.300}"))
        }));
        assert_none(&faults, wanted.split(MARKER).count());
        assert!(found == wanted);
    }
}

#[test]
fn the_corpus_prints_as_in_mlir() {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let files = files_below(&shared.join("corpus/ir"), "mlir");
    let texts =
        Vec::from_iter(files.iter().map(|path| std::fs::read_to_string(path).unwrap() + "\n"));
    let generic = printed(theirs(llvm, &[GENERIC], &texts.join(MARKER)));
    assert_eq!(generic.split(MARKER).count(), texts.len());

    let (ctx, known) = (context(), printed(theirs(llvm, &["--show-dialects"], "")));
    let known = Vec::from_iter(known.split([' ', ',', '\n']));
    let is_foreign = |name: &str| known.contains(&name.split('.').next().unwrap());
    let is_ours = |name: &str| {
        let dialect = name.split('.').next().unwrap();
        ["builtin", "func", "arith", "cf", "scf", "ub", "memref"].contains(&dialect)
            && OpName::new(&ctx, name).info(&ctx).is_registered()
    };
    let chosen = texts.iter().zip(generic.split(MARKER)).filter_map(|(text, generic)| {
        op_names(generic).all(|name| is_ours(name) || !is_foreign(name)).then_some(&**text)
    });
    let chosen = Vec::from_iter(chosen);
    eprintln!("{} of {} files use only these ops", chosen.len(), texts.len());
    assert!(chosen.len() > 50);
    assert_same(llvm, &chosen.join(MARKER));
    let simplified = printed(ours(&["--canonicalize", "--cse"], &chosen.join(MARKER)));
    printed(theirs(llvm, &[], &simplified));
}

#[test]
fn each_op_prints_as_in_mlir() {
    let Some(llvm) = llvm() else { return };
    let input = lit_file("syntax.mlir");
    assert_same(llvm, &input);
    let (ctx, generic) = (context(), printed(ours(&[GENERIC], &input)));
    assert_same(llvm, &generic);
    for info in ctx.registry().ops() {
        let is_ours = ["func", "arith", "cf", "scf", "ub", "memref"].contains(&info.dialect_name());
        assert!(!is_ours || op_names(&generic).any(|name| name == info.name()), "{}", info.name());
    }
}

#[test]
fn random_programs_print_as_in_mlir() {
    let Some(llvm) = llvm() else { return };
    assert_same(llvm, &programs::module(0..20));
}

#[test]
fn generated_ir_prints_as_in_mlir_and_shrinks_as_far() {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    for arguments in [["20000", "1", "200"], ["6000", "2", "30"], ["6000", "3", "3000"]] {
        let mut generator = Command::new("python3");
        let input = printed(run(generator.arg(shared.join("bench/gen-ir")).args(arguments), ""));
        assert_same(llvm, &input);
        let flags = ["--canonicalize", "--cse", GENERIC];
        let [found, wanted] = [ours(&flags, &input), theirs(llvm, &flags, &input)]
            .map(|output| op_names(&printed(output)).count());
        eprintln!("{arguments:?}: we leave {found} ops, and MLIR {wanted}");
        assert!(wanted > 1000 && found * 100 <= wanted * 102);
    }
}

#[test]
fn random_programs_shrink_as_far_as_in_mlir() {
    let Some(llvm) = llvm() else { return };
    let (flags, input) = (["--canonicalize", "--cse", GENERIC], programs::module(0..50));
    let [found, wanted] = [ours(&flags, &input), theirs(llvm, &flags, &input)]
        .map(|output| op_names(&printed(output)).count());
    eprintln!("we leave {found} ops, and MLIR {wanted}");
    assert!(wanted > 1000 && found * 100 <= wanted * 102);
}

#[test]
fn the_same_ops_leave_the_loops_of_random_programs() {
    let Some(llvm) = llvm() else { return };
    // MLIR speculates these whatever the divisor.
    let input = ["remui", "remsi", "floordivsi"]
        .into_iter()
        .fold(programs::module(0..20), |text, name| text.replace(name, "divui"));
    let flags = ["--loop-invariant-code-motion"];
    assert!(printed(ours(&flags, &input)) == printed(theirs(llvm, &flags, &input)));
}
