// The dialect of `gen-dialect`, as MLIR builds one.

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

#include "dialect-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#include "dialect-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

void syn::SynDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}
