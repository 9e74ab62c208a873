// Symbols: ops that other ops refer to by name.

#ifndef MLIR_IR_SYMBOLINTERFACES
#define MLIR_IR_SYMBOLINTERFACES

include "mlir/IR/OpBase.td"

// The op's one block is a scope for symbol names.
def SymbolTable : NativeOpTrait<"SymbolTable">;

let cppNamespace = "::mlir" in {

def Symbol : OpInterface<"SymbolOpInterface"> {
  let description = "An op named by its `sym_name` attribute.";
  let verify = _native;
  let extraClassOf = _native;
  let methods = [
    InterfaceMethod<"The name.", "::mlir::StringAttr", "getNameAttr", (ins), _native, _native>,
    _Defaulted<"Renames it, leaving its uses alone.", "void", "setName",
               (ins "::mlir::StringAttr":$name)>,
    _Defaulted<"Who may refer to it.", "mlir::SymbolTable::Visibility", "getVisibility">,
    _Defaulted<"Whether only the visible IR may refer to it.", "bool", "isNested">,
    _Defaulted<"Whether only its own table may refer to it.", "bool", "isPrivate">,
    _Defaulted<"Whether anyone may refer to it.", "bool", "isPublic">,
    _Defaulted<"Changes who may refer to it.", "void", "setVisibility",
               (ins "mlir::SymbolTable::Visibility":$vis)>,
    _Defaulted<"Makes it nested.", "void", "setNested">,
    _Defaulted<"Makes it private.", "void", "setPrivate">,
    _Defaulted<"Makes it public.", "void", "setPublic">,
    _Defaulted<"Its uses below `from`, if all can be found.",
               "::std::optional<::mlir::SymbolTable::UseRange>", "getSymbolUses",
               (ins "::mlir::Operation *":$from)>,
    _Defaulted<"Whether it is surely unused below `from`.", "bool", "symbolKnownUseEmpty",
               (ins "::mlir::Operation *":$from)>,
    _Defaulted<"Points its uses below `from` at another name.", "::llvm::LogicalResult",
               "replaceAllSymbolUses",
               (ins "::mlir::StringAttr":$newSymbol, "::mlir::Operation *":$from)>,
    _Defaulted<"Whether the op may go without a name.", "bool", "isOptionalSymbol">,
    _Defaulted<"Whether it may be erased once unused.", "bool", "canDiscardOnUseEmpty">,
    _Defaulted<"Whether it is defined elsewhere.", "bool", "isDeclaration">,
  ];
}

def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface"> {
  let description = "An op that refers to symbols.";
  let methods = [
    InterfaceMethod<"Checks what it refers to.", "::llvm::LogicalResult", "verifySymbolUses",
                    (ins "::mlir::SymbolTableCollection &":$symbolTable)>,
  ];
}

def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface"> {
  let description = "An attribute that refers to symbols.";
  let methods = [
    InterfaceMethod<"Checks what it refers to, as seen from `op`.", "::llvm::LogicalResult",
                    "verifySymbolUses",
                    (ins "::mlir::Operation *":$op,
                         "::mlir::SymbolTableCollection &":$symbolTable)>,
  ];
}

}

#endif
