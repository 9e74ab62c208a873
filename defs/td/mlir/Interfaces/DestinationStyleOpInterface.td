// Ops that are told where their output goes.

#ifndef MLIR_DESTINATIONSTYLEOPINTERFACE
#define MLIR_DESTINATIONSTYLEOPINTERFACE

include "mlir/IR/OpBase.td"

def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface"> {
  let cppNamespace = "::mlir";
  let description = [{
    An op with destination operands. It writes into a memref destination, and has one result for
    each tensor destination.
  }];
  let verify = _native;
  let verifyWithRegions = 1;
  let methods = [
    InterfaceMethod<"The destinations.", "::mlir::MutableOperandRange", "getDpsInitsMutable">,
  ];
}

#endif
