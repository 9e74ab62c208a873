//! `--transform-interpreter` and `--transform-preload-library`.

use opsmith_test_support::llvm;

use crate::{accepted, lit_file, lit_path, proposal_example};

#[test]
fn the_proposal_prints_the_same() {
    let (Some(llvm), Some(example)) = (llvm(), proposal_example("transform-entry-point.txt"))
    else {
        return;
    };
    let outputs = accepted(llvm, &["--transform-interpreter"], &example);
    assert_eq!(outputs.concat().matches("IR printer").count(), 2);
}

#[test]
fn the_quick_tests_print_the_same() {
    let Some(llvm) = llvm() else { return };
    accepted(llvm, &["--transform-interpreter"], &lit_file("transform/interpreter.mlir"));
}

#[test]
fn a_library_is_merged_in_the_same_way() {
    let Some(llvm) = llvm() else { return };
    let [greet, tidy] =
        ["greet", "tidy"].map(|it| lit_path(&format!("transform/Inputs/library/{it}.mlir")));
    let paths = format!("{},{}", greet.display(), tidy.display());
    let preload = format!("--transform-preload-library=transform-library-paths={paths}");
    for entry in ["__transform_main", "tidy"] {
        let interpret = format!("--transform-interpreter=entry-point={entry}");
        accepted(llvm, &[&preload, &interpret], &lit_file("transform/library.mlir"));
    }
}
