//! The base library on its own.

use opsmith_defs::FILES;
use opsmith_defs_tests::{Library, include};
use opsmith_tablegen::Arena;
use opsmith_test_support::{files_below, workspace_root};
use regex_lite::Regex;

const PRELUDE: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def Toy : Dialect { let name = "toy"; }
def Off : I32BitEnumAttrCaseBit<"Off", 0, "off">;
def Dim : I32BitEnumAttrCaseBit<"Dim", 3, "dim">;
def Light : I32BitEnumAttr<"Light", "", [Off, Dim]> { let cppNamespace = "toy"; }
"#;

/// Checks the text of one field of a def that derives from `parents`.
#[track_caller]
fn check(parents: &str, field: &str, expected: &str) {
    let arena = Arena::default();
    let records = Library::Ours.evaluate(&arena, &format!("{PRELUDE} def X : {parents};"));
    assert_eq!(records.def("X").unwrap().get(field).unwrap().as_str(), Some(expected));
}

#[track_caller]
fn check_refused(parents: &str, message: &str) {
    let text = format!("{PRELUDE} def X : {parents};");
    let rendered = Library::Ours.try_evaluate(&Arena::default(), &text).err().expect("an error");
    assert!(rendered.contains(message), "{rendered}");
}

#[test]
fn every_file_is_embedded_in_order() {
    let folder = workspace_root().join("defs/td");
    let on_disk = files_below(&folder, "td");
    let embedded: Vec<_> = FILES.iter().map(|(path, _)| folder.join(path)).collect();
    assert_eq!(embedded, on_disk);
}

#[test]
fn each_file_can_be_included_alone_and_twice() {
    for (path, _) in FILES {
        let arena = Arena::default();
        let records = Library::Ours.evaluate(&arena, &include(path).repeat(2));
        assert!(records.classes().next().is_some(), "{path} defines nothing");
    }
}

/// To the right of `#`, TableGen pastes a global's name and not its value.
#[test]
fn no_private_variable_is_pasted_by_name() {
    let pasted = Regex::new(r"#\s*_[a-z]\w*").unwrap();
    for (path, text) in FILES {
        assert_eq!(pasted.find(text).map(|found| found.as_str()), None, "in {path}");
    }
}

#[test]
fn extensions_come_with_the_core_files() {
    for path in ["mlir/IR/OpBase.td", "mlir/IR/AttrTypeBase.td", "mlir/IR/Interfaces.td"] {
        let arena = Arena::default();
        let records = Library::Ours.evaluate(&arena, &include(path));
        assert!(records.class("NamedAttrDef").is_some(), "{path}");
    }
}

#[test]
fn named_attributes_know_their_names_and_value() {
    let kernel = r#"NamedAttrDef<Toy, "Kernel", "kernel", "::mlir::UnitAttr">"#;
    check(kernel, "scopedName", "toy.kernel");
    check(kernel, "cppClassName", "KernelAttr");
    check(kernel, "valueCppType", "::mlir::UnitAttr");
}

#[test]
fn rust_text_reaches_its_field() {
    check(r#"RustPred<"crate::is_small">"#, "rustPath", "crate::is_small");
    check(r#"RustMethod<"", "u32", "cost", (ins), [{1}]>"#, "rustDefault", "1");
    check(r#"StaticRustMethod<"", "u32", "cost", (ins), [{2}]>"#, "rustDefault", "2");
}

#[test]
fn snake_case_becomes_camel_case() {
    for (snake, camel) in [("", ""), ("a", "A"), ("true_value", "TrueValue"), ("_a__bC_", "ABC")] {
        check(&format!("snakeCaseToCamelCase<\"{snake}\">"), "ret", camel);
    }
}

#[test]
fn constant_flags_are_found_by_their_spelling() {
    check(r#"ConstantEnumCase<Light, "off|dim">"#, "value", "toy::Light::Off|toy::Light::Dim");
    check_refused(r#"ConstantEnumCase<Light, "off|on">"#, "failed to find enum-case 'on'");
}

#[test]
fn impossible_arguments_are_refused() {
    check_refused(r#"I8BitEnumAttrCaseBit<"Wide", 8>"#, "bit position larger");
    check_refused(r#"I8BitEnumCaseBit<"Wide", 8>"#, "bit position larger");
    check_refused(r#"InputMatchesTypes<["a"], [I1, I8]>"#, "one type for each name");
    check_refused(r#"InputAddressIsCombinationOf<["a"], [[I1, I8]]>"#, "in every combination");
}
