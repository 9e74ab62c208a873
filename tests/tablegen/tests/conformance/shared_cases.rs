//! The TableGen inputs of `../shared/cases`.

use opsmith_test_support::shared;

use crate::support::Outcome;

fn case(name: &str) -> Option<Outcome> {
    Some(Outcome::of(&std::fs::read_to_string(shared()?.join("cases").join(name)).unwrap()))
}

#[test]
fn cond_guard() {
    let Some(outcome) = case("cond-guard.td") else { return };
    assert_eq!(
        (outcome.messages.as_str(), outcome.defs.as_str()),
        ("", "Quad width=32\nScalar width=24\n")
    );
}

#[test]
fn skipped_nesting_eof() {
    let Some(outcome) = case("skipped-nesting-eof.td") else { return };
    assert_eq!((outcome.messages.as_str(), outcome.defs.as_str()), ("", "Metre\n"));
}

#[test]
fn let_block_typo() {
    let Some(outcome) = case("let-block-typo.td") else { return };
    assert!(outcome.has_errors);
    assert!(outcome.messages.starts_with("test.td:4:12: error: expected "), "{}", outcome.messages);
    assert_eq!(outcome.messages.matches("error:").count(), 1);
}
