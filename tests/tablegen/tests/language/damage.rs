//! Damaged files give records or located errors, and never a panic.

use opsmith_tablegen::SearchPath;

use crate::mutation::survive;
use crate::support::dedent;

#[test]
fn damaged_cases() {
    let modules =
        [include_str!("operators.rs"), include_str!("statements.rs"), include_str!("values.rs")];
    let cases = modules.iter().flat_map(|module| module.split("accepts(\n").skip(1));
    let texts: Vec<_> = cases
        .map(|case| dedent(&case[case.find('"').unwrap() + 1..case.find("\n        \"").unwrap()]))
        .collect();
    assert!(texts.len() > 50);
    survive(&texts, 25, &SearchPath::default());
}

#[test]
fn damaged_base_library() {
    let texts: Vec<_> = opsmith_defs::FILES.iter().map(|(_, text)| (*text).to_owned()).collect();
    survive(&texts, 2, &SearchPath { folders: Vec::new(), embedded: opsmith_defs::FILES });
}
