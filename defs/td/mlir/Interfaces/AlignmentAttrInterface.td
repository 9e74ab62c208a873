// Alignment of memory accesses.

#ifndef MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD
#define MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD

include "mlir/IR/OpBase.td"

def AlignmentAttrOpInterface : OpInterface<"AlignmentAttrOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with an optional `alignment` attribute.";
  let methods = [
    InterfaceMethod<"The alignment in bytes, if given.", "::llvm::MaybeAlign", "getMaybeAlign",
                    (ins), _native>,
  ];
}

#endif
