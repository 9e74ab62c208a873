// Calls, and what they call.

#ifndef MLIR_INTERFACES_CALLINTERFACES
#define MLIR_INTERFACES_CALLINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface"> {
  let description = "An op that may keep a dictionary for each argument and result.";
  let methods = [
    InterfaceMethod<"The arguments' dictionaries.", "::mlir::ArrayAttr", "getArgAttrsAttr">,
    InterfaceMethod<"The results' dictionaries.", "::mlir::ArrayAttr", "getResAttrsAttr">,
    InterfaceMethod<"Replaces the arguments' dictionaries.", "void", "setArgAttrsAttr",
                    (ins "::mlir::ArrayAttr":$attrs)>,
    InterfaceMethod<"Replaces the results' dictionaries.", "void", "setResAttrsAttr",
                    (ins "::mlir::ArrayAttr":$attrs)>,
    InterfaceMethod<"Takes the arguments' dictionaries.", "::mlir::Attribute",
                    "removeArgAttrsAttr">,
    InterfaceMethod<"Takes the results' dictionaries.", "::mlir::Attribute", "removeResAttrsAttr">,
  ];
}

def CallOpInterface : OpInterface<"CallOpInterface", [ArgAndResultAttrsOpInterface]> {
  let description = "An op that calls a symbol or a value.";
  let methods = [
    InterfaceMethod<"What it calls.", "::mlir::CallInterfaceCallable", "getCallableForCallee">,
    InterfaceMethod<"Changes what it calls.", "void", "setCalleeFromCallable",
                    (ins "::mlir::CallInterfaceCallable":$callee)>,
    InterfaceMethod<"The values passed.", "::mlir::Operation::operand_range", "getArgOperands">,
    InterfaceMethod<"The values passed, for editing.", "::mlir::MutableOperandRange",
                    "getArgOperandsMutable">,
    _Defaulted<"The op called, found through cached tables.", "::mlir::Operation *",
               "resolveCallableInTable", (ins "::mlir::SymbolTableCollection *":$symbolTable)>,
    _Defaulted<"The op called, if it can be found.", "::mlir::Operation *", "resolveCallable">,
  ];
}

def CallableOpInterface : OpInterface<"CallableOpInterface", [ArgAndResultAttrsOpInterface]> {
  let description = "An op that can be called.";
  let methods = [
    InterfaceMethod<"Its body, unless defined elsewhere.", "::mlir::Region *", "getCallableRegion">,
    InterfaceMethod<"The types it takes.", "::llvm::ArrayRef<::mlir::Type>", "getArgumentTypes">,
    InterfaceMethod<"The types it gives.", "::llvm::ArrayRef<::mlir::Type>", "getResultTypes">,
  ];
}

}

#endif
