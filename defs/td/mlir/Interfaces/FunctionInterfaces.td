// Functions.

#ifndef MLIR_INTERFACES_FUNCTIONINTERFACES_TD_
#define MLIR_INTERFACES_FUNCTIONINTERFACES_TD_

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]> {
  let cppNamespace = "::mlir";
  let description = "A named callable with a signature, and one region that may be empty.";
  let verify = _native;
  let methods = [
    InterfaceMethod<"The signature.", "::mlir::Type", "getFunctionType">,
    InterfaceMethod<"Replaces the signature, leaving the body alone.", "void",
                    "setFunctionTypeAttr", (ins "::mlir::TypeAttr":$type)>,
    _Defaulted<"A signature of the same kind over other types.", "::mlir::Type", "cloneTypeWith",
               (ins "::mlir::TypeRange":$inputs, "::mlir::TypeRange":$results)>,
    _Defaulted<"Checks the body against the signature.", "::llvm::LogicalResult", "verifyBody">,
    _Defaulted<"Checks the signature.", "::llvm::LogicalResult", "verifyType">,
  ];
}

#endif
