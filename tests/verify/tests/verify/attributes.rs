//! Constraints on attributes and properties.

use crate::check_constraints;

const PRELUDE: &str = r#"
class A<code text> : Attr<CPred<text>, "fit">;
let cppNamespace = "::d" in {
  def Size : I32EnumAttr<"Size", "size", [I32EnumAttrCase<"Small", 1>, I32EnumAttrCase<"Large", 4>]>;
  def Bits : I32BitEnumAttr<"Bits", "bits", [I32BitEnumAttrCaseBit<"A", 0>, I32BitEnumAttrCaseBit<"B", 2>]>;
  def Mode : I32Enum<"Mode", "mode", [I32EnumCase<"On", 0, "on">, I32EnumCase<"Off", 1, "off">]>;
}
def ModeAttr : EnumAttr<D, Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }
"#;

fn check(rows: &[[&str; 3]]) {
    // In `<{...}>`, the parser would refuse a wrong class before the constraint is tried.
    check_constraints(PRELUDE, rows, |op, value| match rows[0][0].contains("Prop") {
        true => format!("{op} <{{x = {value}}}> ()"),
        false => format!("{op} {{x = {value}}} ()"),
    });
}

#[test]
fn the_base_library() {
    check(&[
        ["BoolAttr", "true;0 : i1", "1 : i8;unit"],
        ["I32Attr", "1 : i32", "1;1 : ui32;1.0 : f32"],
        ["IndexAttr", "1 : index", "1"],
        ["F32Attr", "1.0 : f32", "1.0"],
        ["TypeAttrOf<I32>", "i32", "f32;1 : i32"],
        ["FlatSymbolRefAttr", "@a", "@a::@b;\"a\""],
        ["I64ArrayAttr", "[];[1, 2]", "[1 : i32];array<i64: 1>"],
        ["DenseI32ArrayAttr", "array<i32: 1>", "array<i64: 1>;[1 : i32]"],
        [
            "I32ElementsAttr",
            "dense<1> : tensor<2xi32>",
            "dense<1> : tensor<2xi64>;dense<1.0> : tensor<2xf32>",
        ],
        ["RankedF32ElementsAttr<[2]>", "dense<1.0> : tensor<2xf32>", "dense<1.0> : tensor<3xf32>"],
        ["LocationAttr", "loc(unknown);loc(\"a\":1:2)", "unit"],
        [
            "ConfinedAttr<I8Attr, [IntMinValue<-1>, IntMaxValue<3>]>",
            "-1 : i8;3 : i8",
            "-2 : i8;4 : i8",
        ],
        [
            "ConfinedAttr<APIntAttr, [IntPowerOf2]>",
            "4;0x100000000000000000000000000000000000 : i256",
            "0;6",
        ],
        [
            "ConfinedAttr<APIntAttr, [IntNonNegative]>",
            "0;0x100000000000000000000000000000000000 : i256",
            "-1;-1 : i256",
        ],
        [
            "ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>",
            "array<i64>;array<i64: -1, 2>",
            "array<i64: 1, 1>;array<i64: 2, 1>",
        ],
        [
            "ConfinedAttr<DenseF32ArrayAttr, [DenseArrayStrictlyPositive<DenseF32ArrayAttr>]>",
            "array<f32: 0.5>",
            "array<f32: 1.0, 0.0>",
        ],
        [
            "ConfinedAttr<ArrayAttr, [IntArrayNthElemInRange<1, 2, 3>]>",
            "[0, 2]",
            "[2];[0, 4];[0, unit]",
        ],
        ["ConfinedAttr<I32Attr, [ConstantAttr<I32Attr, \"7\">]>", "7 : i32", "7;8 : i32"],
        ["Size", "1 : i32;4 : i32", "2 : i32;1"],
        ["Bits", "0 : i32;5 : i32", "2 : i32"],
        ["ModeAttr", "#d.mode<on>", "0 : i32"],
    ]);
}

#[test]
fn queries() {
    check(&[
        ["A<[{cast<ModeAttr>($_self).getValue() == Mode::Off}]>", "#d.mode<off>", "#d.mode<on>"],
        [
            "A<[{isa<SizeAttr>($_self) && cast<SizeAttr>($_self).getValue() != ::d::Size::Small}]>",
            "4 : i32",
            "1 : i32;2 : i32",
        ],
        [
            "A<[{bitEnumContainsAll(cast<BitsAttr>($_self).getValue(), Bits::A | Bits::B)}]>",
            "5 : i32",
            "4 : i32",
        ],
        [
            "A<[{cast<StringAttr>($_self).getValue().starts_with(\"ñ\")}]>",
            "\"ñu\"",
            "\"\";\"a\";\"uñ\";\"\\FF\"",
        ],
        [
            "A<[{cast<FloatAttr>($_self).getValueAsDouble() > -.5}]>",
            "0.0;-0.25 : f16",
            "-1.0;0x7FC00000 : f32",
        ],
        ["A<[{cast<IntegerAttr>($_self).getValue().ugt(200)}]>", "-1 : i8", "100 : i8"],
        ["A<[{isa<UnitAttr>(cast<DictionaryAttr>($_self).get(\"k\"))}]>", "{k}", "{};{k = 1}"],
        [
            "A<[{cast<AffineMapAttr>($_self).getValue().isPermutation()}]>",
            "affine_map<(a, b)->(b, a)>",
            "affine_map<(a, b)->(a, a)>;affine_map<(a)->(a + 1)>",
        ],
        ["A<[{cast<SymbolRefAttr>($_self).getLeafReference() == \"b\"}]>", "@b;@a::@b", "@b::@a"],
        [
            "A<[{llvm::all_of(cast<DenseIntElementsAttr>($_self).getValues<APInt>(), [](const APInt &v) { return v.isStrictlyPositive(); })}]>",
            "dense<[1, 2]> : tensor<2xi8>;dense<1> : tensor<99999999999xi8>",
            "dense<[1, 0]> : tensor<2xi8>;dense<0> : tensor<99999999999xi8>",
        ],
    ]);
}

#[test]
fn properties() {
    check(&[
        ["I32Prop", "1 : i32", "\"a\""],
        ["StringProp", "\"a\"", "1"],
        ["UnitProp", "unit", "1"],
        ["ConfinedProp<I64Prop, CPred<\"$_self > 2\">, \"fit\">", "3", "2;-3;unit"],
        ["EnumProp<Mode>", "1 : i32", "2 : i32"],
        ["IntArrayProp<I32Prop>", "array<i32: 1>", "array<i64: 1>;[1 : i32]"],
        [
            "ArrayProp<ConfinedProp<StringProp, CPred<\"!$_self.empty()\">, \"fit\">>",
            "[];[\"a\"]",
            "[\"\"];[1]",
        ],
        [
            "OptionalProp<ConfinedProp<I64Prop, CPred<\"$_self != 1\">, \"fit\">>",
            "[];[0]",
            "[1];[2, 2];2",
        ],
    ]);
}
