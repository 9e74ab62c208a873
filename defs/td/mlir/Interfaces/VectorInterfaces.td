// Ops on vectors.

#ifndef MLIR_INTERFACES_VECTORINTERFACES
#define MLIR_INTERFACES_VECTORINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface"> {
  let description = "An op that can be split into copies on smaller vectors.";
  let methods = [
    _Defaulted<"The shape to split, if any.", "::std::optional<::llvm::SmallVector<int64_t, 4>>",
               "getShapeForUnroll">,
  ];
}

def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface"> {
  let description = "An op that moves a vector to or from a memref or tensor.";
  let methods = [
    InterfaceMethod<"What its bounds flags are called.", "::mlir::StringRef",
                    "getInBoundsAttrName">,
    InterfaceMethod<"What its map is called.", "::mlir::StringRef", "getPermutationMapAttrName">,
    InterfaceMethod<"For each vector dimension, whether it surely fits.", "::mlir::ArrayAttr",
                    "getInBounds">,
    InterfaceMethod<"The memref or tensor.", "::mlir::Value", "getBase">,
    InterfaceMethod<"The vector moved.", "::mlir::Value", "getVector">,
    InterfaceMethod<"That vector's type.", "::mlir::VectorType", "getVectorType">,
    InterfaceMethod<"Where in the base it starts.", "::mlir::OperandRange", "getIndices">,
    InterfaceMethod<"Maps the base's dimensions to the vector's.", "::mlir::AffineMap",
                    "getPermutationMap">,
    InterfaceMethod<"Which elements move, if not all.", "Value", "getMask">,
  ];
}

}

#endif
