// Linear bounds on indices and sizes.

#ifndef VALUEBOUNDSOPINTERFACE
#define VALUEBOUNDSOPINTERFACE

include "mlir/IR/OpBase.td"

def ValueBoundsOpInterface : OpInterface<"ValueBoundsOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that relates the values it defines to its operands.";
  defvar constraints = "::mlir::ValueBoundsConstraintSet &";
  let methods = [
    _Defaulted<"Adds what it knows of an index.", "void", "populateBoundsForIndexValue",
               (ins "::mlir::Value":$value, constraints:$cstr)>,
    _Defaulted<"Adds what it knows of one size of a shaped value.", "void",
               "populateBoundsForShapedValueDim",
               (ins "::mlir::Value":$value, "int64_t":$dim, constraints:$cstr)>,
  ];
}

#endif
