//! Constraints on types.

use crate::check_constraints;

const PRELUDE: &str = r#"
class T<code text> : Type<CPred<text>, "fit">;
def Marked : TypeInterface<"Marked"> { let cppNamespace = "::d"; }
def Box : TypeDef<D, "Box", [Marked]> {
  let mnemonic = "box";
  let parameters = (ins "unsigned":$bit_width, "::mlir::Type":$content, ArrayRefParameter<"int64_t">:$shape);
  let assemblyFormat = "`<` $bit_width `,` $content `,` $shape `>`";
  let extraClassDeclaration = [{
    // The body is part of the definition.
    bool isWide() const { return getBitWidth() > limit(); }
    static unsigned limit() { return 8; }
  }];
}
def Other : TypeDef<D, "Other"> { let mnemonic = "other"; }
"#;

fn check(rows: &[[&str; 3]]) {
    check_constraints(PRELUDE, rows, |op, ty| format!("{op} ({ty})"));
}

#[test]
fn the_base_library() {
    check(&[
        ["I32", "i32", "si32;i64;index;f32"],
        ["AnyI8", "i8;si8;ui8", "i16"],
        ["UI8", "ui8", "i8;si8"],
        ["AnyFloat", "f16;f8E5M2;f128", "i32;complex<f32>"],
        ["BF16", "bf16", "f16"],
        ["Complex<F32>", "complex<f32>", "complex<f64>;f32;tensor<f32>"],
        ["SignlessIntegerLike", "i1;vector<2xi8>;tensor<*xi8>", "memref<2xi8>;ui8;index"],
        [
            "VectorOfLengthAndType<[4], [F32]>",
            "vector<4xf32>;vector<2x2xf32>",
            "vector<3xf32>;vector<4xi32>",
        ],
        ["FixedVectorOfAnyRank<[I1]>", "vector<i1>;vector<2xi1>", "vector<[2]xi1>"],
        [
            "VectorWithTrailingDimScalableOf<[F32]>",
            "vector<2x[2]xf32>",
            "vector<[2]x[2]xf32>;vector<f32>",
        ],
        ["StaticShapeTensorOf<[I32]>", "tensor<2xi32>;tensor<i32>", "tensor<?xi32>;tensor<*xi32>"],
        [
            "TensorRankOf<[TensorOf<[I1]>, VectorOfAnyRankOf<[I1]>], [1]>",
            "tensor<2xvector<i1>>",
            "tensor<2xi1>",
        ],
        [
            "AnyStridedMemRef",
            "memref<2xi1>;memref<?xi1, strided<[2]>>",
            "memref<4xi1, affine_map<(d)->(d mod 2)>>",
        ],
        ["TupleOf<[I32]>", "tuple<>;tuple<i32, i32>", "tuple<i32, f32>;tuple<tuple<i32>>"],
        ["NestedTupleOf<[I32]>", "tuple<i32, tuple<i32>>", "tuple<tuple<f32>>"],
        [
            "ShapedTypeWithNthDimOfSize<-1, [4]>",
            "tensor<2x4xi1>",
            "tensor<4x2xi1>;tensor<i1>;tensor<*xi1>",
        ],
        ["OpaqueType<\"x\", \"y\", \"opaque\">", "!x.y", "!x.z;!z.y"],
    ]);
}

#[test]
fn declared_classes_and_their_accessors() {
    check(&[
        ["Box", "!d.box<1, i1, 2>", "!d.other;i1"],
        ["Marked", "!d.box<1, i1, 2>", "!d.other;i1;!x.y"],
        [
            "T<[{cast<BoxType>($_self).getBitWidth() == 4}]>",
            "!d.box<4, i1, 2>",
            "!d.box<5, i1, 2>;!d.other;i4",
        ],
        [
            "T<[{cast<::d::BoxType>($_self).getContent().isF32()}]>",
            "!d.box<4, f32, 2>",
            "!d.box<4, i1, 2>",
        ],
        [
            "T<[{cast<BoxType>($_self).getShape().back() < 0}]>",
            "!d.box<4, i1, 2, -1>",
            "!d.box<4, i1, -1, 2>",
        ],
        ["T<[{cast<BoxType>($_self).isWide()}]>", "!d.box<9, i1, 2>", "!d.box<8, i1, 2>"],
        [
            "T<[{$_self == BoxType::get($_ctxt, 3, IndexType::get($_ctxt), {1, 2})}]>",
            "!d.box<3, index, 1, 2>",
            "!d.box<3, index, 1>",
        ],
    ]);
}

