//! Input that is damaged, circular or enormous ends in a located error.

use opsmith_ods_tests::{check, damage, mistakes_folder, with_prelude};

/// `DAMAGE_ROUNDS=n` tries `n` seeds.
#[test]
fn damage_is_reported_in_the_users_text() {
    let garden = std::fs::read_to_string(mistakes_folder().join("garden.td")).unwrap();
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    let mut refused = 0;
    for seed in 0..rounds {
        let loaded = check(&damage(&garden, &mut fastrand::Rng::with_seed(seed)), &[]);
        let (sources, message) = (loaded.sources(), loaded.render());
        for diagnostic in &loaded.diagnostics {
            assert!(
                sources.is_user_text(diagnostic.primary_span(sources)),
                "seed {seed}: {message}"
            );
        }
        refused += u64::from(loaded.has_errors());
    }
    assert!(refused > rounds / 2, "the damage is too mild to test anything");
}

fn refuses(body: &str, message: &str) {
    let found = check(&with_prelude(body), &[]).render();
    assert!(found.starts_with("case.td:") && found.contains(message), "{found}");
}

fn dig(constraint: &str) -> String {
    format!("def Yard_DigOp : Yard_Op<\"dig\"> {{ let arguments = (ins {constraint}:$spade); }}")
}

#[test]
fn a_record_that_holds_itself() {
    let op = dig("Type<Loop>");
    refuses(
        &format!("def Loop : And<[]> {{ let children = [Loop, Loop]; }} {op}"),
        "`Loop` refers to itself",
    );
    let list = "def Loop : TraitList<[]> { let traits = [Loop]; }";
    refuses(
        &format!("{list} def Yard_DigOp : Yard_Op<\"dig\", [Loop]>;"),
        "`Loop` refers to itself",
    );
    refuses(
        "def Loop : OpInterface<\"Loop\"> { let baseInterfaces = [Loop]; }",
        "`Loop` refers to itself",
    );
}

#[test]
fn a_predicate_that_is_too_deep_or_too_large() {
    let chain = |length: u32, link: &str| {
        let op = dig(&format!("Type<P{length}>"));
        format!(
            "def P0 : CPred<\"$_self.isIndex()\">;
             foreach i = 1...{length} in {{ defvar p = !cast<Pred>(\"P\" # !sub(i, 1)); def P#i : {link}; }}
             {op}"
        )
    };
    assert_eq!(check(&with_prelude(&chain(60, "Neg<p>")), &[]).render(), "");
    refuses(&chain(3000, "Neg<p>"), "nested more than 200 deep");
    refuses(&chain(60, "And<[p, p]>"), "more than 100000 parts");
    refuses(&chain(60, "SubstLeaves<\"$_self\", \"$_self $_self\", p>"), "error");
}
