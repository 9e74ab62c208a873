use opsmith::text::PrintOptions;
use opsmith::types::FloatKind;
use opsmith_test_support::{Llvm, llvm};
use opsmith_values_tests::{Generator, holder};

use crate::reference::{Outcome, compare, theirs};

fn files(count: u64, mut attribute: impl FnMut(&mut Generator) -> String) -> Vec<String> {
    (0..count).map(|seed| holder(&attribute(&mut Generator::new(seed)))).collect()
}

fn assert_printed_alike(files: &[String]) {
    let Some(llvm) = llvm() else { return };
    let agreed = compare(llvm, files, &[], PrintOptions::new(), |_, _, _| false);
    assert_eq!(
        agreed.iter().flatten().count(),
        files.len(),
        "{:?}",
        agreed.iter().find(|outcome| outcome.is_err())
    );
}

#[test]
fn random_attributes_and_their_aliases() {
    assert_printed_alike(&files(3000, |generator| generator.attribute(3)));
}

#[test]
fn random_constants() {
    assert_printed_alike(&files(1000, Generator::elements));
}

#[test]
fn random_affine_maps() {
    assert_printed_alike(&files(5000, |generator| generator.affine_map(2, 3)));
}

#[test]
fn random_floats() {
    for kind in FloatKind::ALL {
        assert_printed_alike(&files(600, |generator| {
            format!("{} : {}", generator.float(kind), kind.name())
        }));
    }
}

#[test]
fn every_value_of_the_narrow_floats() {
    for kind in FloatKind::ALL.into_iter().filter(|kind| kind.width() <= 16) {
        let literals: Vec<_> =
            (0..1 << kind.width()).map(|bits| format!("0x{bits:X} : {}", kind.name())).collect();
        let files: Vec<_> = literals
            .chunks(16)
            .map(|literals| holder(&format!("[{}]", literals.join(", "))))
            .collect();
        assert_printed_alike(&files);
    }
}

#[test]
fn location_aliases_before_and_after_the_ops() {
    let Some(llvm) = llvm() else { return };
    let file = |seed| {
        let mut generator = Generator::new(seed);
        let attribute = generator.attribute(1);
        let [a, b, c, d] = [(); 4].map(|()| generator.location(2));
        format!(
            "module {{ \"t.a\"() ({{ ^b(%x: i1 loc({a})): \"t.b\"() {{a = {attribute}}} : () -> () loc({b}) }}) \
             : () -> () loc({c}) }} loc({d})\n"
        )
    };
    let files: Vec<_> = (0..1000).map(file).collect();
    let options = PrintOptions::new().debug_info(true);
    let agreed = compare(llvm, &files, &["--mlir-print-debuginfo"], options, |_, _, _| false);
    assert_eq!(agreed.iter().flatten().count(), files.len());
}

#[test]
fn corner_cases() {
    let Some(llvm) = llvm() else { return };
    let file = |line: &str| {
        line.strip_prefix("file ").map_or_else(|| holder(line), |text| format!("{text}\n"))
    };
    let files: Vec<_> = include_str!("corner-cases.txt").lines().map(file).collect();
    assert_eq!(compare(llvm, &files, &[], PrintOptions::new(), |_, _, _| false).len(), files.len());
}

/// The differences that `docs/types-and-attributes.md` lists.
fn is_deliberate(expected: &Outcome, found: &Outcome) -> bool {
    expected.as_ref().is_ok_and(|text| text.contains("INVALID EMPTY SYMBOL"))
        || found.as_ref().is_err_and(|error| error.contains("no negative values"))
        || matches!((expected, found), (Err(short), Err(long)) if long.starts_with(&format!("{short} U+")))
}

/// Whether MLIR refuses what it printed, and reads what we printed as the same value.
fn only_ours_reads_back(llvm: &Llvm, expected: &Outcome, found: &Outcome) -> bool {
    let (Ok(their_text), Ok(our_text)) = (expected, found) else { return false };
    let reread = theirs(llvm, &[format!("{their_text}\n"), format!("{our_text}\n")], &[]);
    matches!(&reread[..], [Some(Err(_)), Some(again)] if again == expected)
}

#[test]
fn damaged_attributes_get_the_same_verdict_and_message() {
    let Some(llvm) = llvm() else { return };
    let files = files(10_000, |generator| {
        let text = generator.attribute(1);
        generator.damage(&text)
    });
    let agreed = compare(llvm, &files, &[], PrintOptions::new(), |_, expected, found| {
        is_deliberate(expected, found) || only_ours_reads_back(llvm, expected, found)
    });
    assert!(agreed.len() * 100 >= files.len() * 98, "only {} were compared", agreed.len());
}
