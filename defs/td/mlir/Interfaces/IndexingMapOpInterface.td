// Ops that stand for a nest of loops over their operands.

#ifndef MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE
#define MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE

include "mlir/IR/OpBase.td"

def IndexingMapOpInterface : OpInterface<"IndexingMapOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with an affine map from loop counters to each operand's indices.";
  defvar operand = (ins "OpOperand *":$opOperand);
  let methods = [
    InterfaceMethod<"The maps, as an attribute.", "ArrayAttr", "getIndexingMaps">,
    _Defaulted<"The maps, as a list.", "SmallVector<AffineMap>", "getIndexingMapsArray">,
    _Defaulted<"One operand's map.", "AffineMap", "getMatchingIndexingMap", operand>,
    _Defaulted<"All the maps joined into one.", "AffineMap", "getLoopsToShapesMap">,
    _Defaulted<"The inverse of that.", "AffineMap", "getShapesToLoopsMap">,
    _Defaulted<"One operand's shape.", "SmallVector<int64_t>", "getStaticOperandShape", operand>,
    _Defaulted<"The length of each loop.", "SmallVector<int64_t>", "getStaticLoopRanges">,
  ];
}

#endif
