//! Mistakes that only show in Rust. `tests/ui` has those that need rustc to show them.

use expect_test::{Expect, expect};
use opsmith_codegen::Options;
use opsmith_ods::{Loaded, Root};

fn load(definitions: &str) -> Loaded {
    let head = r#"include "mlir/IR/EnumAttr.td" include "mlir/IR/OpBase.td" def D : Dialect { let name = "d"; }"#;
    let root = Root::Text { name: "d.td".into(), text: format!("{head}\n{definitions}") };
    opsmith_ods::load(root, &opsmith_ods::Options::default())
}

#[track_caller]
fn check(definitions: &str, expected: Expect) {
    let mut loaded = load(definitions);
    assert!(opsmith_codegen::rust_source(&mut loaded, &Options::default()).is_none());
    expected.assert_eq(&loaded.render());
}

#[test]
fn two_accessors_become_one() {
    check(r#"def D_CutOp : Op<D, "cut"> { let arguments = (ins I8:$blade_size, I16:$bladeSize); }"#, expect![]);
}

#[test]
fn two_items_become_one() {
    check("def A_CutOp : Op<D, \"a\">;\ndef B_Cut_op : Op<D, \"b\">;", expect![]);
}

#[test]
fn two_parameters_become_one() {
    check(r#"def D_T : TypeDef<D, "T"> { let typeName = "d.t"; let parameters = (ins "int":$aB, "int":$a_b); }"#, expect![]);
}

#[test]
fn two_cases_become_one() {
    check(r#"def E : I32Enum<"E", "", [I32EnumCase<"no_wrap", 0>, I32EnumCase<"NoWrap", 1>]>;"#, expect![]);
}

#[test]
fn a_rust_predicate_is_no_path() {
    check(r#"def D_AOp : Op<D, "a"> { let arguments = (ins Type<RustPred<"f); g(">>:$x); }"#, expect![]);
}

#[test]
fn a_rust_default_is_not_closed() {
    check(r#"def Fast : OpInterface<"Fast"> { let methods = [RustMethod<"", "u8", "f", (ins), "(1">]; }"#, expect![]);
}

#[test]
fn skeletons_show_each_hook() {
    let text = include_str!("../../defs/hooks.td");
    let mut loaded = opsmith_ods::load(Root::Text { name: "hooks.td".into(), text: text.into() }, &Default::default());
    expect![].assert_eq(&opsmith_codegen::hook_skeletons(&mut loaded, &Options::default()).unwrap());
}
