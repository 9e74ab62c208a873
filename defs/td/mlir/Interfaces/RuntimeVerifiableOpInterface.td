// Checks that can only be made while the program runs.

#ifndef MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE
#define MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE

include "mlir/IR/OpBase.td"

def RuntimeVerifiableOpInterface : OpInterface<"RuntimeVerifiableOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that can guard itself with assertions.";
  let methods = [
    InterfaceMethod<"Builds those assertions.", "void", "generateRuntimeVerification",
        (ins "::mlir::OpBuilder &":$builder, "::mlir::Location":$loc,
             "function_ref<std::string(Operation *, StringRef)>":$generateErrorMessage)>,
  ];
}

#endif
