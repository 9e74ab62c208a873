// Constraints on types.

#ifndef COMMON_TYPE_CONSTRAINTS_TD
#define COMMON_TYPE_CONSTRAINTS_TD

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // Set when the constraint admits one type only: the expression that makes it.
  string builderCall = "";
}

class BuildableType<code builder> { code builderCall = builder; }

class SameBuildabilityAs<Type type, code builder> {
  code builderCall = !if(!empty(type.builderCall), "", builder);
}

class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}

class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let builderCall = t.builderCall;
  let description = t.description;
}

// `$_self` is an instance of the builtin class `name`.
class _Isa<string name> : CPred<"::llvm::isa<::mlir::" # name # ">($_self)">;

// Groups of operands or results.

class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> {
  Type baseType = type;
}

class Variadic<Type type>
    : TypeConstraint<type.predicate, "variadic of " # type.summary, type.cppType> {
  Type baseType = type;
  int minSize = 0;
}

// The named attribute holds the length of each inner group.
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}

// Combinations. An empty summary is made from those of the parts.

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " or "),
               summary),
           cppType> {
  list<Type> allowedTypes = allowedTypeList;
}

class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " and "),
               summary),
           cppType> {
  list<Type> allowedTypes = allowedTypeList;
}

class ConfinedType<Type type, list<Pred> predicates, string summary = "",
                   string cppType = type.cppType>
    : Type<And<!listconcat([type.predicate], predicates)>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

def AnyType : Type<CPred<"true">, "any type">;

// Integers.

class AnyI<int width> : Type<CPred<"$_self.isInteger(" # width # ")">, width # "-bit integer"> {
  int bitwidth = width;
}

class _SizedInteger<int width, string query, string kind, string signArgument>
    : Type<CPred<"$_self." # query # "(" # width # ")">, width # "-bit " # kind # " integer",
           "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # signArgument # ")"> {
  int bitwidth = width;
}

class I<int width> : _SizedInteger<width, "isSignlessInteger", "signless", "">;
class SI<int width> : _SizedInteger<width, "isSignedInteger", "signed", ", true">;
class UI<int width> : _SizedInteger<width, "isUnsignedInteger", "unsigned", ", false">;

foreach width = [1, 8, 16, 32, 64] in {
  def "AnyI" # width : AnyI<width>;
  def "I" # width : I<width>;
  def "SI" # width : SI<width>;
  def "UI" # width : UI<width>;
}
def I128 : I<128>;

class AnyIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, AnyI<w>), !interleave(widths, "/") # "-bit integer",
                "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, I<w>), !interleave(widths, "/") # "-bit signless integer">;
class SignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, SI<w>), !interleave(widths, "/") # "-bit signed integer">;
class UnsignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, UI<w>), !interleave(widths, "/") # "-bit unsigned integer">;

def AnyInteger : Type<_Isa<"IntegerType">, "integer", "::mlir::IntegerType">;
def AnySignlessInteger
    : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def AnySignlessIntegerOrIndex
    : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;
def Index : Type<_Isa<"IndexType">, "index", "::mlir::IndexType">,
            BuildableType<"$_builder.getIndexType()">;

// Floats.

def AnyFloat : Type<_Isa<"FloatType">, "floating-point", "::mlir::FloatType">;

class F<int width>
    : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "::mlir::FloatType">,
      BuildableType<"$_builder.getF" # width # "Type()"> {
  int bitwidth = width;
}

foreach width = [16, 32, 64, 80, 128] in
  def "F" # width : F<width>;

class FloatOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, F<w>), !interleave(widths, "/") # "-bit float">;

class _NamedFloat<string name, string spelling>
    : Type<_Isa<name>, spelling # " type">,
      BuildableType<"$_builder.getType<::mlir::" # name # ">()">;

def BF16 : _NamedFloat<"BFloat16Type", "bfloat16">;
def TF32 : _NamedFloat<"FloatTF32Type", "tf32">;
foreach format = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN",
                  "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
  def "F" # format : _NamedFloat<"Float" # format # "Type", "f" # format>;

// Other builtin types without a shape.

def NoneType : Type<_Isa<"NoneType">, "none type", "::mlir::NoneType">,
               BuildableType<"$_builder.getType<::mlir::NoneType>()">;
def FunctionType : Type<_Isa<"FunctionType">, "function type", "::mlir::FunctionType">;
def GraphType : Type<_Isa<"GraphType">, "graph type", "::mlir::GraphType">;
def AnyComplex : Type<_Isa<"ComplexType">, "complex-type", "::mlir::ComplexType">;

class Complex<Type elType>
    : ConfinedType<AnyComplex,
                   [SubstLeaves<"$_self",
                                "::llvm::cast<::mlir::ComplexType>($_self).getElementType()",
                                elType.predicate>],
                   "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get(" # elType.builderCall # ")"> {
  Type elementType = elType;
}

class OpaqueType<string dialect, string name, string summary>
    : Type<CPred<"isOpaqueTypeWithName($_self, \"" # dialect # "\", \"" # name # "\")">, summary,
           "::mlir::OpaqueType">,
      BuildableType<"::mlir::OpaqueType::get($_builder.getStringAttr(\"" # dialect # "\"), \""
                    # name # "\")">;

