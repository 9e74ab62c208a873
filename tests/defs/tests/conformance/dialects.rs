//! MLIR's dialects mean the same on top of either library.

use std::fs;
use std::path::Path;

use opsmith_defs_tests::{Library, include};
use opsmith_tablegen::Arena;
use opsmith_test_support::{files_below, llvm, shared};

use crate::compare::assert_same_records;
use crate::{base_files, include_path};

#[test]
fn ops_are_the_same() {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let roots = fs::read_to_string(shared.join("upstream-roots.txt")).unwrap();
    assert!(!roots.is_empty());
    for (path, count) in roots.lines().map(|line| line.split_once(' ').unwrap()) {
        println!("{path}");
        let ops = assert_same_records(&llvm.include_dir, &include(path));
        // A file may also include ops that are counted under another.
        assert!(ops >= count.parse().unwrap(), "{path} has only {ops} ops");
    }
}

/// The files outside the base library that include `base_file`.
fn users_of(include_dir: &Path, base_file: &str) -> Vec<String> {
    let base = base_files(include_dir);
    let files = files_below(&include_dir.join("mlir"), "td").into_iter();
    let line = include(base_file);
    let users = files.filter(|file| fs::read_to_string(file).unwrap().contains(line.trim_end()));
    let paths = users.map(|file| include_path(include_dir, file));
    let paths: Vec<_> = paths.filter(|path| !base.contains(path)).collect();
    assert!(!paths.is_empty(), "nothing includes {base_file}");
    paths
}

#[test]
fn passes_are_the_same() {
    let Some(llvm) = llvm() else { return };
    for path in users_of(&llvm.include_dir, "mlir/Pass/PassBase.td") {
        println!("{path}");
        assert_same_records(&llvm.include_dir, &include(&path));
    }
}

#[test]
fn bytecode_encodings_can_be_evaluated() {
    let Some(llvm) = llvm() else { return };
    for path in users_of(&llvm.include_dir, "mlir/IR/BytecodeBase.td") {
        let arena = Arena::default();
        let records =
            Library::OursWithDialects(&llvm.include_dir).evaluate(&arena, &include(&path));
        assert_ne!(records.derived_from("DialectAttrOrType").count(), 0, "{path}");
    }
}
