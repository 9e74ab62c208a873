// Attributes that are computed, not stored.

#ifndef MLIR_DERIVEDATTRIBUTEOPINTERFACE
#define MLIR_DERIVEDATTRIBUTEOPINTERFACE

include "mlir/IR/OpBase.td"

def DerivedAttributeOpInterface : OpInterface<"DerivedAttributeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with `DerivedAttr` fields.";
  let methods = [
    StaticInterfaceMethod<"Whether `name` is one of them.", "bool", "isDerivedAttribute",
                          (ins "::mlir::StringRef":$name)>,
    InterfaceMethod<"Computes them all.", "::mlir::DictionaryAttr", "materializeDerivedAttributes">,
  ];
}

#endif