// Containers with one element type, which `elementTypeCall` takes from `$_self`.

class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type">
    : Type<And<[containerPred, SubstLeaves<"$_self", elementTypeCall, etype.predicate>]>,
           descr # " of " # etype.summary # " values", cppType>;

defvar _asShaped = "::llvm::cast<::mlir::ShapedType>($_self)";

class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
                          string cppType = "::mlir::Type">
    : Type<And<[containerPred, SubstLeaves<"$_self", _asShaped # ".getElementType()",
                                           Or<!foreach(t, allowedTypes, t.predicate)>>]>,
           descr # " of " # !interleave(!foreach(t, allowedTypes, t.summary), " or ") # " values",
           cppType>;

def IsShapedTypePred : _Isa<"ShapedType">;
def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "::mlir::ShapedType">;

// Questions about a shape. Each takes it as known that `$_self` has one.

class _ShapeIs<string test> : CPred<_asShaped # "." # test>;
class _ShapeIsOneOf<string query, list<int> values>
    : Or<!foreach(value, values, _ShapeIs<query # "() == " # value>)>;

def HasRankPred : _ShapeIs<"hasRank()">;
def HasStaticShapePred : _ShapeIs<"hasStaticShape()">;
class HasAnyRankOfPred<list<int> ranks> : And<[HasRankPred, _ShapeIsOneOf<"getRank", ranks>]>;
class HasRankGreaterOrEqualPred<int rank> : And<[HasRankPred, _ShapeIs<"getRank() >= " # rank>]>;

// The least rank that has dimension `value`. A negative one counts from the end.
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !mul(value, -1)); }