#[test]
fn the_grammar() {
    check(&[
        ["T<[{$_self.isInteger(1 + 2 * 3 << 1 | 0x10 >> 4)}]>", "i15", "i14"],
        ["T<[{$_self.getIntOrFloatBitWidth() % 8u == 0 /* bytes */}]>", "i8;f32", "i9;index"],
        ["T<[{$_self.isInteger(static_cast<uint8_t>(260) + (int)1)}]>", "i5", "i261"],
        [
            "T<[{isa<VectorType>($_self) ? cast<VectorType>($_self).getRank() < 2 : $_self.isIndex()}]>",
            "index;vector<2xi1>",
            "i1;vector<2x2xi1>",
        ],
        [
            "T<[{$_self.isa<ShapedType>() && $_self.cast<ShapedType>().hasRank()}]>",
            "tensor<i1>",
            "tensor<*xi1>;i1",
        ],
        [
            "T<[{llvm::count_if(cast<ShapedType>($_self).getShape(), ShapedType::isDynamic) == 1}]>",
            "tensor<?x2xi1>",
            "tensor<?x?xi1>",
        ],
        [
            "T<[{llvm::none_of(cast<TupleType>($_self), llvm::IsaPred<FloatType>)}]>",
            "tuple<i1>",
            "tuple<i1, f32>",
        ],
        [
            "T<[{[](Type t) { if (auto v = dyn_cast<VectorType>(t)) { for (int64_t d : v.getShape()) if (d > 4) return false; return true; } return t.isIndex(); }($_self)}]>",
            "vector<4x4xi1>;index",
            "vector<4x5xi1>;i1",
        ],
        [
            "T<[{[&] { auto s = cast<ShapedType>($_self).getShape(); return std::find(s.begin(), s.end(), 3) != s.end() && std::all_of(s.begin(), s.end(), [](auto d) { return d > 1; }); }()}]>",
            "tensor<2x3xi1>",
            "tensor<2x2xi1>;tensor<1x3xi1>",
        ],
        [
            "Type<SubstLeaves<\"WIDTH\", \"7\", CPred<\"$_self.isInteger(WIDTH)\">>, \"fit\">",
            "i7",
            "i8",
        ],
        [
            "Type<Concat<\"[](Type outer) { return \", SubstLeaves<\"$_self\", \"getElementTypeOrSelf(outer)\", CPred<\"$_self == outer\">>, \"; }($_self)\">, \"fit\">",
            "i7",
            "tensor<i7>",
        ],
    ]);
}

#[test]
fn what_cpp_leaves_undefined_fails_even_when_negated() {
    check(&[
        ["T<[{!cast<VectorType>($_self).isScalable()}]>", "vector<2xi1>", "i1;tensor<2xi1>"],
        [
            "T<[{cast<ShapedType>($_self).getDimSize(1) != 3}]>",
            "tensor<1x1xi1>",
            "tensor<1xi1>;tensor<*xi1>",
        ],
        ["T<[{!(8 / cast<ShapedType>($_self).getRank() == 3)}]>", "tensor<1xi1>", "tensor<i1>"],
        ["T<[{cast<ShapedType>($_self).getNumElements() != 3}]>", "tensor<2xi1>", "tensor<?xi1>"],
        [
            "T<[{IntegerType::get($_ctxt, cast<ShapedType>($_self).getDimSize(0)) != $_self}]>",
            "tensor<2xi1>",
            "tensor<99999999xi1>",
        ],
    ]);
}
