//! The `.mlir` files of `../shared/cases`, against the results that its README gives.

use opsmith::Attribute;
use opsmith::attributes::{DictionaryAttr, FloatAttr};
use opsmith::text::PrintOptions;
use opsmith_test_support::{llvm, run, shared};
use opsmith_values_tests::{context, reprint};

use crate::reference::{compare, ours, theirs};

fn pieces(name: &str) -> Option<Vec<String>> {
    let text =
        std::fs::read_to_string(shared()?.join("cases").join(name)).expect("the case exists");
    Some(text.split("// -----\n").map(String::from).collect())
}

#[test]
fn float_digits() {
    let (Some(llvm), Some(files)) = (llvm(), pieces("float-digits.mlir")) else { return };
    let agreed = compare(llvm, &files, &[], PrintOptions::new(), |_, _, _| false);
    assert!(matches!(agreed[..], [Ok(_)]));
}

#[test]
fn string_bytes() {
    let (Some(llvm), Some(files)) = (llvm(), pieces("string-bytes.mlir")) else { return };
    let agreed = compare(llvm, &files, &[], PrintOptions::new(), |_, _, _| false);
    assert!(matches!(agreed[..], [Ok(_), Err(_)]));
}

#[test]
fn wide_float() {
    let Some(files) = pieces("wide-float.mlir") else { return };
    let ctx = context();
    for text in [files[0].clone(), reprint(&files[0], PrintOptions::new()).unwrap()] {
        let dictionary = &text[text.find("{decimal").unwrap()..=text.find('}').unwrap()];
        let dictionary: DictionaryAttr =
            Attribute::parse(&ctx, dictionary).unwrap().cast(&ctx).unwrap();
        for name in ["decimal", "exact"] {
            let value: FloatAttr = dictionary.get(&ctx, name).unwrap().cast(&ctx).unwrap();
            assert_eq!(value.value(&ctx).to_bits(), 0x3FFC_9999_9999_9999_9999_9999_9999_999A);
        }
    }
}

#[test]
fn location_aliases() {
    let (Some(llvm), Some(files)) = (llvm(), pieces("location-aliases.mlir")) else { return };
    let (flags, options) = (["--mlir-print-debuginfo"], PrintOptions::new().debug_info(true));
    // The first piece is in the func dialect's syntax, which this crate does not have.
    let generic = run(
        llvm.tool("mlir-opt")
            .args(flags)
            .arg("--mlir-print-op-generic")
            .arg("--allow-unregistered-dialect"),
        &files[0],
    );
    let generic = String::from_utf8(generic.stdout).unwrap();
    assert!(generic.contains("callsite"));
    for (file, is_valid) in [(generic, true), (files[1].clone(), false)] {
        let found = ours(&file, options);
        assert_eq!(found.is_ok(), is_valid);
        assert_eq!(theirs(llvm, &[file], &flags), [Some(found)]);
    }
}
