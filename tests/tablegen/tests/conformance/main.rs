//! Compares the evaluator with llvm-tblgen.

#[path = "../language/differences.rs"]
mod differences;
#[path = "../language/mistakes.rs"]
mod mistakes;
#[path = "../language/mutation.rs"]
mod mutation;
#[path = "../language/operators.rs"]
mod operators;
#[path = "../language/statements.rs"]
mod statements;
#[path = "../language/support.rs"]
mod support;
#[path = "../language/values.rs"]
mod values;

mod installed;
mod shared_cases;

use std::process::Command;

use expect_test::Expect;
use opsmith_test_support::{llvm, run};
use serde_json::Value;

use crate::support::dedent;

fn ours() -> Command {
    Command::new(env!("CARGO_BIN_EXE_tblgen-for-records"))
}

/// The output of `command` on `text`, unless it fails.
fn output_of(command: &mut Command, text: &str) -> Option<String> {
    let output = run(command, text);
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

/// LLVM places a record made by `Class<..>` at one of its uses, not always the first.
fn without_anonymous_locations(json: &str) -> Value {
    let mut records: Value = serde_json::from_str(json).unwrap();
    for record in
        records.as_object_mut().unwrap().values_mut().filter(|record| record["!anonymous"] == true)
    {
        record["!locs"] = Value::Null;
    }
    records
}

fn accepts(text: &str, _: Expect) {
    let Some(llvm) = llvm() else { return };
    let text = dedent(text);
    assert_eq!(
        Some(output_of(&mut ours(), &text).unwrap()),
        output_of(&mut llvm.tool("llvm-tblgen"), &text)
    );
    let json = |mut command: Command| {
        without_anonymous_locations(&output_of(command.arg("--dump-json"), &text).unwrap())
    };
    assert_eq!(json(ours()), json(llvm.tool("llvm-tblgen")));
}

fn rejects(text: &str, _: Expect) {
    let Some(llvm) = llvm() else { return };
    assert_eq!(output_of(&mut llvm.tool("llvm-tblgen"), &dedent(text)), None);
}

fn differs(text: &str, _: Expect) {
    let Some(llvm) = llvm() else { return };
    let text = dedent(text);
    let defs = |printed: String| printed.split_once("- Defs -").unwrap().1.to_owned();
    assert_ne!(
        Some(defs(output_of(&mut ours(), &text).unwrap())),
        output_of(&mut llvm.tool("llvm-tblgen"), &text).map(defs)
    );
}
