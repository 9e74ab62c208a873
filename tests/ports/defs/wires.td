// The idioms of hardware dialects: graph regions, ports, types checked by C++ functions,
// parameters of the dialect's own C++ types, and many native traits.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypes.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def WiresDialect : Dialect {
  let name = "wires";
  let cppNamespace = "::fab::wires";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let dependentDialects = ["::fab::other::OtherDialect"];
  let extraClassDeclaration = [{ void addTypes(); }];
}

class WiresType<string name, list<Trait> traits = [], string base = "::mlir::Type">
    : TypeDef<WiresDialect, name, traits, base>;
class WiresOp<string mnemonic, list<Trait> traits = []> : Op<WiresDialect, mnemonic, traits>;

def Sized : TypeInterface<"SizedType"> {
  let cppNamespace = "::fab::wires";
  let methods = [
    InterfaceMethod<"", "std::optional<uint64_t>", "getBits">,
    InterfaceMethod<"", "std::pair<::mlir::Type, uint64_t>", "getPart", (ins "uint64_t":$id)>,
  ];
}

def ClockTypeImpl : WiresType<"Clock"> { let mnemonic = "clock"; }
def BusTypeImpl : WiresType<"Bus", [DeclareTypeInterfaceMethods<Sized>], "::fab::wires::BaseType"> {
  let mnemonic = "bus";
  let parameters = (ins "::mlir::Type":$lane, "size_t":$count);
  let assemblyFormat = "`<` $count `x` $lane `>`";
  let genStorageClass = false;
}
def BundleTypeImpl : WiresType<"Bundle", [NativeTypeTrait<"IsMutable">]> {
  let mnemonic = "bundle";
  let parameters = (ins ArrayRefOfSelfAllocationParameter<"::fab::wires::Member", "members">:$members);
  let hasCustomAssemblyFormat = 1;
}
def PortTypeImpl : WiresType<"Port"> {
  let mnemonic = "port";
  let parameters = (ins "::mlir::Type":$inner, DefaultValuedParameter<"uint64_t", "0">:$delay,
                        OptionalParameter<"::mlir::StringAttr">:$label);
  let assemblyFormat = "`<` $inner (`,` struct($delay, $label)^)? `>`";
}

def Bits : DialectType<WiresDialect, CPred<"::fab::wires::isBits($_self)">, "bits",
                       "::fab::wires::AliasOr<::mlir::IntegerType>">;
def Bus : DialectType<WiresDialect, CPred<"::fab::wires::alias_isa<BusType>($_self)">, "a bus",
                      "::fab::wires::AliasOr<BusType>">;
def Clock : DialectType<WiresDialect, CPred<"isa<ClockType>($_self)">, "a clock", "::fab::wires::ClockType">,
            BuildableType<"$_builder.getType<::fab::wires::ClockType>()">;
def OneBit : ConfinedType<AnyInteger, [CPred<"$_self.getIntOrFloatBitWidth() == 1">], "one bit">,
             BuildableType<"::mlir::IntegerType::get($_builder.getContext(), 1)">;

def PatternAttr : AttrDef<WiresDialect, "Pattern", [TypedAttrInterface]> {
  let mnemonic = "pattern";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "::llvm::APSInt":$value);
  let hasCustomAssemblyFormat = 1;
}
def PathAttr : AttrDef<WiresDialect, "Path"> {
  let mnemonic = "path";
  let parameters = (ins "::mlir::FlatSymbolRefAttr":$root, ArrayRefParameter<"::mlir::StringAttr">:$steps);
  let assemblyFormat = "`<` $root `[` $steps `]` `>`";
}
def PathArrayAttr : TypedArrayAttrBase<PathAttr, "paths">;
def LocationsAttr : TypedArrayAttrBase<LocationAttr, "locations">;
def WideAttr : Attr<CPred<"isa<::mlir::IntegerAttr>($_self)">, "an integer of any width"> {
  let storageType = [{ ::mlir::IntegerAttr }];
  let returnType = [{ ::llvm::APInt }];
  let constBuilderCall = "IntegerAttr::get($_builder.getIntegerType($0.getBitWidth()), $0)";
}

let cppNamespace = "fab::wires" in
def Edge : I32EnumAttr<"Edge", "an edge", [I32EnumAttrCase<"Rise", 0, "rise">, I32EnumAttrCase<"Fall", 1, "fall">]>;
def EdgesAttr : TypedArrayAttrBase<Edge, "edges">;

