// Ops that read or replace a part of a tensor.

#ifndef SUBSET_OP_INTERFACE
#define SUBSET_OP_INTERFACE

include "mlir/IR/OpBase.td"

defvar _sameValue = "::llvm::function_ref<bool(Value, Value)>";

let cppNamespace = "::mlir" in {

def SubsetOpInterface : OpInterface<"SubsetOpInterface"> {
  let description = "An op that works on a part of a tensor.";
  let verify = _native;
  defvar other = (ins "::mlir::SubsetOpInterface":$candidate, _sameValue:$equivalenceFn);
  let methods = [
    _Defaulted<"Whether both surely work on the same part.", "bool", "operatesOnEquivalentSubset",
               other>,
    _Defaulted<"Whether their parts surely do not overlap.", "bool", "operatesOnDisjointSubset",
               other>,
    _Failing<"The part, as offsets, sizes and strides.",
               "::mlir::FailureOr<::mlir::HyperrectangularSlice>",
               "getAccessedHyperrectangularSlice">,
  ];
}

def SubsetExtractionOpInterface : OpInterface<"SubsetExtractionOpInterface", [SubsetOpInterface]> {
  let description = "An op that reads such a part.";
  let verify = _native;
  let methods = [InterfaceMethod<"The whole tensor.", "::mlir::OpOperand &", "getSourceOperand">];
}

def SubsetInsertionOpInterface : OpInterface<"SubsetInsertionOpInterface", [SubsetOpInterface]> {
  let description = "An op that replaces such a part.";
  let methods = [
    InterfaceMethod<"The new part.", "::mlir::OpOperand &", "getSourceOperand">,
    _Defaulted<"The whole tensor before.", "::mlir::OpOperand &", "getDestinationOperand">,
    _Defaulted<"The whole tensor after.", "::mlir::OpResult", "getUpdatedDestination">,
    _Defaulted<"Whether `candidate` is the part that gets replaced.", "bool", "isEquivalentSubset",
               (ins "::mlir::Value":$candidate, _sameValue:$equivalenceFn)>,
    InterfaceMethod<"Builds a read of that part.", "::mlir::Value", "buildSubsetExtraction",
                    (ins "::mlir::OpBuilder &":$builder, "Location":$loc)>,
    InterfaceMethod<"The values that such a read uses.", "::llvm::SmallVector<::mlir::Value>",
                    "getValuesNeededToBuildSubsetExtraction">,
  ];
}

}

#endif
