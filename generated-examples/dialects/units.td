include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Units_Dialect : Dialect {
  let name = "units";
  let cppNamespace = "::units";
}

def Units_Quantity : TypeDef<Units_Dialect, "Quantity"> {
  let summary = "a number with a unit";
  let mnemonic = "quantity";
  let parameters = (ins
    AnyFloat:$number,
    StringRefParameter<"such as `m`">:$unit,
    DefaultValuedParameter<"int", "1">:$power);
  let assemblyFormat = "`<` $number `,` $unit (`,` $power^)? `>`";
}

def Units_Checks : I32BitEnum<"Checks", "what a conversion checks", [
  I32BitEnumCaseNone<"none">,
  I32BitEnumCaseBit<"range", 0>,
  I32BitEnumCaseBit<"precision", 1>,
]> {
  let cppNamespace = "::units";
}

def Units_ChecksAttr : EnumAttr<Units_Dialect, Units_Checks, "checks"> {
  let assemblyFormat = "`<` $value `>`";
}

def Units_SystemAttr : NamedAttrDef<Units_Dialect, "System", "system", "::mlir::StringAttr"> {
  let summary = "the system of units for all that is inside an op";
}

def Units_ConvertOp : Op<Units_Dialect, "convert"> {
  let arguments = (ins
    Units_Quantity:$input,
    DefaultValuedAttr<Units_ChecksAttr, "Checks::none">:$checks,
    OptionalAttr<StrAttr>:$system);
  let results = (outs Units_Quantity:$output);
}
