//! The expansion works wherever it is put, whatever names are around it.

use opsmith::{Builder, Type};

use crate::block_with;

#[no_implicit_prelude]
#[allow(dead_code, unused_macros)]
mod hostile {
    struct Option;
    struct Result;
    struct Context;
    struct Some;
    struct None;
    struct Ok;
    struct Vec;
    struct Ir;
    trait Into {}
    trait Copy {}
    mod core {}
    mod opsmith {}

    fn is_wide(_: &::opsmith::Context, _: ::opsmith::Type) -> bool {
        true
    }

    ::opsmith::include_td!("defs/hooks.td", hooks = optional);
    ::opsmith::include_td!("defs/shapes.td", hooks = optional);
}

#[test]
fn definitions_may_be_named_as_the_runtime_is() {
    opsmith::td! {
        include "mlir/IR/EnumAttr.td"

        def Same_Dialect : Dialect { let name = "same"; }
        def Same_Option : I32EnumAttr<"Option", "", [I32EnumAttrCase<"None", 0>, I32EnumAttrCase<"Some", 1>]>;
        def Same_Value : Op<Same_Dialect, "value"> {
            let arguments = (ins Optional<I32>:$input, OptionalAttr<Same_Option>:$into);
        }
    }
    let (mut ir, block, v) = block_with(&[Type::I32]);
    let op =
        Value::build_with(&mut Builder::at_end(&mut ir, block), Some(v[0]), Some(Option::None));
    assert_eq!((op.input(&ir), Value::into(op, &ir)), (Some(v[0]), Some(Option::None)));
}

#[test]
fn another_macro_may_write_the_tokens() {
    macro_rules! dialect {
        ($name:literal, $($op:ident = $mnemonic:literal -> $ty:ident),*) => {
            opsmith::td! {
                def Made : Dialect { let name = $name; }
                $(def $op : Op<Made, !tolower($mnemonic)> { let results = (outs $ty); })*
            }
        };
    }
    dialect!("made", ByteOp = "BYTE" -> I8, BitOp = "Bit" -> I1);
    assert_eq!([ByteOp::NAME, BitOp::NAME], ["made.byte", "made.bit"]);
}

#[test]
fn bare_tokens_keep_the_preprocessor_and_ranges() {
    opsmith::td! {
            #![defines = ["MANY"]]
            def Bare : Dialect { let name = "bare"; let description = [{ See https://example.org
                for more. }]; }
    #ifdef MANY
            foreach i = 1...2 in def Bare_N # i # Op : Op<Bare, "n" # !add(i, -1)>;
    #endif
        }
    assert_eq!([N1Op::NAME, N2Op::NAME], ["bare.n0", "bare.n1"]);
}

/// It has no dialect, and text that must not become code.
#[allow(dead_code)]
mod odd {
    opsmith::td!(
        r#"
        include "mlir/IR/EnumAttr.td"
        include "mlir/IR/SymbolInterfaces.td"
        def Odd : I32Enum<"Odd", "*/ compile_error!(); /*", [I32EnumCase<"one", 1>]>;
        def Wide : I64BitEnum<"Wide", "", [I64BitEnumCaseBit<"top", 63, "\"a\\`">]>;
        def Left : OpInterface<"Left"> { let methods = [InterfaceMethod<"", "int", "getType">]; }
        def Right : OpInterface<"Right"> {
          let methods = [
            InterfaceMethod<"", "int", "at", (ins "int":$self, "int":$ir, "int":$subject, "int":$this)>,
            InterfaceMethod<"", "::llvm::StringRef", "at", (ins "::llvm::StringRef":$key)>,
          ];
        }
        def Both : OpInterface<"Both", [Symbol, Left, Right]>;
        "#
    );
}

#[test]
fn a_file_needs_no_dialect() {
    assert_eq!((odd::Wide::TOP.bits(), odd::Wide::TOP.to_string()), (1 << 63, "\"a\\`".to_owned()));
    assert!("".parse::<odd::Odd>().is_err());
    assert_eq!(<odd::Both as opsmith::interfaces::Interface>::NAME, "Both");
}
