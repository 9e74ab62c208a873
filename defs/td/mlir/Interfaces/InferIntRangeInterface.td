// Bounds on integer values.

#ifndef MLIR_INTERFACES_INFERINTRANGEINTERFACE
#define MLIR_INTERFACES_INFERINTRANGEINTERFACE

include "mlir/IR/OpBase.td"

def InferIntRangeInterface : OpInterface<"InferIntRangeInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that bounds its results, given bounds on its operands.";
  let methods = [
    _Defaulted<"For when every operand has bounds.", "void", "inferResultRanges",
               (ins "::llvm::ArrayRef<::mlir::ConstantIntRanges>":$argRanges,
                    "::mlir::SetIntRangeFn":$setResultRanges)>,
    _Defaulted<"For when some may have none yet.", "void", "inferResultRangesFromOptional",
               (ins "::llvm::ArrayRef<::mlir::IntegerValueRange>":$argRanges,
                    "::mlir::SetIntLatticeFn":$setResultRanges)>,
  ];
}

#endif
