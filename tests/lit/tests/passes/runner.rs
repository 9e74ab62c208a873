//! The runner of `.mlir` files fails where it should.

use opsmith_lit_tests::{Shell, file_check};

#[test]
fn checks_that_do_not_hold_fail() {
    let input = "a 1\nb 2\nc 1\n";
    let cases = [
        ("CHECK: a [[N:.]]\nCHECK: c [[N]]", "CHECK: a [[N:.]]\nCHECK: b [[N]]"),
        ("CHECK: a\nCHECK-NEXT: b", "CHECK: a\nCHECK-NEXT: c"),
        ("CHECK: b\nCHECK-SAME: 2", "CHECK: b\nCHECK-SAME: 1"),
        ("CHECK: b\nCHECK-NOT: a", "CHECK: a\nCHECK-NOT: 2\nCHECK: c"),
        ("CHECK-DAG: c\nCHECK-DAG: a", "CHECK-DAG: b\nCHECK-DAG: b"),
        ("CHECK: a\nCHECK-LABEL: b", "CHECK: c\nCHECK-LABEL: b"),
        ("CHECK-COUNT-3: {{[a-c]}}", "CHECK-COUNT-3: 1"),
        ("CHECK: a", "OTHER: a"),
    ];
    for (good, bad) in cases {
        file_check(good, &[], input).unwrap();
        assert!(file_check(bad, &[], input).is_err(), "{bad}");
    }
}

#[test]
fn lines_that_fail_or_are_not_understood_fail() {
    let shell = Shell { opt: env!("CARGO_BIN_EXE_lit-opt"), file_check: &file_check };
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = |text: &str| {
        std::fs::write(&file, format!("// {text}\n// CHECK-NOT: func")).unwrap();
        shell.run_file(file.path())
    };
    run("RUN: opsmith-opt %s | FileCheck %s").unwrap();
    for (text, why) in [
        ("", "no RUN line"),
        ("RUN: not opsmith-opt %s", "did not fail"),
        ("RUN: opsmith-opt --unknown | FileCheck %s --allow-empty", "unexpected argument"),
        ("RUN: not grep x", "not a command"),
        ("RUN: opsmith-opt %s || true", "shell syntax"),
        ("RUN: opsmith-opt %s | diff %s -", "differ"),
    ] {
        assert!(run(text).unwrap_err().contains(why), "{text}");
    }
}