def Procedural : NativeOpTrait<"Procedural"> { let cppNamespace = "::fab::wires"; }
class Within<string parent> : ParamNativeOpTrait<"Within", parent>, StructuralOpTrait {
  let cppNamespace = "::fab::wires";
}

def Unit : OpInterface<"UnitLike", [Symbol]> {
  let cppNamespace = "::fab::wires";
  let methods = [
    InterfaceMethod<"", "::llvm::StringRef", "getUnitName", (ins), [{}], [{ return $_op.getSymName(); }]>,
    InterfaceMethod<"", "SmallVector<::fab::wires::PortInfo>", "getPorts">,
    InterfaceMethod<"", "void", "setPortNames", (ins "ArrayRef<Attribute>":$names)>,
    InterfaceMethod<"", "size_t", "getNumPorts">,
  ];
  let verify = [{ return ::fab::wires::checkUnit($_op); }];
}

def UnitOp : WiresOp<"unit", [
    IsolatedFromAbove, RegionKindInterface, HasParent<"mlir::ModuleOp">, DeclareOpInterfaceMethods<Unit>,
    SingleBlockImplicitTerminator<"OutOp">,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<LocationsAttr>:$port_locs,
                       DefaultValuedAttr<StrAttr, "{}">:$comment,
                       DefaultValuedOptionalAttr<PathArrayAttr, "{}">:$paths);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name attr-dict-with-keyword $body";
  let extraClassDeclaration = [{
    static mlir::RegionKind getRegionKind(unsigned index) { return mlir::RegionKind::Graph; }
  }];
}
def OutOp : WiresOp<"out", [Terminator, HasParent<"UnitOp">, Pure, ReturnLike]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, {}); }]>];
  let assemblyFormat = "attr-dict ($values^ `:` qualified(type($values)))?";
}
def LiteralOp : WiresOp<"literal", [Pure, ConstantLike, FirstAttrDerivedResultType]> {
  let arguments = (ins WideAttr:$value);
  let results = (outs Bits:$result);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = true;
}
def AllOp : WiresOp<"all", [Pure, Commutative, SameTypeOperands, SameOperandsAndResultType,
    DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRanges"]>]> {
  let arguments = (ins Variadic<Bits>:$inputs, UnitAttr:$exact);
  let results = (outs Bits:$result);
  let assemblyFormat = "(`exact` $exact^)? $inputs attr-dict `:` qualified(type($result))";
}
def JoinOp : WiresOp<"join", [Pure, InferTypeOpInterface]> {
  let arguments = (ins Variadic<Bits>:$inputs);
  let results = (outs Bits:$result);
  let assemblyFormat = "$inputs attr-dict `:` type($inputs)";
}
def LaneOp : WiresOp<"lane", [Pure,
    TypesMatchWith<"the result is a lane", "bus", "result", "alias_cast<BusType>($_self).getLane()">,
    PredOpTrait<"the index fits", CPred<"indexFits($index, $bus)">>]> {
  let arguments = (ins Bus:$bus, Bits:$index);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$bus `[` $index `]` attr-dict `:` type($bus) `,` type($index)";
}
def RegOp : WiresOp<"reg", [AllTypesMatch<["next", "now"]>, AttrSizedOperandSegments, Within<"UnitOp">,
    OptionalTypesMatchWith<"the reset value fits", "now", "initial", "$_self">,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins AnyType:$next, Clock:$clock, OptionalAttr<StrAttr>:$name,
                       Optional<OneBit>:$reset, Optional<AnyType>:$initial);
  let results = (outs Res<AnyType, "", [MemAlloc]>:$now);
  let assemblyFormat = [{
    $next `,` $clock (`reset` $reset^ `,` $initial)? attr-dict `:` type($now)
  }];
}
def NamedOp : WiresOp<"named", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$input, StrAttr:$name, OptionalAttr<PathAttr>:$path);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input (`path` $path^)? `` custom<ImplicitName>($name) custom<Rest>(attr-dict) `:` type($input)";
}
def OnOp : WiresOp<"on", [SingleBlock, NoTerminator, NoRegionArguments, RecursiveMemoryEffects, Procedural]> {
  let arguments = (ins EdgesAttr:$edges, Variadic<I1>:$signals);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "custom<Events>($edges, $signals) $body attr-dict";
}
def PlaceOp : WiresOp<"place", [DeclareOpInterfaceMethods<SymbolUserOpInterface>,
    DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let arguments = (ins StrAttr:$instanceName, FlatSymbolRefAttr:$unitName, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$instanceName $unitName `(` $inputs `)` attr-dict `:` functional-type($inputs, $results)";
}
