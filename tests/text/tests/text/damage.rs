//! Truncated and damaged input gives a located error, or parses.

use fastrand::Rng;
use opsmith::text;

use crate::{new_ir, random};

/// Whether it was refused.
#[track_caller]
fn check(source: &[u8]) -> bool {
    let mut ir = new_ir();
    // The verifier's errors are at an op's location, which the text may give as unknown.
    match text::ParseOptions::new().verify(false).parse(&mut ir, source) {
        Ok(module) if module.verify(&ir).is_err() => true,
        Ok(module) => {
            let printed = module.display(&ir).to_string();
            text::parse(&mut ir, printed).expect("what is printed reads back");
            false
        }
        Err(error) => {
            assert!(error.position().is_some(), "{error}");
            true
        }
    }
}

fn small_modules() -> impl Iterator<Item = Vec<u8>> {
    (0..)
        .map(|seed| random::module(seed).into_bytes())
        .filter(|text| (600..2000).contains(&text.len()))
}

#[test]
fn every_truncation() {
    for source in small_modules().take(1) {
        let refused = (0..source.len()).filter(|&end| check(&source[..end])).count();
        assert!(refused > source.len() / 2);
    }
}

#[test]
fn seeded_edits() {
    const BYTES: &[u8] = b"%^#!@\"(){}[]<>:,=-019ax \n\0\xff\\";
    let mut rng = Rng::with_seed(1);
    let mut refused = 0;
    for source in small_modules().take(30) {
        for _ in 0..50 {
            let mut damaged = source.clone();
            let at = rng.usize(..source.len() - 40);
            match rng.u8(..4) {
                0 => damaged[at] = BYTES[rng.usize(..BYTES.len())],
                1 => damaged.insert(at, BYTES[rng.usize(..BYTES.len())]),
                2 => drop(damaged.drain(at..at + rng.usize(1..40))),
                _ => drop(damaged.splice(at..at, source[rng.usize(..=at)..at].iter().copied())),
            }
            refused += usize::from(check(&damaged));
        }
    }
    assert!(refused > 750, "{refused}");
}

#[test]
fn a_huge_count_of_results_allocates_nothing() {
    for count in ["4000000000", "18446744073709551615, %b:2", "99999999999999999999"] {
        assert!(check(format!("%a:{count} = \"t.a\"() : () -> i1").as_bytes()));
    }
    assert!(check(b"\"t.a\"(%a#4000000000) : (i1) -> ()"));
}

#[test]
fn errors_on_one_long_line_are_bounded() {
    let line: String = (0..1000).map(|name| format!("\"t.a\"(%{name}) : (i1) -> () ")).collect();
    assert_eq!(text::parse(&mut new_ir(), line).unwrap_err().iter().count(), 100);
}

#[test]
fn of_a_long_line_only_a_part_is_quoted() {
    let padding = "\"t.a\"() : () -> () ".repeat(10_000);
    let error = text::parse(&mut new_ir(), format!("{padding}oops {padding}")).unwrap_err();
    let shown = error.to_string();
    let [_, quote, caret, ..] = shown.lines().collect::<Vec<_>>()[..] else { panic!("{shown}") };
    assert!(quote.starts_with("...") && quote.ends_with("...") && quote.len() < 500);
    assert!(quote[caret.len() - 1..].starts_with("oops"));
}

#[test]
fn what_is_not_text_is_named() {
    for (source, cause) in [
        (&b"ML\xefR\x0d"[..], "bytecode"),
        (b"\xff\xfem\0", "UTF-16"),
        (b"\x1b[1mmodule {}", "colour codes"),
        ("module\u{a0}{}".as_bytes(), "U+00A0"),
    ] {
        let error = text::parse(&mut new_ir(), source).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
