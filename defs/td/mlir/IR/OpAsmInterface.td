// Interfaces that steer how IR is printed.

#ifndef MLIR_IR_OPASMINTERFACE_TD
#define MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def OpAsmOpInterface : OpInterface<"OpAsmOpInterface"> {
  let description = "An op that suggests names for what it defines.";
  let methods = [
    _Defaulted<"Names the results.", "void", "getAsmResultNames",
               (ins "::mlir::OpAsmSetValueNameFn":$setNameFn)>,
    _Defaulted<"Names the entry arguments of a region.", "void", "getAsmBlockArgumentNames",
               (ins "::mlir::Region &":$region, "::mlir::OpAsmSetValueNameFn":$setNameFn)>,
    _Defaulted<"Names the blocks directly inside.", "void", "getAsmBlockNames",
               (ins "::mlir::OpAsmSetBlockNameFn":$setNameFn)>,
    _DefaultedStatic<"The dialect whose prefix nested ops may omit.", "::llvm::StringRef",
                     "getDefaultDialect">,
  ];
}

def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface"> {
  let description = "A type that suggests names for its values and for itself.";
  let methods = [
    _Defaulted<"Names a value of this type.", "void", "getAsmName",
               (ins "::mlir::OpAsmSetNameFn":$setNameFn)>,
    _Defaulted<"Writes the type's alias.", "::mlir::OpAsmAliasResult", "getAlias",
               (ins "::llvm::raw_ostream &":$os)>,
  ];
}

def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface"> {
  let description = "An attribute that is printed through an alias.";
  let methods = [
    _Defaulted<"Writes the attribute's alias.", "::mlir::OpAsmAliasResult", "getAlias",
               (ins "::llvm::raw_ostream &":$os)>,
  ];
}

}

// A parameter that refers to an entry in the file's resource section.
class ResourceHandleParameter<string handleType, string desc = "">
    : AttrOrTypeParameter<handleType, desc> {
  let printer = "$_printer.printResourceHandle($_self)";
  let parser = "$_parser.parseResourceHandle<" # handleType # ">()";
}

#endif
