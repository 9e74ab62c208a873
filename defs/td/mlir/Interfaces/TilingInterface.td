// Splitting an op's work into tiles.

#ifndef MLIR_TILINGINTERFACE
#define MLIR_TILINGINTERFACE

include "mlir/IR/OpBase.td"

defvar _tileBuilder = "::mlir::OpBuilder &";
defvar _tileBounds = "::mlir::ArrayRef<::mlir::OpFoldResult>";
defvar _tileResult = "::mlir::FailureOr<::mlir::TilingResult>";
defvar _tile = (ins _tileBounds:$offsets, _tileBounds:$sizes);
defvar _tileOfResult = !con((ins _tileBuilder:$b, "unsigned":$resultNumber), _tile);
defvar _tilesOfOperands
    = (ins "::mlir::ArrayRef<unsigned>":$operandNumbers,
           "::mlir::ArrayRef<::mlir::SmallVector<::mlir::OpFoldResult>>":$allOffsets,
           "::mlir::ArrayRef<::mlir::SmallVector<::mlir::OpFoldResult>>":$allSizes);
defvar _tileInResult = (ins "::mlir::SmallVector<::mlir::OpFoldResult> &":$resultOffsets,
                            "::mlir::SmallVector<::mlir::OpFoldResult> &":$resultSizes);
defvar _tileInLoops = (ins "::mlir::SmallVectorImpl<::mlir::OpFoldResult> &":$iterDomainOffsets,
                           "::mlir::SmallVectorImpl<::mlir::OpFoldResult> &":$iterDomainSizes);

let cppNamespace = "::mlir" in {

def TilingInterface : OpInterface<"TilingInterface"> {
  let description = "An op that stands for a nest of loops, and can do a part of their range.";
  let methods = [
    _Defaulted<"Whether each loop is parallel or a reduction.",
               "::mlir::SmallVector<::mlir::utils::IteratorType>", "getLoopIteratorTypes">,
    _Defaulted<"The range of each loop.", "::mlir::SmallVector<::mlir::Range>",
               "getIterationDomain",
               (ins _tileBuilder:$b)>,
    _Defaulted<"Builds the op for one tile of the loops.", _tileResult, "getTiledImplementation",
               !con((ins _tileBuilder:$b), _tile)>,
    _Failing<"Where a tile of the loops lands in a result.", "::llvm::LogicalResult",
               "getResultTilePosition", !con(_tileOfResult, _tileInResult)>,
    _Failing<"Builds the op for one tile of a result.", _tileResult, "generateResultTileValue",
               _tileOfResult>,
    _Failing<"Builds the op for given tiles of operands.", _tileResult,
               "getTiledImplementationFromOperandTiles",
               !con((ins _tileBuilder:$b), _tilesOfOperands)>,
    _Failing<"The tile of the loops that reads these tiles of operands.", "::llvm::LogicalResult",
               "getIterationDomainTileFromOperandTiles",
               !con((ins _tileBuilder:$b), _tilesOfOperands, _tileInLoops)>,
    _Failing<"The tile of the loops that writes this tile of a result.", "::llvm::LogicalResult",
               "getIterationDomainTileFromResultTile", !con(_tileOfResult, _tileInLoops)>,
    _Failing<"Builds the innermost loop's body.", "::llvm::LogicalResult",
               "generateScalarImplementation",
               (ins _tileBuilder:$b, "::mlir::Location":$loc, "::mlir::ValueRange":$ivs)>,
    _Denying<"Whether it can be fused into a user of this tile.", "bool",
               "isOpFusableWithConsumerSlice", !con((ins "unsigned":$resultNumber), _tile)>,
    _Denying<"Whether it can be fused into the makers of these tiles.", "bool",
               "isOpFusableWithProducerSlices", _tilesOfOperands>,
  ];
}

def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]> {
  let description = "A reduction that can be done tile by tile and merged afterwards.";
  defvar dims = (ins "const ::mlir::SetVector<unsigned> &":$reductionDims);
  defvar strategy = "::mlir::ReductionTilingStrategy";
  defvar split = !con(_tile, dims, (ins _tileBounds:$splitReductionIvs));
  let methods = [
    _Failing<"Builds the starting values of the partial results.",
               "::mlir::FailureOr<SmallVector<Value>>", "generateInitialTensorForPartialReduction",
               !con((ins _tileBuilder:$b, "Location":$loc, _tileBounds:$tileSizes), dims)>,
    _Failing<"Builds the reduction of one tile.", _tileResult, "tileToPartialReduction",
               !con((ins _tileBuilder:$b, "Location":$loc, strategy:$tilingStrategy,
                         "ValueRange":$init), split)>,
    _Failing<"Builds the merge of the partial results.", "::mlir::FailureOr<MergeResult>",
               "mergeReductions",
               !con((ins _tileBuilder:$b, "Location":$loc, "ValueRange":$partialReduce), dims)>,
    _Failing<"Where a tile lands in a partial result.", "::llvm::LogicalResult",
               "getPartialResultTilePosition",
               !con((ins _tileBuilder:$b, "unsigned":$resultNumber, strategy:$tilingStrategy),
                    split, _tileInResult)>,
  ];
}

}

#endif
