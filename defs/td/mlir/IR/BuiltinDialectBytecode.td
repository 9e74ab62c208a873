// The names of the builtin encodings, for other encodings to use as members. They have no layout.

#ifndef BUILTIN_BYTECODE
#define BUILTIN_BYTECODE

include "mlir/IR/BytecodeBase.td"

defvar FloatType = Type;

def LocationAttr : AttributeKind;
def MemRefLayout : WithType<"MemRefLayoutAttrInterface", Attribute>;
def ShapedType : WithType<"ShapedType", Type>;
def String : _Member<"StringRef">;

foreach name = ["DenseElementsAttr", "DenseIntElementsAttr"] in
  def "" # name : WithType<name, Attribute>;

foreach name = ["Location", "NamedAttribute"] in
  def "" # name : CompositeBytecode;

foreach name = ["ArrayAttr", "CallSiteLoc", "DenseArrayAttr", "DenseIntOrFPElementsAttr",
                "DenseResourceElementsAttr", "DenseStringElementsAttr", "DictionaryAttr",
                "DistinctAttr", "FileLineColLoc", "FileLineColRange", "FlatSymbolRefAttr",
                "FloatAttr", "FusedLoc", "FusedLocWithMetadata", "IntegerAttr", "NameLoc",
                "SparseElementsAttr", "StringAttr", "StringAttrWithType", "SymbolRefAttr",
                "TypeAttr", "UnitAttr", "UnknownLoc"] in
  def "" # name : DialectAttribute<(attr)>;

foreach name = ["BFloat16Type", "ComplexType", "Float128Type", "Float16Type", "Float32Type",
                "Float64Type", "Float80Type", "FunctionType", "IndexType", "IntegerType",
                "MemRefType", "MemRefTypeWithMemSpace", "NoneType", "RankedTensorType",
                "RankedTensorTypeWithEncoding", "TupleType", "UnrankedMemRefType",
                "UnrankedMemRefTypeWithMemSpace", "UnrankedTensorType", "VectorType",
                "VectorTypeWithScalableDims"] in
  def "" # name : DialectType<(type)>;

def BuiltinDialectAttributes : DialectAttributes<"Builtin">;
def BuiltinDialectTypes : DialectTypes<"Builtin">;

#endif
