// The record that names a dialect.

#ifndef DIALECTBASE_TD
#define DIALECTBASE_TD

include "mlir/IR/Utils.td"

class Dialect {
  // The prefix of its ops, types and attributes in IR text.
  string name = ?;
  string summary = ?;
  string description = ?;
  string cppNamespace = name;
  list<string> dependentDialects = [];

  // Attributes that any op may carry as `dialect.name`: (ins "::mlir::UnitAttr":$kernel).
  dag discardableAttrs = (ins);

  // Each flag promises a hand-written part.
  bit hasCanonicalizer = 0;
  bit hasConstantMaterializer = 0;
  bit hasOperationAttrVerify = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;
  bit hasOperationInterfaceFallback = 0;

  bit isExtensible = 0;
  bit useDefaultAttributePrinterParser = 0;
  bit useDefaultTypePrinterParser = 0;
  bit usePropertiesForAttributes = 1;

  // For C++ back ends only.
  bit hasNonDefaultDestructor = 0;
  code extraClassDeclaration = "";
}

#endif
