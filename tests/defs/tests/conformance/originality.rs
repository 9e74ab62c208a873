//! Our files share names and signatures with MLIR's, but neither its prose nor its passages.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use opsmith_defs::FILES;
use opsmith_defs_tests::{Library, include};
use opsmith_tablegen::Arena;
use opsmith_test_support::llvm;

use crate::base_files;

const MAX_SHARED_WORDS: usize = 6;
/// Some declarations can be written in one way only, so short runs of them coincide.
const MAX_SHARED_LINES: usize = 8;

fn mlir_texts(include_dir: &Path) -> Vec<String> {
    let read = |path: &String| fs::read_to_string(include_dir.join(path)).unwrap();
    let dialects = FILES.iter().map(|(path, _)| path.to_string());
    let dialects = dialects.filter(|path| path.starts_with("mlir/Dialect/"));
    base_files(include_dir).into_iter().chain(dialects).map(|path| read(&path)).collect()
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// The lines of code, without spacing and without those that only close a block or include a file.
fn code_lines(text: &str) -> Vec<String> {
    let lines = text.lines().map(|line| line.split("//").next().unwrap().trim());
    let code = lines.filter(|line| line.len() > 3 && !line.starts_with('#'));
    let code = code.filter(|line| !line.starts_with("include "));
    code.map(|line| line.split_whitespace().collect()).collect()
}

#[track_caller]
fn assert_no_shared_run(ours: &[Vec<String>], theirs: &[Vec<String>], limit: usize) {
    let known: HashSet<_> = theirs.iter().flat_map(|items| items.windows(limit + 1)).collect();
    let runs: Vec<_> = ours.iter().flat_map(|items| items.windows(limit + 1)).collect();
    assert!(!known.is_empty() && !runs.is_empty());
    let shared: Vec<_> =
        runs.iter().filter(|run| known.contains(*run)).map(|r| r.join(" ")).collect();
    assert!(shared.is_empty(), "{}", shared.join("\n"));
}

#[test]
fn no_prose_is_shared() {
    let Some(llvm) = llvm() else { return };
    let mut ours = Vec::new();
    for (path, text) in FILES {
        let comments = text.lines().filter_map(|line| Some(line.split_once("//")?.1));
        ours.push(words(&comments.collect::<Vec<_>>().join(" ")));
        let arena = Arena::default();
        let defs = Library::Ours.evaluate(&arena, &include(path)).defs();
        ours.extend(defs.filter_map(|def| def.get("description")?.as_str()).map(words));
    }
    let theirs: Vec<_> = mlir_texts(&llvm.include_dir).iter().map(|text| words(text)).collect();
    assert_no_shared_run(&ours, &theirs, MAX_SHARED_WORDS);
}

#[test]
fn no_passage_of_code_is_shared() {
    let Some(llvm) = llvm() else { return };
    let ours: Vec<_> = FILES.iter().map(|(_, text)| code_lines(text)).collect();
    let theirs: Vec<_> = mlir_texts(&llvm.include_dir).iter().map(|t| code_lines(t)).collect();
    assert_no_shared_run(&ours, &theirs, MAX_SHARED_LINES);
}
