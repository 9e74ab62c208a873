// Loops.

#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE
#define MLIR_INTERFACES_LOOPLIKEINTERFACE

include "mlir/IR/OpBase.td"

// The iterations of the op's region may run at the same time.
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that repeats its regions, and may carry values from turn to turn.";
  let verify = _native;
  let verifyWithRegions = 1;
  defvar bounds = "::std::optional<::llvm::SmallVector<::mlir::OpFoldResult>>";
  let methods = [
    _Defaulted<"Whether `value` comes from outside.", "bool", "isDefinedOutsideOfLoop",
               (ins "::mlir::Value":$value)>,
    InterfaceMethod<"The regions that repeat.", "::llvm::SmallVector<::mlir::Region *>",
                    "getLoopRegions">,
    _Defaulted<"Moves `op` to just before the loop.", "void", "moveOutOfLoop",
               (ins "::mlir::Operation *":$op)>,
    _Defaulted<"Replaces a loop of one turn by its body.", "::llvm::LogicalResult",
               "promoteIfSingleIteration", (ins "::mlir::RewriterBase &":$rewriter)>,
    _Defaulted<"The counters.", "::std::optional<::llvm::SmallVector<::mlir::Value>>",
               "getLoopInductionVars">,
    _Defaulted<"Where each counter starts.", bounds, "getLoopLowerBounds">,
    _Defaulted<"How far each counter moves in a turn.", bounds, "getLoopSteps">,
    _Defaulted<"Where each counter stops.", bounds, "getLoopUpperBounds">,
    _Defaulted<"The carried values as they enter the loop.",
               "::llvm::MutableArrayRef<::mlir::OpOperand>", "getInitsMutable">,
    _Defaulted<"The carried values as a turn begins.", "::mlir::Block::BlockArgListType",
               "getRegionIterArgs">,
    _Defaulted<"The carried values as a turn ends.",
               "::std::optional<::llvm::MutableArrayRef<::mlir::OpOperand>>",
               "getYieldedValuesMutable">,
    _Defaulted<"The carried values as they leave the loop.", "::std::optional<::mlir::ResultRange>",
               "getLoopResults">,
    _Defaulted<"Replaces the loop by one that carries more values.",
               "::mlir::FailureOr<::mlir::LoopLikeOpInterface>", "replaceWithAdditionalYields",
               (ins "::mlir::RewriterBase &":$rewriter, "::mlir::ValueRange":$newInitOperands,
                    "bool":$replaceInitOperandUsesInLoop,
                    "const ::mlir::NewYieldValuesFn &":$newYieldValuesFn)>,
    _Defaulted<"The number of turns, if constant.", "::std::optional<::llvm::APInt>",
               "getStaticTripCount">,
  ];
}

#endif
