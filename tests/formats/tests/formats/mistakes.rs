//! What is said about a faulty format.

use expect_test::expect_file;
use opsmith_ods::{Options, Root};

use crate::cases::{self, Verdict, def, op};
use crate::load;

#[test]
fn messages() {
    let mut all = String::new();
    for (verdict, definition) in cases::all() {
        let loaded = load(&definition);
        assert_eq!(
            loaded.has_errors(),
            verdict != Verdict::Accepted,
            "{definition}{}",
            loaded.render()
        );
        if loaded.has_errors() {
            all += &format!("{}\n\n", loaded.render().trim_end());
        }
    }
    expect_file!["mistakes.txt"].assert_eq(&all);
}

#[test]
fn independent_mistakes_come_together_and_cause_no_others() {
    let loaded =
        load(&op("a", "ins AnyType:$lhs, AnyType:$rhs, I32Attr:$a", "$lsh $rhs $rhs (`a` $a^)?"));
    let messages: Vec<_> = loaded.diagnostics.iter().map(|found| &found.message[..24]).collect();
    assert_eq!(
        messages,
        ["`d.a` has no operand, at", "operand `rhs` is already", "attribute `a` is always "]
    );
}

#[test]
fn the_own_type_of_an_attribute_is_not_in_its_format() {
    let loaded =
        load(&def("Attr", "a", r#"AttributeSelfTypeParameter<"">:$type"#, "`<` $type `>`"));
    assert!(loaded.render().contains("the type of the attribute itself cannot be in its format"));
}

#[test]
fn deep_nesting_is_refused() {
    for opener in ["(", "type(", "custom<X>(", "oilist(`a` "] {
        let loaded = load(&op("a", "ins I32:$x", &opener.repeat(5_000)));
        assert!(loaded.diagnostics[0].message.contains("nests more than 32 deep"));
    }
}

#[test]
fn damaged_formats_cause_no_panic() {
    let mut random = fastrand::Rng::with_seed(7);
    let cases = cases::all();
    let words: Vec<_> =
        (cases.iter().flat_map(|case| case.1.split("[{").nth(1)?.split("}]").next()))
            .flat_map(|format| format.split_inclusive([' ', '(', ')', '^', ',']))
            .chain(["é", "\\", "\"", "`\\n`", "` `", "``"])
            .collect();
    let mut text = cases::HEADER.to_owned();
    for number in 0..1_500 {
        let (start, rest) = cases[random.usize(..cases.len())].1.split_once("[{").unwrap();
        let mut format: Vec<_> = rest.split("}]").next().unwrap().split_inclusive(' ').collect();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..=format.len());
            format.splice(
                at..(at + random.usize(..2)).min(format.len()),
                [words[random.usize(..words.len())]],
            );
        }
        let start = (start
            .replace("D_aOp", &format!("D_A{number}Op"))
            .replace("\"a\", [", &format!("\"a{number}\", [")))
        .replace("D_T : TypeDef<D, \"T\"", &format!("D_T{number} : TypeDef<D, \"T{number}\""))
        .replace("\"t\"", &format!("\"t{number}\""));
        text += &format!("{start}[{{{} }}];\n}}\n", format.concat());
    }
    let loaded = opsmith_ods::load(Root::Text { name: "d.td".into(), text }, &Options::default());
    assert!(loaded.diagnostics.len() > 1_000 && !loaded.dialects.is_empty());
}