class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : And<[_ShapeIs<"getRank() >= " # NormalizeIndex<n>.ret>,
           Or<!foreach(size, allowedSizes,
                       _ShapeIs<"getDimSize(" # !if(!lt(n, 0), _asShaped # ".getRank() + ", "")
                                # n # ") == " # size>)>]>;

class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
           " with dim " # n # " having a size of {" # !interleave(allowedSizes, ", ") # "}",
           "::mlir::ShapedType">;

// Vectors.

defvar _asVector = "::llvm::cast<::mlir::VectorType>($_self)";

def IsVectorOfAnyRankTypePred : _Isa<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : _Isa<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : _Isa<"ScalableVectorType">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, _ShapeIs<"getRank() > 0">]>;
def IsFixedVectorOfNonZeroRankTypePred
    : And<[IsFixedVectorOfAnyRankTypePred, _ShapeIs<"getRank() > 0">]>;
def IsVectorTypeWithAllDimsScalablePred
    : And<[IsVectorOfNonZeroRankTypePred, CPred<_asVector # ".allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred
    : And<[IsVectorOfNonZeroRankTypePred, CPred<_asVector # ".getScalableDims().back()">,
           CPred<!strconcat("!::llvm::is_contained(", _asVector)
                 # ".getScalableDims().drop_back(), true)">]>;

class IsVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorOfNonZeroRankTypePred, _ShapeIsOneOf<"getRank", allowedRanks>]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks>
    : And<[IsFixedVectorOfAnyRankTypePred, _ShapeIsOneOf<"getRank", allowedRanks>]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorTypeWithAnyDimScalablePred, _ShapeIsOneOf<"getRank", allowedRanks>]>;

class IsVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorOfNonZeroRankTypePred, _ShapeIsOneOf<"getNumElements", allowedLengths>]>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsFixedVectorOfAnyRankTypePred, _ShapeIsOneOf<"getNumElements", allowedLengths>]>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorTypeWithAnyDimScalablePred, _ShapeIsOneOf<"getNumElements", allowedLengths>]>;
class IsVectorOfMinLengthPred<int minLength>
    : And<[IsVectorOfNonZeroRankTypePred, _ShapeIs<"getNumElements() >= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength>
    : And<[IsVectorOfNonZeroRankTypePred, _ShapeIs<"getNumElements() <= " # maxLength>]>;
class IsVectorOfShape<list<int> shape>
    : _ShapeIs<"getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">;

class _VectorOf<list<Type> elements, Pred test, string noun>
    : ShapedContainerType<elements, test, noun, "::mlir::VectorType">;

class VectorOfAnyRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred,
                "trailing scalable vector">;

class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : _VectorOf<[elType], And<[IsFixedVectorOfAnyRankTypePred, IsVectorOfShape<shape>]>,
                "vector<" # !interleave(shape, "x") # "x" # elType # ">">,
      BuildableType<"::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, "
                    # elType.builderCall # ")">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

// A clause about a vector. Its summary begins with a space, to follow that of another.
class _VectorClause<Pred test, string noun, list<int> values>
    : Type<test, " of " # noun # " " # !interleave(values, "/"), "::mlir::VectorType">;

class VectorOfRank<list<int> allowedRanks>
    : _VectorClause<IsVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : _VectorClause<IsFixedVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : _VectorClause<IsScalableVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class VectorOfLength<list<int> allowedLengths>
    : _VectorClause<IsVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : _VectorClause<IsFixedVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : _VectorClause<IsScalableVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class VectorOfMinLength<int minLength>
    : _VectorClause<IsVectorOfMinLengthPred<minLength>, "at least length", [minLength]>;
class VectorOfMaxLength<int maxLength>
    : _VectorClause<IsVectorOfMaxLengthPred<maxLength>, "at most length", [maxLength]>;

class _VectorWith<list<Type> parts>
    : AllOfType<parts, !interleave(!foreach(part, parts, part.summary), ""), "::mlir::VectorType">;

class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorWith<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorWith<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWith<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWith<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWith<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _VectorWith<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>,
                   VectorOfMaxLength<maxLength>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths,
                                           list<Type> allowedTypes>
    : _VectorWith<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
                   ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes,
                                                 list<Type> allowedTypes>
    : _VectorWith<[VectorWithTrailingDimScalableOf<allowedTypes>,
                   ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

// Tensors.

def IsTensorTypePred : _Isa<"TensorType">;
def IsRankedTensorTypePred : _Isa<"RankedTensorType">;
def IsUnrankedTensorTypePred : _Isa<"UnrankedTensorType">;

// Instances of the builtin class `name` that also pass `tests`.
class _ShapedOf<string name, list<Type> elements, list<Pred> tests, string noun>
    : ShapedContainerType<elements,
                          !if(!empty(tests), _Isa<name>, And<!listconcat([_Isa<name>], tests)>),
                          noun, "::mlir::" # name>;

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : _ShapedOf<"TensorType", allowedTypes, preds, summary>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                     string summary = "ranked tensor">
    : _ShapedOf<"RankedTensorType", allowedTypes, preds, summary>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                       string summary = "unranked tensor">
    : _ShapedOf<"UnrankedTensorType", allowedTypes, preds, summary>;

class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>],
                     !interleave(ranks, "D/") # "D tensor">;

class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor",
                "::mlir::TensorType">;
def IndexTensor : TensorOf<[Index]>;

// Memrefs.

def IsBaseMemRefTypePred : _Isa<"BaseMemRefType">;
def IsMemRefTypePred : _Isa<"MemRefType">;
def IsUnrankedMemRefTypePred : _Isa<"UnrankedMemRefType">;
def HasStridesPred : CPred<"::llvm::cast<::mlir::MemRefType>($_self).isStrided()">;

class MemRefOf<list<Type> allowedTypes> : _ShapedOf<"MemRefType", allowedTypes, [], "memref">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : _ShapedOf<"UnrankedMemRefType", allowedTypes, [], "unranked.memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "ranked or unranked memref">
    : _ShapedOf<"BaseMemRefType", allowedTypes, preds, summary>;

class _Narrowed<Type wide, Pred test, string adjective>
    : ConfinedType<wide, [test], adjective # wide.summary>;

class Non0RankedMemRefOf<list<Type> allowedTypes>
    : _Narrowed<MemRefOf<allowedTypes>, HasRankGreaterOrEqualPred<1>, "non-0-ranked.">;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : _Narrowed<MemRefOf<allowedTypes>, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> allowedTypes>
    : _Narrowed<MemRefOf<allowedTypes>, HasStridesPred, "strided ">;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _Narrowed<MemRefOf<allowedTypes>, HasAnyRankOfPred<ranks>, !interleave(ranks, "D/") # "D ">;
// Despite its name this accepts any layout, as it does in MLIR.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _Narrowed<MemRefOf<allowedTypes>, HasAnyRankOfPred<ranks>, !interleave(ranks, "D/") # "D ">;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;

class AnyStridedMemRefOfRank<int rank>
    : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>],
                AnyStridedMemRef.summary # " of rank " # rank>;

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def element # "Tensor" : TensorOf<[element]>;
  def element # "MemRef" : MemRefOf<[element]>;
}

def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef",
                          "::mlir::ShapedType">;

// Containers with several element types, which `elementTypesCall` lists.

class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred,
                Concat<"::llvm::all_of(" # elementTypesCall # ", [](::mlir::Type member) { return ",
                       SubstLeaves<"$_self", "member", etype.predicate>, "; })">]>,
           descr # " with any combination of " # etype.summary # " values"> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}

def IsTupleTypePred : _Isa<"TupleType">;
def AnyTuple : Type<IsTupleTypePred, "tuple", "::mlir::TupleType">;

class TupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "::llvm::cast<::mlir::TupleType>($_self).getTypes()", "tuple">;
class NestedTupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "getFlattenedTypes(::llvm::cast<::mlir::TupleType>($_self))",
                         "nested tuple">;

// A scalar, or a vector or tensor of it.

def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;

class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Or<[allowedType.predicate, ValueSemanticsContainerOf<[allowedType]>.predicate]>, name>;

def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike
    : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def SignlessIntegerOrFloatLike
    : TypeConstraint<Or<[SignlessIntegerLike.predicate, FloatLike.predicate]>,
                     "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike
    : TypeConstraint<Or<[SignlessIntegerOrIndexLike.predicate, FloatLike.predicate]>,
                     "signless-integer-or-index-like or floating-point-like">;

#endif
