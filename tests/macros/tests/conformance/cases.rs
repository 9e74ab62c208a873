//! The ODS files of `../shared/cases`, as a user's crate sees them.

use opsmith_test_support::shared;

use crate::scratch::{Crate, quietly, target};

#[test]
fn the_sound_cases_work() {
    let Some(shared) = shared() else { return };
    let cases = Crate::new("cases", &[("src/lib.rs", include_str!("cases_crate.rs"))]);
    let cargo = |subcommand, flag| {
        quietly(cases.cargo(subcommand).arg(flag).env("CASES", shared.join("cases")))
    };
    assert!(cargo("test", "--lib").contains("6 passed"));
    assert!(cargo("test", "--doc").contains("running 0 tests"));
    cargo("doc", "--no-deps");
    let page =
        std::fs::read_to_string(target().join("doc/cases/doctest/struct.RakeOp.html")).unwrap();
    for block in ["yard.rake %lawn twice", "yard.rake %path once"] {
        assert!(page.contains(&format!("<code>{block}</code>")), "{page}");
    }
}

#[test]
fn the_faulty_cases_are_refused() {
    let Some(shared) = shared() else { return };
    let refusal = |name: &str| {
        let root = opsmith_ods::Root::File(shared.join("cases").join(name));
        let mut loaded = opsmith_ods::load(root, &Default::default());
        assert!(opsmith_codegen::rust_source(&mut loaded, &Default::default()).is_none());
        loaded.render()
    };
    assert!(refusal("accessor-collision.td").contains("`$blade_size` and `$bladeSize`"));
    assert!(refusal("dict-then-region.td").contains("attr-dict-with-keyword"));
    assert!(refusal("let-block-typo.td").contains("let-block-typo.td:4:12: error"));
}
