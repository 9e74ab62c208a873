// The `func` dialect.

#ifndef MLIR_DIALECT_FUNC_IR_FUNCOPS_TD
#define MLIR_DIALECT_FUNC_IR_FUNCOPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Func_Dialect : Dialect {
  let name = "func";
  let summary = "Functions and calls";
  let cppNamespace = "::mlir::func";
  let hasConstantMaterializer = true;
}

class Func_Op<string mnemonic, list<Trait> traits = []> : Op<Func_Dialect, mnemonic, traits>;

defvar _funcSignatureAttrs =
    (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

def FuncOp : Func_Op<"func", [AffineScope, AutomaticAllocationScope, FunctionOpInterface,
                              IsolatedFromAbove, OpAsmOpInterface]> {
  let summary = "A named function";
  let description = "With an empty body it is defined elsewhere, and may not be public.";
  let arguments = !con(
      (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
           OptionalAttr<StrAttr>:$sym_visibility),
      _funcSignatureAttrs, (ins UnitAttr:$no_inline));
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = true;
  let extraClassDeclaration = [{
    static ::llvm::StringRef getDefaultDialect() { return "func"; }
    bool isDeclaration() { return isExternal(); }
  }];
}

def ReturnOp : Func_Op<"return", [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]> {
  let summary = "Leaves a function with its results";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = true;
}

def CallOp : Func_Op<"call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function by its name";
  let arguments = !con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands),
                       _funcSignatureAttrs, (ins UnitAttr:$no_inline));
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
}

class _FuncCalleeHas<string summary, string values, string getter>
    : TypesMatchWith<summary, "callee", values,
                     "::llvm::cast<::mlir::FunctionType>($_self)." # getter # "()">;

def CallIndirectOp : Func_Op<"call_indirect", [
    CallOpInterface,
    _FuncCalleeHas<"callee input types match argument types", "callee_operands", "getInputs">,
    _FuncCalleeHas<"callee result types match result types", "results", "getResults">]> {
  let summary = "Calls the function that a value holds";
  let arguments =
      !con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands), _funcSignatureAttrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
  let hasCanonicalizeMethod = true;
}

def ConstantOp : Func_Op<"constant", [
    ConstantLike, Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "A function as a value";
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
  let assemblyFormat = "attr-dict $value `:` type(results)";
}

#endif
