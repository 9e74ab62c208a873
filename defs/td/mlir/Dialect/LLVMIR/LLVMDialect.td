// The `llvm` dialect, without its ops, types and attributes.

#ifndef LLVMIR_DIALECT
#define LLVMIR_DIALECT

include "mlir/IR/OpBase.td"

def LLVM_Dialect : Dialect, PartialDialect {
  let name = "llvm";
  let summary = "The functions, branches, memory accesses and integer arithmetic of LLVM IR";
  let cppNamespace = "::mlir::LLVM";
  let hasConstantMaterializer = true;
  let hasOperationAttrVerify = true;
  let hasRegionArgAttrVerify = true;
  let hasRegionResultAttrVerify = true;
}

// The path is whole, so that a dialect in another crate can use the constraint.
class _LLVMPred<string function> : RustPred<"opsmith_dialects::llvm::predicates::" # function>;

#endif
