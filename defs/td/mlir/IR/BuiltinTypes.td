// The builtin types, for use as constraints and parameters. The runtime implements them.

#ifndef BUILTIN_TYPES
#define BUILTIN_TYPES

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

class Builtin_Type<string name, string typeMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, traits, baseCppClass> {
  let typeName = "builtin." # typeMnemonic;
}

// Values of the type are never changed in place.
def ValueSemantics : NativeTypeTrait<"ValueSemantics"> { let cppNamespace = "::mlir"; }

// Floats.

class Builtin_FloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_Type<name, mnemonic,
                   [DeclareTypeInterfaceMethods<FloatTypeInterface,
                                                ["getFloatSemantics"] # declaredInterfaceMethods>]>;

class Builtin_CachedFloatType<string name, string mnemonic,
                              list<string> declaredInterfaceMethods = []>
    : Builtin_FloatType<name, mnemonic, declaredInterfaceMethods>;

class _WideFloat<string name, string spelling, string words, bit widens>
    : Builtin_CachedFloatType<name, spelling, !if(widens, ["scaleElementBitwidth"], [])> {
  let summary = words # " floating-point type";
}

def Builtin_BFloat16 : _WideFloat<"BFloat16", "bf16", "bfloat16", true>;
def Builtin_FloatTF32 : _WideFloat<"FloatTF32", "tf32", "TF32", false>;
foreach width = [16, 32, 64, 80, 128] in
  def "Builtin_Float" # width
      : _WideFloat<"Float" # width, "f" # width, width # "-bit", !le(width, 32)>;

class _NarrowFloat<string words, string format = !substr(NAME, !size("Builtin_Float"))>
    : Builtin_FloatType<"Float" # format, "f" # format> {
  let summary = !substr(format, 0, 1) # "-bit floating point with " # words;
}

def Builtin_Float4E2M1FN : _NarrowFloat<"2-bit exponent and 1-bit mantissa">;
def Builtin_Float6E2M3FN : _NarrowFloat<"2-bit exponent and 3-bit mantissa">;
def Builtin_Float6E3M2FN : _NarrowFloat<"3-bit exponent and 2-bit mantissa">;
def Builtin_Float8E3M4 : _NarrowFloat<"3 bits exponent and 4 bit mantissa">;
def Builtin_Float8E4M3 : _NarrowFloat<"3 bit mantissa">;
def Builtin_Float8E4M3B11FNUZ : _NarrowFloat<"3 bit mantissa">;
def Builtin_Float8E4M3FN : _NarrowFloat<"3 bit mantissa">;
def Builtin_Float8E4M3FNUZ : _NarrowFloat<"3 bit mantissa">;
def Builtin_Float8E5M2 : _NarrowFloat<"2 bit mantissa">;
def Builtin_Float8E5M2FNUZ : _NarrowFloat<"2 bit mantissa">;
def Builtin_Float8E8M0FNU : _NarrowFloat<"8-bit exponent, no mantissa or sign">;

// Types whose parameters need no check.

def Builtin_None : Builtin_Type<"None", "none"> { let summary = "A unit type"; }

def Builtin_Index : Builtin_Type<"Index", "index", [VectorElementTypeInterface]> {
  let summary = "Integer-like type with unknown platform-dependent bit width";
}

def Builtin_Tuple : Builtin_Type<"Tuple", "tuple"> {
  let parameters = (ins "ArrayRef<Type>":$types);
  let summary = "Fixed-sized collection of other types";
}

class Builtin_FunctionLike<string Name, string typeMnemonic> : Builtin_Type<Name, typeMnemonic> {
  let parameters = (ins "ArrayRef<Type>":$inputs, "ArrayRef<Type>":$results);
  let summary = "Map from a list of inputs to a list of results";
}

def Builtin_Function : Builtin_FunctionLike<"Function", "function">;
def Builtin_Graph : Builtin_FunctionLike<"Graph", "graph">;

// Types whose parameters are checked.

def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]> {
  let cppFunctionName = "isValidVectorTypeElementType";
}

class _CheckedType<string name, string spelling, string text, dag fields, list<Trait> with = [],
                   string base = "::mlir::Type"> : Builtin_Type<name, spelling, with, base> {
  let summary = text;
  let parameters = fields;
  let genVerifyDecl = 1;
}

def Builtin_Integer : _CheckedType<"Integer", "integer",
    "Integer type with arbitrary precision up to a fixed limit",
    (ins "unsigned":$width, "SignednessSemantics":$signedness), [VectorElementTypeInterface]>;

def Builtin_Complex : _CheckedType<"Complex", "complex",
    "Complex number with a parameterized element type", (ins "Type":$elementType)>;

def Builtin_Opaque : _CheckedType<"Opaque", "opaque", "Type of a non-registered dialect",
    (ins "StringAttr":$dialectNamespace, StringRefParameter<"">:$typeData)>;

def Builtin_Vector : _CheckedType<"Vector", "vector", "Multi-dimensional SIMD vector type",
    (ins ArrayRefParameter<"int64_t">:$shape, Builtin_VectorTypeElementType:$elementType,
         ArrayRefParameter<"bool">:$scalableDims),
    [ShapedTypeInterface, ValueSemantics], "Type">;

def Builtin_RankedTensor : _CheckedType<"RankedTensor", "tensor",
    "Multi-dimensional array with a fixed number of dimensions",
    (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType, "Attribute":$encoding),
    [ShapedTypeInterface, ValueSemantics], "TensorType">;

def Builtin_UnrankedTensor : _CheckedType<"UnrankedTensor", "unranked_tensor",
    "Multi-dimensional array with unknown dimensions", (ins "Type":$elementType),
    [ShapedTypeInterface, ValueSemantics], "TensorType">;

def Builtin_MemRef : _CheckedType<"MemRef", "memref", "Shaped reference to a region of memory",
    (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType,
         "MemRefLayoutAttrInterface":$layout, "Attribute":$memorySpace),
    [PtrLikeTypeInterface, ShapedTypeInterface], "BaseMemRefType">;

def Builtin_UnrankedMemRef : _CheckedType<"UnrankedMemRef", "unranked_memref",
    "Shaped reference, with unknown rank, to a region of memory",
    (ins "Type":$elementType, "Attribute":$memorySpace),
    [PtrLikeTypeInterface, ShapedTypeInterface], "BaseMemRefType">;

#endif
