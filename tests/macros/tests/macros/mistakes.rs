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
    check(
        r#"def D_CutOp : Op<D, "cut"> { let arguments = (ins I8:$blade_size, I16:$bladeSize); }"#,
        expect![[r#"
        d.td:2:71: error: `$blade_size` and `$bladeSize` are both `blade_size` in Rust
          |
        2 | def D_CutOp : Op<D, "cut"> { let arguments = (ins I8:$blade_size, I16:$bladeSize); }
          |                                                                       ^^^^^^^^^^
        help: rename one of them
        d.td:2:54: note: `$blade_size` is here
          |
        2 | def D_CutOp : Op<D, "cut"> { let arguments = (ins I8:$blade_size, I16:$bladeSize); }
          |                                                      ^^^^^^^^^^^
    "#]],
    );
}

#[test]
fn two_items_become_one() {
    check(
        "def A_CutOp : Op<D, \"a\">;\ndef B_Cut_op : Op<D, \"b\">;",
        expect![[r#"
        d.td:3:5: error: `A_CutOp` and `B_Cut_op` are both `CutOp` in Rust
          |
        3 | def B_Cut_op : Op<D, "b">;
          |     ^^^^^^^^
        help: rename one of them
        d.td:2:5: note: `A_CutOp` is here
          |
        2 | def A_CutOp : Op<D, "a">;
          |     ^^^^^^^
    "#]],
    );
}

#[test]
fn two_parameters_become_one() {
    check(
        r#"def D_T : TypeDef<D, "T"> { let typeName = "d.t"; let parameters = (ins "int":$aB, "int":$a_b); }"#,
        expect![[r#"
        d.td:2:90: error: `$aB` and `$a_b` are both `a_b` in Rust
          |
        2 | def D_T : TypeDef<D, "T"> { let typeName = "d.t"; let parameters = (ins "int":$aB, "int":$a_b); }
          |                                                                                          ^^^^
        help: rename one of them
        d.td:2:79: note: `$aB` is here
          |
        2 | def D_T : TypeDef<D, "T"> { let typeName = "d.t"; let parameters = (ins "int":$aB, "int":$a_b); }
          |                                                                               ^^^
    "#]],
    );
}

#[test]
fn two_cases_become_one() {
    check(
        r#"def E : I32Enum<"E", "", [I32EnumCase<"no_wrap", 0>, I32EnumCase<"NoWrap", 1>]>;"#,
        expect![[r#"
        d.td:2:54: error: `no_wrap` and `NoWrap` are both `NoWrap` in Rust
          |
        2 | def E : I32Enum<"E", "", [I32EnumCase<"no_wrap", 0>, I32EnumCase<"NoWrap", 1>]>;
          |                                                      ^^^^^^^^^^^^^^^^^^^^^^^^
        help: rename one of them
        d.td:2:27: note: `no_wrap` is here
          |
        2 | def E : I32Enum<"E", "", [I32EnumCase<"no_wrap", 0>, I32EnumCase<"NoWrap", 1>]>;
          |                           ^^^^^^^^^^^^^^^^^^^^^^^^^
    "#]],
    );
}

#[test]
fn a_rust_default_is_not_closed() {
    check(
        r#"def Fast : OpInterface<"Fast"> { let methods = [RustMethod<"", "u8", "f", (ins), "(1">]; }"#,
        expect![[r#"
        d.td:2:82: error: this is not Rust
          |
        2 | def Fast : OpInterface<"Fast"> { let methods = [RustMethod<"", "u8", "f", (ins), "(1">]; }
          |                                                                                  ^^^^
        help: look for a bracket or a quote that is not closed
    "#]],
    );
}

#[test]
fn skeletons_show_each_hook() {
    let text = include_str!("../../defs/hooks.td");
    let mut loaded = opsmith_ods::load(
        Root::Text { name: "hooks.td".into(), text: text.into() },
        &Default::default(),
    );
    expect![[r#"
        impl opsmith::interfaces::InferTypeOpInterfaceMethods for AddressOp {
            fn infer_return_types(ir: &opsmith::Ir, parts: &opsmith::OpParts<'_>) -> opsmith::Result<opsmith::List<opsmith::Type>> {
                todo!()
            }
        }

        impl opsmith::Verify for EvenOp {
            fn verify(self, ir: &opsmith::Ir) -> opsmith::Result<()> {
                todo!()
            }
        }

        impl opsmith::VerifyRegions for EvenOp {
            fn verify_regions(self, ir: &opsmith::Ir) -> opsmith::Result<()> {
                todo!()
            }
        }

        impl opsmith::OpSyntax for EvenOp {
            fn parse(parser: &mut opsmith::text::OpParser<'_>, state: &mut opsmith::OpState) -> opsmith::Result<()> {
                todo!()
            }

            fn print(self, printer: &mut opsmith::text::OpPrinter<'_>) {
                todo!()
            }
        }

        impl opsmith::TypeSyntax for PointerType {
            fn parse(parser: &mut opsmith::text::Parser<'_>) -> opsmith::Result<Self> {
                todo!()
            }

            fn print(self, printer: &mut opsmith::text::Printer<'_>) {
                todo!()
            }
        }

        impl opsmith::VerifyOpAttribute for HookDialect {
            fn verify_op_attribute(ir: &opsmith::Ir, op: opsmith::Op, attribute: opsmith::NamedAttribute) -> opsmith::Result<()> {
                todo!()
            }
        }

        impl ScaledDirective for HookDialect {
            fn parse(parser: &mut opsmith::text::OpParser<'_>, loud: bool) -> opsmith::Result<(opsmith::text::UnresolvedOperand, Option<i64>)> {
                todo!()
            }

            fn print(printer: &mut opsmith::text::OpPrinter<'_>, op: opsmith::Op, input: opsmith::Value, factor: Option<i64>, loud: bool) {
                todo!()
            }
        }

        impl WordsDirective for HookDialect {
            fn parse(parser: &mut opsmith::text::Parser<'_>) -> opsmith::Result<u32> {
                todo!()
            }

            fn print(printer: &mut opsmith::text::Printer<'_>, length: u32) {
                todo!()
            }
        }

        impl IsNarrowFunction for HookDialect {
            fn is_narrow(ctx: &opsmith::Context, ty: opsmith::Type) -> bool {
                todo!()
            }
        }

        impl LonelyVerifier for HookDialect {
            fn verify(op: opsmith::Op, ir: &opsmith::Ir) -> opsmith::Result<()> {
                todo!()
            }
        }
    "#]].assert_eq(&opsmith_codegen::hook_skeletons(&mut loaded, &Options::default()).unwrap());
}

#[test]
fn a_method_that_is_left_out_gives_a_warning() {
    let mut loaded = load(
        r#"def Tiled : OpInterface<"Tiled"> { let methods = [InterfaceMethod<"", "TileMap", "getTiles">]; }"#,
    );
    assert!(opsmith_codegen::rust_source(&mut loaded, &Options::default()).is_some());
    expect![[r#"
        d.td:2:51: warning: `getTiles` is left out of `Tiled`: Rust lacks one of its C++ types
          |
        2 | def Tiled : OpInterface<"Tiled"> { let methods = [InterfaceMethod<"", "TileMap", "getTiles">]; }
          |                                                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        help: declare it as a `RustMethod`, with Rust types
    "#]].assert_eq(&loaded.render());
}

#[test]
fn what_is_deprecated_stays_so() {
    let mut loaded = load(
        r#"def D_Old : TypeDef<D, "Old">, Deprecated<"use a new one"> { let mnemonic = "old"; }"#,
    );
    let source = opsmith_codegen::rust_source(&mut loaded, &Options::default()).unwrap();
    assert!(source.contains(r#"#[deprecated = "use a new one"]"#));
}

#[test]
fn a_plain_call_needs_no_hook_and_a_remover_may_change_the_ir() {
    let mut loaded = load(
        r#"include "mlir/Interfaces/CallInterfaces.td"
        def Tagged : OpInterface<"Tagged"> { let methods = [InterfaceMethod<"", "bool", "removeTag">]; }
        def D_CallOp : Op<D, "call", [CallOpInterface, Tagged]> {
          let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs);
        }"#,
    );
    expect![[r#"
        impl TaggedMethods for CallOp {
            fn remove_tag(self, ir: &mut opsmith::Ir) -> bool {
                todo!()
            }
        }
    "#]]
    .assert_eq(&opsmith_codegen::hook_skeletons(&mut loaded, &Options::default()).unwrap());
}
