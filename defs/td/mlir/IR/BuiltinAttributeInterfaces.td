// Interfaces of the builtin attributes, which other attributes may implement too.

#ifndef MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_
#define MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def TypedAttrInterface : AttrInterface<"TypedAttr"> {
  let description = "An attribute that has a type.";
  let methods = [InterfaceMethod<"That type.", "::mlir::Type", "getType">];
}

def BlobAttrInterface : AttrInterface<"BlobAttr"> {
  let description = "An attribute backed by raw bytes.";
  let methods = [InterfaceMethod<"Those bytes.", "::llvm::ArrayRef<char>", "getData">];
}

def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]> {
  let description = "A constant of a shaped type.";
  let methods = [
    _Defaulted<"Reads the elements as one kind of value.",
               "::mlir::FailureOr<::mlir::detail::ElementsAttrIndexer>", "getValuesImpl",
               (ins "::mlir::TypeID":$elementID)>,
    _Defaulted<"Whether all elements are equal.", "bool", "isSplat">,
    _Defaulted<"Its type.", "::mlir::ShapedType", "getShapedType">,
  ];
}

def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface"> {
  let description = "Maps a memref's indices to positions in its buffer.";
  let methods = [
    InterfaceMethod<"That mapping.", "::mlir::AffineMap", "getAffineMap">,
    _Defaulted<"Whether it is the default, row-major layout.", "bool", "isIdentity">,
    _Defaulted<"Checks that it suits `shape`.", "::llvm::LogicalResult", "verifyLayout",
               (ins "::llvm::ArrayRef<int64_t>":$shape,
                    "::llvm::function_ref<::mlir::InFlightDiagnostic()>":$emitError)>,
    _Defaulted<"Expresses it as strides and an offset, if possible.", "::llvm::LogicalResult",
               "getStridesAndOffset",
               (ins "::llvm::ArrayRef<int64_t>":$shape,
                    "::llvm::SmallVectorImpl<int64_t> &":$strides,
                    "int64_t &":$offset)>,
  ];
}

}

#endif
