// The `memref` dialect, of which only some ops are defined.

#ifndef MEMREF_BASE
#define MEMREF_BASE

include "mlir/IR/OpBase.td"

def MemRef_Dialect : Dialect, PartialDialect {
  let name = "memref";
  let summary = "Buffers in memory";
  let cppNamespace = "::mlir::memref";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let hasConstantMaterializer = true;
}

#endif
