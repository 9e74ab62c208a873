// Marks the ops that carry the flags of the `arith` dialect.

#ifndef ARITH_OPS_INTERFACES
#define ARITH_OPS_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::arith" in {
  def ArithFastMathInterface : OpInterface<"ArithFastMathInterface"> {
    let description = "An op that may have `fastmath` flags.";
  }

  def ArithIntegerOverflowFlagsInterface : OpInterface<"ArithIntegerOverflowFlagsInterface"> {
    let description = "An op that may have `overflowFlags`.";
  }

  def ArithRoundingModeInterface : OpInterface<"ArithRoundingModeInterface"> {
    let description = "An op that may have a `roundingmode`.";
  }
}

#endif
