//! Our FileCheck gives the verdicts of LLVM's.

use std::cell::{Cell, RefCell};

use fastrand::Rng;
use opsmith_lit_tests::{Shell, file_check, test_files};
use opsmith_test_support::{Llvm, llvm, run};

/// The verdict of both.
fn agreed(llvm: &Llvm, checks: &str, flags: &[String], input: &str) -> Result<(), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, checks).unwrap();
    let theirs = run(llvm.tool("FileCheck").arg(file.path()).args(flags), input);
    let (ours, why) = (file_check(checks, flags, input), String::from_utf8_lossy(&theirs.stderr));
    assert_eq!(
        ours.is_ok(),
        theirs.status.success(),
        "{checks}\n{flags:?}\n{input}\n{ours:?}\n{why}"
    );
    ours
}

#[test]
fn on_the_test_files_and_on_damaged_output() {
    let Some(llvm) = llvm() else { return };
    let (random, failures) = (RefCell::new(Rng::with_seed(1)), Cell::new(0));
    let both = |checks: &str, flags: &[String], input: &str| {
        for _ in 0..if input.is_empty() { 0 } else { 3 } {
            let (mut lines, mut random) = (Vec::from_iter(input.lines()), random.borrow_mut());
            let (a, b) = (random.usize(..lines.len()), random.usize(..lines.len()));
            match random.u8(..3) {
                0 => lines.swap(a, b),
                1 => lines.insert(a, lines[b]),
                _ => _ = lines.remove(a),
            }
            let failed = agreed(llvm, checks, flags, &(lines.join("\n") + "\n")).is_err();
            failures.set(failures.get() + usize::from(failed));
        }
        agreed(llvm, checks, flags, input)
    };
    let mut failed = Vec::new();
    for (name, path) in test_files() {
        let shell = Shell { opt: crate::OPT, file_check: &both };
        failed.extend(shell.run_file(&path).is_err().then_some(name));
    }
    assert!(failed.is_empty(), "these fail under both: {failed:?}");
    assert!(failures.get() > 20);
}

#[test]
fn on_random_directives() {
    let Some(llvm) = llvm() else { return };
    let kinds = [
        "",
        "",
        "-NEXT",
        "-SAME",
        "-NOT",
        "-DAG",
        "-DAG",
        "-LABEL",
        "-COUNT-2",
        "-EMPTY",
        "{LITERAL}",
    ];
    let patterns = [
        "a",
        "b",
        "c",
        "a",
        "b",
        "a \t b",
        "{{[^a]}}",
        "{{^}}b",
        "a{{$}}",
        "{{a|c}} b",
        "[[X:[a-c]]]",
        "[[X]]",
        "[[[X:.]]]",
        "{{\\[}}",
    ];
    let (mut random, mut passed) = (Rng::with_seed(2), 0);
    for _ in 0..600 {
        let mut pick = |among: &[&'static str]| among[random.usize(..among.len())];
        let input = String::from_iter(
            (0..14).map(|_| pick(&["a ", "b ", "c ", "a\n", "b\n", "\n", "[c]"])),
        );
        let line = |_| match pick(&kinds) {
            "-EMPTY" => "// CHECK-EMPTY:\n".to_owned(),
            kind => format!("// CHECK{kind}: {}\n", pick(&patterns)),
        };
        let checks = String::from_iter((0..3).map(line));
        let flags =
            Vec::from_iter((random.u8(..8) == 0).then(|| "--implicit-check-not=[c]".to_owned()));
        passed += usize::from(agreed(llvm, &checks, &flags, &input).is_ok());
    }
    assert!((60..540).contains(&passed), "{passed}");
}
