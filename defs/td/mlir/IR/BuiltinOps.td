// The two builtin ops.

#ifndef BUILTIN_OPS
#define BUILTIN_OPS

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Builtin_Op<string mnemonic, list<Trait> traits = []> : Op<Builtin_Dialect, mnemonic, traits>;

def ModuleOp : Builtin_Op<"module",
    [AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol, OpAsmOpInterface]
    # GraphRegionNoTerminator.traits> {
  let summary = "Holds other ops, as the root of a program";
  let regions = (region SizedRegion<1>:$bodyRegion);
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let hasVerifier = 1;
  let assemblyFormat = "($sym_name^)? attr-dict-with-keyword $bodyRegion";
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "builtin"; } }];
}

def UnrealizedConversionCastOp : Builtin_Op<"unrealized_conversion_cast", [Pure]> {
  let summary = "Bridges two type systems while a conversion is unfinished";
  let results = (outs Variadic<AnyType>:$outputs);
  let arguments = (ins Variadic<AnyType>:$inputs);
  let hasFolder = 1;
  let hasVerifier = 1;
  let assemblyFormat = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
}

#endif
