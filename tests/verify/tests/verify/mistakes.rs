//! Predicates and defaults that are wrong.

use expect_test::{Expect, expect};

use crate::load;

#[track_caller]
fn check(definitions: &str, expected: Expect) {
    expected.assert_eq(&load(definitions).render());
}

#[test]
fn ill_typed_predicates() {
    check(
        r#"def A : O<"a", (ins Type<CPred<"$_self.isSignlesInteger()">>:$x)>;
def B : O<"b", (ins Type<CPred<"$_self.getRank() == 2">>:$x)>;
def C : O<"c", (ins Attr<CPred<"$_self.isF32()">>:$x)>;
def E : O<"e", (ins Type<CPred<"isa<IntegerAttr>($_self)">>:$x)>;
def G : O<"g", (ins Type<CPred<"cast<ShapedType>($_self).getRank() == \"2\"">>:$x)>;
def H : O<"h", (ins Type<CPred<"$_self.isInteger($_self)">>:$x)>;
def J : O<"j", (ins Type<CPred<"cast<ShapedType>($_self).getShape()">>:$x)>;
def K : O<"k", (ins Type<CPred<"isa<::mlir::VectrType>($_self)">>:$x)>;
def L : O<"l", (ins Type<CPred<"($_self.isIndex()">>:$x)>;
def M : O<"m", (ins Type<CPred<"cast<VectorType>($_self).getRnak() > 1">>:$x)>;
def N : O<"n", (ins Type<CPred<"$_slef.isIndex()">>:$x)>;
def P : O<"p", (ins Type<RustPred<"not a path">>:$x)>;"#,
        expect![[r#"
            d.td:2:40: error: `Type` has no method `isSignlesInteger`
              |
            2 | def A : O<"a", (ins Type<CPred<"$_self.isSignlesInteger()">>:$x)>;
              |                                        ^^^^^^^^^^^^^^^^
            help: did you mean `isSignlessInteger`?

            d.td:3:40: error: `Type` has no method `getRank`
              |
            3 | def B : O<"b", (ins Type<CPred<"$_self.getRank() == 2">>:$x)>;
              |                                        ^^^^^^^
            help: cast it first: `::llvm::cast<ShapedType>(...).getRank`

            d.td:4:40: error: `Attribute` has no method `isF32`
              |
            4 | def C : O<"c", (ins Attr<CPred<"$_self.isF32()">>:$x)>;
              |                                        ^^^^^
            help: `isF32` is a method of `Type`

            d.td:5:37: error: `IntegerAttr` is a kind of `Attribute`, but the value is of type `Type`
              |
            5 | def E : O<"e", (ins Type<CPred<"isa<IntegerAttr>($_self)">>:$x)>;
              |                                     ^^^^^^^^^^^

            d.td:6:68: error: `int` cannot be compared with `StringRef`
              |
            6 | def G : O<"g", (ins Type<CPred<"cast<ShapedType>($_self).getRank() == \"2\"">>:$x)>;
              |                                                                    ^^

            d.td:7:40: error: `isInteger` cannot be called with (Type)
              |
            7 | def H : O<"h", (ins Type<CPred<"$_self.isInteger($_self)">>:$x)>;
              |                                        ^^^^^^^^^

            d.td:8:26: error: this C++ has `ArrayRef<int>` where `bool` is needed
              |
            8 | def J : O<"j", (ins Type<CPred<"cast<ShapedType>($_self).getShape()">>:$x)>;
              |                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^

            d.td:9:45: error: MLIR has no class `VectrType`
              |
            9 | def K : O<"k", (ins Type<CPred<"isa<::mlir::VectrType>($_self)">>:$x)>;
              |                                             ^^^^^^^^^
            help: did you mean `VectorType`?

            d.td:10:26: error: this C++ has a `(` without a partner
               |
            10 | def L : O<"l", (ins Type<CPred<"($_self.isIndex()">>:$x)>;
               |                          ^^^^^^^^^^^^^^^^^^^^^^^^^^

            d.td:11:58: error: `VectorType` has no method `getRnak`
               |
            11 | def M : O<"m", (ins Type<CPred<"cast<VectorType>($_self).getRnak() > 1">>:$x)>;
               |                                                          ^^^^^^^
            help: did you mean `getRank`?

            d.td:12:33: error: `$_slef` means nothing here
               |
            12 | def N : O<"n", (ins Type<CPred<"$_slef.isIndex()">>:$x)>;
               |                                 ^^^^^^
            help: did you mean `$_self`?

            d.td:13:35: error: `not a path` is not the path of a Rust function
               |
            13 | def P : O<"p", (ins Type<RustPred<"not a path">>:$x)>;
               |                                   ^^^^^^^^^^^^
        "#]],
    );
}

#[test]
fn wrong_parts_of_an_op() {
    check(
        r#"def A : O<"a", (ins I1:$input), (outs), [PredOpTrait<"p", CPred<"$inptu.getType().isIndex()">>]>;
def B : O<"b", (ins I1:$input), (outs), [PredOpTrait<"p", CPred<"isa<IndexType>($input)">>]>;
def C : O<"c", (ins I1:$input), (outs), [TypeIs<"imput", I1>]>;
def E : O<"e", (ins ConfinedAttr<I32Attr, [AttrConstraint<I32.predicate>]>:$x)>;"#,
        expect![[r#"
            d.td:2:67: error: `d.a` has no operand, attribute or result `inptu`
              |
            2 | def A : O<"a", (ins I1:$input), (outs), [PredOpTrait<"p", CPred<"$inptu.getType().isIndex()">>]>;
              |                                                                   ^^^^^
            help: did you mean `input`?

            d.td:3:70: error: `IndexType` is a kind of `Type`, but the value is of type `Value`
              |
            3 | def B : O<"b", (ins I1:$input), (outs), [PredOpTrait<"p", CPred<"isa<IndexType>($input)">>]>;
              |                                                                      ^^^^^^^^^
            help: add `.getType()`

            d.td:4:50: error: `d.c` has no operand, attribute or result `imput`
              |
            4 | def C : O<"c", (ins I1:$input), (outs), [TypeIs<"imput", I1>]>;
              |                                                  ^^^^^
            help: did you mean `input`?

            d.td:5:21: error: `Attribute` has no method `isSignlessInteger`
              |
            5 | def E : O<"e", (ins ConfinedAttr<I32Attr, [AttrConstraint<I32.predicate>]>:$x)>;
              |                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
            help: `isSignlessInteger` is a method of `Type`
        "#]],
    );
}

#[test]
fn wrong_defaults() {
    check(
        r#"def Size : I32EnumAttr<"Size", "size", [I32EnumAttrCase<"Small", 1>]> { let cppNamespace = "::d"; }
def A : O<"a", (ins DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive]>, "0">:$x)>;
def B : O<"b", (ins ConfinedAttr<DefaultValuedAttr<I64ArrayAttr, "{1}">, [ArrayMinCount<2>]>:$x)>;
def C : O<"c", (ins DefaultValuedAttr<Size, "Size::Smal">:$x)>;
def E : O<"e", (ins DefaultValuedAttr<Size, "static_cast<Size>(2)">:$x)>;
def G : O<"g", (ins DefaultValuedAttr<I32Attr, "\"one\"">:$x)>;
def H : O<"h", (ins DefaultValuedProp<ConfinedProp<I32Prop, CPred<"$_self > 2">, "large">, "2">:$x)>;
def J : O<"j", (ins DefaultValuedAttr<ConfinedAttr<DenseI64ArrayAttr, [DenseArrayNonNegative<DenseI64ArrayAttr>]>, "{1, -1}">:$x)>;"#,
        expect![[r#"
            d.td:3:77: error: the default `0` breaks its own constraint: 32-bit signless integer attribute whose value is positive
              |
            3 | def A : O<"a", (ins DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive]>, "0">:$x)>;
              |                                                                             ^^^

            d.td:4:66: error: the default `{1}` breaks its own constraint: 64-bit integer array attribute with at least 2 elements
              |
            4 | def B : O<"b", (ins ConfinedAttr<DefaultValuedAttr<I64ArrayAttr, "{1}">, [ArrayMinCount<2>]>:$x)>;
              |                                                                  ^^^^^

            d.td:5:52: error: the enum `Size` has no case `Smal`
              |
            5 | def C : O<"c", (ins DefaultValuedAttr<Size, "Size::Smal">:$x)>;
              |                                                    ^^^^
            help: did you mean `Small`?

            d.td:6:45: error: the default `static_cast<Size>(2)` breaks its own constraint: size
              |
            6 | def E : O<"e", (ins DefaultValuedAttr<Size, "static_cast<Size>(2)">:$x)>;
              |                                             ^^^^^^^^^^^^^^^^^^^^^^

            d.td:7:48: error: a value of type `StringRef` cannot be made into this attribute: 32-bit signless integer attribute
              |
            7 | def G : O<"g", (ins DefaultValuedAttr<I32Attr, "\"one\"">:$x)>;
              |                                                ^^^^^^^^^
            help: in its `constBuilderCall`, `get` cannot be called with (Type, StringRef)

            d.td:8:92: error: the default `2` breaks its own constraint: large
              |
            8 | def H : O<"h", (ins DefaultValuedProp<ConfinedProp<I32Prop, CPred<"$_self > 2">, "large">, "2">:$x)>;
              |                                                                                            ^^^

            d.td:9:116: error: the default `{1, -1}` breaks its own constraint: i64 dense array attribute whose value is non-negative
              |
            9 | def J : O<"j", (ins DefaultValuedAttr<ConfinedAttr<DenseI64ArrayAttr, [DenseArrayNonNegative<DenseI64ArrayAttr>]>, "{1, -1}">:$x)>;
              |                                                                                                                    ^^^^^^^^^
        "#]],
    );
}

#[test]
fn only_a_proved_contradiction_is_reported() {
    let is_refused = |arguments: &str, traits: &str| {
        let loaded = load(&format!(
            "def T : TypeDef<D, \"T\"> {{ let mnemonic = \"t\"; }} def A : O<\"a\", (ins {arguments}), (outs), [{traits}]>;"
        ));
        assert!(
            !loaded.has_errors()
                || loaded.render().contains(" meet ")
                || loaded.render().contains("no type"),
            "{}",
            loaded.render()
        );
        loaded.has_errors()
    };
    let pairs = [
        ("I32", "F32", true),
        ("I32", "AnyInteger", false),
        ("I32", "AnyTypeOf<[SI32, I64, Index]>", true),
        ("F16", "BF16", true),
        ("T", "I1", true),
        ("T", "AnyShaped", false),
        ("TensorOf<[I32]>", "TensorOf<[F32, I8]>", true),
        ("TensorOf<[I32]>", "AnyShaped", false),
        ("1DTensorOf<[I32]>", "2DTensorOf<[I32]>", true),
        ("SignlessIntegerLike", "FloatLike", true),
        ("BoolLike", "SignlessIntegerLike", false),
        ("Type<CPred<\"isOdd($_self)\">>", "I1", false),
    ];
    for (a, b, clashes) in pairs {
        assert_eq!(
            is_refused(&format!("{a}:$a, {b}:$b"), "AllTypesMatch<[\"a\", \"b\"]>"),
            clashes,
            "{a} and {b}"
        );
    }
    let alone = [
        ("ConfinedAttr<I32Attr, [IntMinValue<4>, IntMaxValue<3>]>", true),
        ("ConfinedAttr<I32Attr, [IntMinValue<3>, IntMaxValue<3>]>", false),
        ("ConfinedAttr<I32Attr, [IntMinValue<3>, IntMaxValue<3>, IntNEQValue<3>]>", true),
        ("ConfinedAttr<ArrayAttr, [ArrayCount<2>, ArrayMinCount<3>]>", true),
        ("ConfinedAttr<StrAttr, [IntPositive]>", true),
        ("AllOfType<[AnyVectorOfAnyRank, AnyTensor]>", true),
    ];
    for (constraint, is_empty) in alone {
        assert_eq!(is_refused(&format!("{constraint}:$a"), ""), is_empty, "{constraint}");
    }
}
