// The builtin attributes, for use as constraints and parameters. The runtime implements them.

#ifndef BUILTIN_ATTRIBUTES
#define BUILTIN_ATTRIBUTES

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"

class Builtin_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Attribute">
    : AttrDef<Builtin_Dialect, name, traits, baseCppClass> {
  let attrName = "builtin." # attrMnemonic;
}

class _BuiltinAttrDef<string name, string spelling, string text, dag fields, list<Trait> with = [],
                      string base = "::mlir::Attribute">
    : Builtin_Attr<name, spelling, with, base> {
  let summary = text;
  let parameters = fields;
}

defvar _anySelfType = AttributeSelfTypeParameter<"">;
defvar _shapedSelfType = AttributeSelfTypeParameter<"", "ShapedType">;

def Builtin_DenseArrayRawDataParameter
    : ArrayRefParameter<"char", "64-bit aligned storage for dense array elements">;

// Attributes whose parameters need no check.

def Builtin_UnitAttr : _BuiltinAttrDef<"Unit", "unit", "An Attribute value of `unit` type", (ins)>;

def Builtin_TypeAttr
    : _BuiltinAttrDef<"Type", "type", "An Attribute containing a Type", (ins "Type":$value)>;

def Builtin_StringAttr : _BuiltinAttrDef<"String", "string", "An Attribute containing a string",
    (ins StringRefParameter<"">:$value, _anySelfType:$type), [TypedAttrInterface]>;

def Builtin_SymbolRefAttr : _BuiltinAttrDef<"SymbolRef", "symbol_ref",
    "An Attribute containing a symbolic reference to an Operation",
    (ins "StringAttr":$rootReference, ArrayRefParameter<"FlatSymbolRefAttr">:$nestedReferences)>;

def Builtin_ArrayAttr : _BuiltinAttrDef<"Array", "array", "A collection of other Attribute values",
    (ins ArrayRefParameter<"Attribute">:$value)>;

def Builtin_DictionaryAttr : _BuiltinAttrDef<"Dictionary", "dictionary",
    "An dictionary of named Attribute values", (ins ArrayRefParameter<"NamedAttribute">:$value)>;

def Builtin_AffineMapAttr : _BuiltinAttrDef<"AffineMap", "affine_map",
    "An Attribute containing an AffineMap object", (ins "AffineMap":$value),
    [MemRefLayoutAttrInterface, OpAsmAttrInterface]>;

def Builtin_IntegerSetAttr : _BuiltinAttrDef<"IntegerSet", "integer_set",
    "An Attribute containing an IntegerSet object", (ins "IntegerSet":$value),
    [OpAsmAttrInterface]>;

def Builtin_DenseIntOrFPElementsAttr : _BuiltinAttrDef<
    "DenseIntOrFPElements", "dense_int_or_fp_elements",
    "An Attribute containing a dense multi-dimensional array of integer or floating-point values",
    (ins _shapedSelfType:$type, "ArrayRef<char>":$rawData), [ElementsAttrInterface],
    "DenseElementsAttr">;

def Builtin_DenseStringElementsAttr : _BuiltinAttrDef<
    "DenseStringElements", "dense_string_elements",
    "An Attribute containing a dense multi-dimensional array of strings",
    (ins _shapedSelfType:$type, "ArrayRef<StringRef>":$value), [ElementsAttrInterface],
    "DenseElementsAttr">;

def Builtin_DenseResourceElementsAttr : _BuiltinAttrDef<
    "DenseResourceElements", "dense_resource_elements",
    "An Attribute containing a dense multi-dimensional array backed by a resource",
    (ins _shapedSelfType:$type, ResourceHandleParameter<"DenseResourceElementsHandle">:$rawHandle),
    [ElementsAttrInterface, BlobAttrInterface]>;

let genVerifyDecl = 1 in {

def Builtin_IntegerAttr : _BuiltinAttrDef<"Integer", "integer",
    "An Attribute containing a integer value",
    (ins _anySelfType:$type, APIntParameter<"">:$value), [TypedAttrInterface]>;

def Builtin_FloatAttr : _BuiltinAttrDef<"Float", "float",
    "An Attribute containing a floating-point value",
    (ins _anySelfType:$type, APFloatParameter<"">:$value), [TypedAttrInterface]>;

def Builtin_OpaqueAttr : _BuiltinAttrDef<"Opaque", "opaque",
    "An opaque representation of another Attribute",
    (ins "StringAttr":$dialectNamespace, StringRefParameter<"">:$attrData, _anySelfType:$type),
    [TypedAttrInterface]>;

def Builtin_DenseArray : _BuiltinAttrDef<"DenseArray", "dense_array",
    "A dense array of integer or floating point elements.",
    (ins "Type":$elementType, "int64_t":$size, Builtin_DenseArrayRawDataParameter:$rawData),
    [BlobAttrInterface]>;

def Builtin_SparseElementsAttr : _BuiltinAttrDef<"SparseElements", "sparse_elements",
    "An opaque representation of a multi-dimensional array",
    (ins _shapedSelfType:$type, "DenseIntElementsAttr":$indices, "DenseElementsAttr":$values),
    [ElementsAttrInterface]>;

def StridedLayoutAttr : _BuiltinAttrDef<"StridedLayout", "strided_layout",
    "An Attribute representing a strided layout of a shaped type",
    (ins "int64_t":$offset,
         ArrayRefParameter<"int64_t", "array of strides (64-bit integer)">:$strides),
    [DeclareAttrInterfaceMethods<MemRefLayoutAttrInterface,
                                 ["verifyLayout", "getStridesAndOffset"]>]>;

}

#endif
