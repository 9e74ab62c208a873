// Casts between memory spaces.

#ifndef MLIR_INTERFACES_MEMOPINTERFACES_TD
#define MLIR_INTERFACES_MEMOPINTERFACES_TD

include "mlir/IR/OpBase.td"

defvar _ptrType = "::mlir::PtrLikeTypeInterface";
defvar _ptrValue = !strconcat("::mlir::TypedValue<", _ptrType) # ">";

let cppNamespace = "::mlir" in {

def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface"> {
  let description = "An op that changes only the memory space of a pointer.";
  let verify = _native;
  let methods = [
    InterfaceMethod<"The pointer before.", _ptrValue, "getSourcePtr">,
    InterfaceMethod<"The pointer after.", _ptrValue, "getTargetPtr">,
    InterfaceMethod<"Whether it could cast `src` to `tgt`.", "bool", "isValidMemorySpaceCast",
                    (ins _ptrType:$tgt, _ptrType:$src)>,
    InterfaceMethod<"Builds such a cast.", "::mlir::MemorySpaceCastOpInterface",
                    "cloneMemorySpaceCastOp",
                    (ins "::mlir::OpBuilder &":$builder, _ptrType:$tgt, _ptrValue:$src)>,
    InterfaceMethod<"Whether users could take the pointer before the cast.", "bool",
                    "isSourcePromotable">,
  ];
}

def MemorySpaceCastConsumerOpInterface : OpInterface<"MemorySpaceCastConsumerOpInterface"> {
  let description = "An op that can work on a pointer before it is cast.";
  let methods = [
    InterfaceMethod<"Moves casts from its operands to its results.",
                    "::llvm::FailureOr<std::optional<::llvm::SmallVector<::mlir::Value>>>",
                    "bubbleDownCasts", (ins "::mlir::OpBuilder &":$builder)>,
  ];
}

}

#endif
