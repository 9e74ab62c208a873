// Interfaces of the builtin types, which other types may implement too.

#ifndef MLIR_IR_BUILTINTYPEINTERFACES_TD_
#define MLIR_IR_BUILTINTYPEINTERFACES_TD_

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface"> {
  let description = "A type that a memref may hold.";
}

def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface"> {
  let description = "A type that a vector may hold.";
}

def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]> {
  let description = "A floating-point format.";
  let methods = [
    InterfaceMethod<"Its layout and range.", "const ::llvm::fltSemantics &", "getFloatSemantics">,
    _Defaulted<"The format `scale` times as wide, if any.", "::mlir::FloatType",
               "scaleElementBitwidth", (ins "unsigned":$scale)>,
  ];
}

def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface"> {
  let description = "A type whose values point into memory.";
  let methods = [
    InterfaceMethod<"Which memory they point into.", "::mlir::Attribute", "getMemorySpace">,
    InterfaceMethod<"What they point at, if known.", "::mlir::Type", "getElementType">,
    InterfaceMethod<"Whether they carry more than an address.", "bool", "hasPtrMetadata">,
    InterfaceMethod<"The same type with another space or element.",
                    "::llvm::FailureOr<::mlir::PtrLikeTypeInterface>", "clonePtrWith",
                    (ins "::mlir::Attribute":$memorySpace,
                         "::std::optional<::mlir::Type>":$elementType)>,
  ];
}

def ShapedTypeInterface : TypeInterface<"ShapedType"> {
  let description = "A type with elements of one type, laid out along dimensions.";
  let methods = [
    InterfaceMethod<"The same type with another shape or element.", "::mlir::ShapedType",
                    "cloneWith", (ins "::std::optional<::llvm::ArrayRef<int64_t>>":$shape,
                                      "::mlir::Type":$elementType)>,
    InterfaceMethod<"What it holds.", "::mlir::Type", "getElementType">,
    InterfaceMethod<"Whether the number of dimensions is known.", "bool", "hasRank">,
    InterfaceMethod<"The size of each dimension. Needs a rank.", "::llvm::ArrayRef<int64_t>",
                    "getShape">,
  ];
}

}

#endif
