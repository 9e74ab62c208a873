//! The TableGen language, with no need of LLVM. The conformance tests run the cases of
//! `differences`, `mistakes`, `operators`, `statements` and `values` through llvm-tblgen too.

mod command;
mod damage;
mod differences;
mod files;
mod limits;
mod mistakes;
mod mutation;
mod operators;
mod provenance;
mod statements;
mod support;
mod values;

use expect_test::Expect;

use crate::support::{Outcome, dedent};

fn accepts(text: &str, expected: Expect) {
    let outcome = Outcome::of(&dedent(text));
    assert!(!outcome.has_errors, "{}", outcome.messages);
    expected.assert_eq(&(outcome.messages + &outcome.defs));
}

fn differs(text: &str, expected: Expect) {
    accepts(text, expected);
}

fn rejects(text: &str, expected: Expect) {
    let outcome = Outcome::of(&dedent(text));
    assert!(outcome.has_errors, "{}", outcome.defs);
    expected.assert_eq(&outcome.messages);
}
