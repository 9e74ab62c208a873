// The idioms of machine-learning and cryptography dialects: long unions of tensor types, types of
// dialects that are not included, traits that infer types, string defaults and derived attributes.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/CommonTypeConstraints.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/IR/TensorEncoding.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Graph_Dialect : Dialect {
  let name = "graph";
  let cppNamespace = "::mlir";
  let useDefaultAttributePrinterParser = 0;
  let useDefaultTypePrinterParser = 0;
}
class Graph_Op<string mnemonic, list<Trait> traits = []> : Op<Graph_Dialect, mnemonic, traits> {
  string shared = [{ static bool isCompatibleReturnTypes(TypeRange l, TypeRange r) { return near(l, r); } }];
  let extraClassDeclaration = shared;
}
class Graph_Trait<string name> : NativeOpTrait<name> { let cppNamespace = "::mlir::graph::OpTrait"; }
// Not MLIR's trait of the same name.
def Graph_Commutes : Graph_Trait<"IsCommutative">;
def Graph_Alike : TraitList<[InferTypeOpInterface,
    DeclareOpInterfaceMethods<InferShapedTypeOpInterface, ["inferReturnTypeComponents"]>, Graph_Trait<"Alike">]>;

def Shaping : OpInterface<"Shaping"> {
  let methods = [
    InterfaceMethod<"", "::mlir::LogicalResult", "inferShapes", (ins "std::function<void(mlir::Region&)>":$inner)>,
    InterfaceMethod<"", "void", "refine">,
    StaticInterfaceMethod<"", "std::vector<int>", "getTypeMap">,
  ];
}

def Graph_TextType : TypeDef<Graph_Dialect, "Text"> { let mnemonic = "Text"; }
def Graph_SeqType : TypeDef<Graph_Dialect, "Seq", [MemRefElementTypeInterface, OpAsmTypeInterface]> {
  let mnemonic = "Seq";
  let parameters = (ins "::mlir::Type":$elementType, "int64_t":$length);
  let hasCustomAssemblyFormat = 1;
}
def Graph_RingAttr : AttrDef<Graph_Dialect, "Ring", [OpAsmAttrInterface,
    DeclareAttrInterfaceMethods<VerifiableTensorEncoding>]> {
  let mnemonic = "ring";
  let parameters = (ins "Type":$coefficient, OptionalParameter<"::mlir::IntegerAttr">:$modulus,
                        DefaultValuedParameter<"bool", "false">:$cyclic);
  let assemblyFormat = "`<` struct(params) `>`";
}
def Graph_Dims : ArrayRefParameter<"int64_t", "dimensions"> {
  let parser = "parseDims($_parser)";
  let printer = "printDims($_printer, $_self)";
}
def Graph_WindowAttr : AttrDef<Graph_Dialect, "Window"> {
  let mnemonic = "window";
  let parameters = (ins Graph_Dims:$sizes, "int64_t":$axis);
  let assemblyFormat = "`<` struct(params) `>`";
}
def Graph_Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"DEFAULT", 0>, I32EnumAttrCase<"HIGH", 1>]> {
  let genSpecializedAttr = 0;
  let cppNamespace = "::mlir";
}
def Graph_ModeAttr : EnumAttr<Graph_Dialect, Graph_Mode, "mode">;

class Graph_Quantized<int width> : Type<And<[
    CPred<"isa<mlir::quant::UniformQuantizedType>($_self)">,
    CPred<"cast<mlir::quant::UniformQuantizedType>($_self).getStorageTypeIntegralWidth() == " # width>,
    CPred<"mlir::graph::hasSoundScale($_self)">]>, "q" # width>;
def Graph_Element : AnyTypeOf<!listconcat([TypeAlias<I1, "truth">, SignlessIntOfWidths<[8, 32, 64]>,
    UnsignedIntOfWidths<[8]>, F32, Complex<AnyTypeOf<[F32, F64]>>], !foreach(w, [4, 8], Graph_Quantized<w>))>;
def Graph_Tensor : RankedTensorOf<[Graph_Element]>;
def Graph_Token : Type<CPred<"isa<TokenType>($_self)">, "token">;
def Graph_Nest : NestedTupleOf<[Graph_Tensor, Graph_Token]>;
def Graph_Vector : RankedTensorOf<[I64], [HasStaticShapePred, HasAnyRankOfPred<[1]>], "static vector">;
class Graph_SeqOf<list<Type> allowed> : ContainerType<AnyTypeOf<allowed>, CPred<"isa<SeqType>($_self)">,
    "mlir::cast<SeqType>($_self).getElementType()", "sequence">;
def Graph_Flags : AnyAttrOf<[DenseBoolArrayAttr, I64ElementsAttr]> {
  let storageType = "::mlir::Attribute";
  let returnType = "SmallVector<bool>";
  let convertFromStorage = "graph::flagsOf($_self)";
}

def Graph_SumOp : Graph_Op<"sum", [Graph_Commutes, Graph_Alike, Elementwise, NoMemoryEffect,
                                   DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let arguments = (ins Graph_Tensor:$lhs, Graph_Tensor:$rhs);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` custom<OneOrAll>(type($lhs), type($rhs), type($result))
  }];
}
def Graph_PackOp : Graph_Op<"pack", [Pure, InferTensorTypeWithReify]> {
  let arguments = (ins Variadic<AnyTypeOf<[Graph_Tensor, Graph_Nest]>>:$val);
  let results = (outs Graph_Nest);
}
def GraphConvOp : Graph_Op<"Conv", [Pure, DeclareOpInterfaceMethods<Shaping>, AllElementTypesMatch<["X", "W"]>]> {
  let arguments = (ins AnyTypeOf<[TensorOf<[F16]>, TensorOf<[F32]>, TensorOf<[Graph_TextType]>]>:$X,
                       TensorOf<[F16, F32]>:$W, AnyTypeOf<[TensorOf<[F32]>, NoneType]>:$B,
                       DefaultValuedStrAttr<StrAttr, "NONE">:$auto_pad, OptionalAttr<I64ArrayAttr>:$dilations,
                       DefaultValuedAttr<SI64Attr, "-1">:$group, DefaultValuedAttr<F32Attr, "1e-05">:$epsilon,
                       DefaultValuedAttr<StrArrayAttr, "{\"Relu\", \"Tanh\"}">:$activations,
                       DefaultValuedOptionalAttr<Graph_ModeAttr, "::mlir::Mode::DEFAULT">:$mode,
                       OptionalAttr<Graph_Flags>:$flipped, OptionalAttr<Graph_WindowAttr>:$window,
                       OptionalAttr<TypedArrayAttrBase<Graph_ModeAttr, "modes">>:$modes);
  let results = (outs AnyTypeOf<[TensorOf<[F16]>, TensorOf<[F32]>]>:$Y);
  DerivedTypeAttr T = DerivedTypeAttr<"return getElementTypeOrSelf(getX());">;
  DerivedAttr cost = DerivedAttr<"int64_t", "return graph::costOf(*this);">;
}
def Graph_AtOp : Graph_Op<"at", [Pure]> {
  let arguments = (ins Graph_SeqOf<[AnyTensor]>:$input, Graph_Vector:$position,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$dimension, Builtin_IntegerAttr:$level);
  let results = (outs AnyTensor:$output);
}
def Graph_ScaleOp : Graph_Op<"scale", [Pure, ElementwiseMappable, InferTypeOpAdaptor]> {
  let arguments = (ins TypeOrValueSemanticsContainer<AnyFloat, "floats">:$x);
  let results = (outs TypeOrValueSemanticsContainer<AnyFloat, "floats">:$y);
}
