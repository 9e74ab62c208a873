// The `ub` dialect.

#ifndef MLIR_DIALECT_UB_IR_UBOPS_TD
#define MLIR_DIALECT_UB_IR_UBOPS_TD

include "mlir/Dialect/UB/IR/UBOpsInterfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let summary = "Undefined behaviour";
  let cppNamespace = "::mlir::ub";
  let hasConstantMaterializer = true;
  let useDefaultAttributePrinterParser = true;
}

def PoisonAttr : AttrDef<UB_Dialect, "Poison", [PoisonAttrInterface]> {
  let summary = "A value that is poison throughout";
  let mnemonic = "poison";
}

def PoisonOp : Op<UB_Dialect, "poison", [ConstantLike, Pure]> {
  let summary = "A value that must not decide anything";
  let description = "What is computed from it is poison too. Any value may take its place.";
  let arguments = (ins DefaultValuedAttr<PoisonAttrInterface, "{}">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
}

def UnreachableOp : Op<UB_Dialect, "unreachable", [Terminator]> {
  let summary = "Ends a block that control never gets to the end of";
  let assemblyFormat = "attr-dict";
}

#endif
