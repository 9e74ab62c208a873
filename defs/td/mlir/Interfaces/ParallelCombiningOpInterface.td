// How the iterations of a parallel loop put their results together.

#ifndef MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
#define MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def InParallelOpInterface : OpInterface<"InParallelOpInterface"> {
  let description = "The terminator of a parallel loop, holding the ops that combine.";
  let verify = _native;
  let methods = [
    InterfaceMethod<"One result of the loop.", "::mlir::OpResult", "getParentResult",
                    (ins "int64_t":$idx), _native>,
    InterfaceMethod<"The ops that combine.", "::llvm::iterator_range<Block::iterator>",
                    "getYieldingOps", (ins), _native>,
  ];
}

def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface"> {
  let description = "An op that adds one iteration's share to a shared value.";
  let methods = [
    InterfaceMethod<"The shared values.", "::mlir::MutableOperandRange", "getUpdatedDestinations">,
    InterfaceMethod<"The loop.", "::mlir::Operation *", "getIteratingParent">,
  ];
}

}

#endif
