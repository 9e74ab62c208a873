// Casts.

#ifndef MLIR_INTERFACES_CASTINTERFACES
#define MLIR_INTERFACES_CASTINTERFACES

include "mlir/IR/OpBase.td"

def CastOpInterface : OpInterface<"CastOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that gives its operands other types.";
  let verify = _native;
  let methods = [
    StaticInterfaceMethod<"Whether it can cast between these types.", "bool", "areCastCompatible",
                          (ins "::mlir::TypeRange":$inputs, "::mlir::TypeRange":$outputs)>,
  ];
}

#endif
