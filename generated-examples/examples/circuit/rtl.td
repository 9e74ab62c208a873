include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def Rtl_Dialect : Dialect {
  let name = "rtl";
  let hasConstantMaterializer = 1;
}

def Rtl_Signal : TypeInterface<"Signal"> {
  let description = "A type that wires carry.";
  let methods = [InterfaceMethod<"How many wires it takes.", "unsigned", "getWidth">];
}

def Rtl_Word : TypeDef<Rtl_Dialect, "Word", [Rtl_Signal]> {
  let mnemonic = "word";
  let parameters = (ins "unsigned":$width);
  let assemblyFormat = "`<` $width `>`";
  let genVerifyDecl = 1;
}

def Rtl_Bus : TypeDef<Rtl_Dialect, "Bus", [Rtl_Signal]> {
  let mnemonic = "bus";
  let parameters = (ins "unsigned":$lanes, Rtl_Word:$lane);
  let assemblyFormat = "`<` $lanes `of` $lane `>`";
  let genVerifyDecl = 1;
}

def Rtl_Bit : ConfinedType<Rtl_Word, [CPred<"cast<WordType>($_self).getWidth() == 1">],
                           "one bit", "WordType">,
    BuildableType<"WordType::get($_builder.getContext(), 1)">;

def Rtl_Direction : I32EnumAttr<"Direction", "a port's direction", [
  I32EnumAttrCase<"In", 0, "in">, I32EnumAttrCase<"Out", 1, "out">]>;

def Rtl_Timing : AttrDef<Rtl_Dialect, "Timing"> {
  let mnemonic = "timing";
  let parameters = (ins "unsigned":$setup, DefaultValuedParameter<"unsigned", "0">:$hold);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Rtl_Budget : NamedAttrDef<Rtl_Dialect, "Budget", "budget", "::mlir::IntegerAttr"> {
  let allowedOps = ["rtl.module"];
}

def Rtl_Gate : OpInterface<"Gate"> {
  let methods = [
    RustMethod<"Picoseconds from input to output.", "u32", "delay", (ins), [{ 10 }]>,
    RustMethod<"Builds its result.", "Value", "lower", (ins "&mut Builder":$builder, "&[Value]":$inputs)>,
  ];
}

class Rtl_Op<string mnemonic, list<Trait> traits = []> : Op<Rtl_Dialect, mnemonic, traits>;

def Rtl_ModuleOp : Rtl_Op<"module", [IsolatedFromAbove, Symbol, SymbolTable, SingleBlock,
    NoRegionArguments] # GraphRegionNoTerminator.traits> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name attr-dict-with-keyword $body";
  let hasRegionVerifier = 1;
}

def Rtl_PortOp : Rtl_Op<"port", [Symbol, HasParent<"ModuleOp">]> {
  let arguments = (ins Rtl_Direction:$direction, SymbolNameAttr:$sym_name, TypeAttrOf<Rtl_Signal>:$type);
  let assemblyFormat = "$direction $sym_name `:` $type attr-dict";
}

def Rtl_ReadOp : Rtl_Op<"read", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$port);
  let results = (outs Rtl_Signal:$result);
  let assemblyFormat = "$port attr-dict `:` type($result)";
}

def Rtl_DriveOp : Rtl_Op<"drive", [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$port, Rtl_Signal:$value);
  let assemblyFormat = "$port `,` $value attr-dict `:` type($value)";
}

def Rtl_InstanceOp : Rtl_Op<"instance", [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$module, StrArrayAttr:$ports, Variadic<Rtl_Signal>:$inputs);
  let results = (outs Variadic<Rtl_Signal>:$outputs);
  let assemblyFormat = [{
    $module `` custom<Connections>($ports, $inputs) attr-dict `:` functional-type($inputs, $outputs)
  }];
}

def Rtl_RegOp : Rtl_Op<"reg", [AllTypesMatch<["next", "value"]>]> {
  let arguments = (ins Rtl_Word:$next, Optional<Rtl_Bit>:$enable, OptionalAttr<Rtl_Timing>:$timing);
  let results = (outs Rtl_Word:$value);
  let assemblyFormat = "$next oilist(`enable` $enable | `timing` $timing) attr-dict `:` type($value)";
}

def Rtl_ConstOp : Rtl_Op<"const", [Pure, ConstantLike, Rtl_Gate]> {
  let arguments = (ins I64Attr:$value);
  let results = (outs Rtl_Word:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def Rtl_NotOp : Rtl_Op<"not", [Pure, SameOperandsAndResultType, Rtl_Gate]> {
  let arguments = (ins Rtl_Word:$input);
  let results = (outs Rtl_Word:$result);
  let assemblyFormat = "$input attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Rtl_AddOp : Rtl_Op<"add", [Pure, SameOperandsAndResultType, Rtl_Gate]> {
  let arguments = (ins Variadic<Rtl_Word>:$terms);
  let results = (outs Rtl_Word:$result);
  let assemblyFormat = "$terms attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Rtl_MuxOp : Rtl_Op<"mux", [Pure, AllTypesMatch<["high", "low", "result"]>, Rtl_Gate]> {
  let arguments = (ins Rtl_Bit:$select, Rtl_Word:$high, Rtl_Word:$low);
  let results = (outs Rtl_Word:$result);
  let assemblyFormat = "$select `,` $high `,` $low attr-dict `:` type($result)";
}

def Rtl_PackOp : Rtl_Op<"pack", [Pure, SameTypeOperands, Rtl_Gate,
    DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Variadic<Rtl_Word>:$lanes);
  let results = (outs Rtl_Bus:$result);
  let assemblyFormat = "$lanes attr-dict `:` type($lanes)";
}

def MuxOfNot : Pat<(Rtl_MuxOp (Rtl_NotOp $select), $high, $low), (Rtl_MuxOp $select, $low, $high)>;

def Rtl_Simplify : Pass<"rtl-simplify", "ModuleOp"> {
  let summary = "Fold gates, and give registers an enable";
}

def Rtl_CheckTiming : Pass<"rtl-check-timing", "ModuleOp"> {
  let summary = "Warn of registers whose input comes too late";
  let options = [Option<"budget", "budget", "unsigned", "100", "Picoseconds, unless the module says">];
}

def Rtl_Lower : Pass<"rtl-lower", "::mlir::ModuleOp"> {
  let summary = "Turn each module into a function that runs one cycle";
}
