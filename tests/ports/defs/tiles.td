// The idioms of GPU kernel and runtime dialects: pointers in tensors, lambdas in predicates,
// comparators that skip absent operands, layouts, resources, and functions of their own.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/TilingInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Tiles_Dialect : Dialect {
  let name = "tl";
  let cppNamespace = "::mlir::kernels::Tiles";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let usePropertiesForAttributes = 1;
  let discardableAttrs = (ins "::mlir::IntegerAttr":$num_lanes);
}

def SizeLimit : NativeOpTrait<"SizeLimit">;
def Debugging : NativeOpTrait<"kernels::Tiles::Debugging">;
def Device : Resource<"::mlir::kernels::Device">;
class TL_Op<string mnemonic, list<Trait> traits = []>
    : Op<Tiles_Dialect, mnemonic, !listconcat(traits, [SizeLimit])>;

def TL_AddressType : TypeDef<Tiles_Dialect, "Address"> {
  let mnemonic = "addr";
  let parameters = (ins "Type":$target, "int":$space);
  let assemblyFormat = "`<` $target `,` $space `>`";
  let skipDefaultBuilders = 1;
  let builders = [TypeBuilder<(ins "Type":$target, "int":$space), [{ return Base::get($_ctxt, target, space); }]>];
}
def TL_SlabType : TypeDef<Tiles_Dialect, "Slab", [ShapedTypeInterface]> {
  let mnemonic = "slab";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType, "bool":$writable);
  let assemblyFormat = "`<` custom<Shape>($shape, $elementType) `,` $writable `>`";
  let extraClassDeclaration = [{ bool hasRank() const { return true; } }];
}
class TL_AddressOf<list<Type> targets> : DialectType<Tiles_Dialect, And<[
    CPred<"::mlir::isa<::mlir::kernels::Tiles::AddressType>($_self)">,
    Concat<"[](::mlir::Type t) { return ", SubstLeaves<"$_self", "t", AnyTypeOf<targets>.predicate>,
           "; }(::mlir::cast<Tiles::AddressType>($_self).getTarget())">]>,
    "address", "::mlir::kernels::Tiles::AddressType">;
class TL_Like<Type element> : AnyTypeOf<[element, RankedTensorOf<[element]>]>;
def TL_Number : AnyTypeOf<[F8E4M3FN, F16, BF16, F32, I<4>, I32], "number">;
def TL_Address : TL_AddressOf<[TL_Number]>;
def TL_Size : TypeAlias<Index>;
def TL_SizeAttr : TypedAttrBase<Index, "IntegerAttr", And<[CPred<"isa<IntegerAttr>($_self)">,
    CPred<"cast<IntegerAttr>($_self).getType().isIndex()">]>, "size"> {
  let returnType = [{ APInt }];
}
def TL_TiesAttr : TypedArrayAttrBase<TL_SizeAttr, "ties"> {
  let constBuilderCall = "$_builder.getIndexArrayAttr($0)";
}
defvar TL_GlobalAttr = FlatSymbolRefAttr;

def TL_Layout : AttrInterface<"LayoutTrait"> {
  let cppNamespace = "::mlir::kernels::Tiles";
  let methods = [
    InterfaceMethod<"", "SmallVector<unsigned>", "getOrder">,
    InterfaceMethod<"", "LinearMap", "toLinear", (ins "ArrayRef<int64_t>":$shape)>,
  ];
}
def TL_GridAttr : AttrDef<Tiles_Dialect, "Grid", [TL_Layout], "::mlir::Attribute"> {
  let mnemonic = "grid";
  let attrName = "kernels.grid";
  let parameters = (ins ArrayRefParameter<"unsigned">:$order, OptionalParameter<"LayoutTrait">:$parent);
  let assemblyFormat = "`<` `[` $order `]` (`in` $parent^)? `>`";
}
def TL_Cache : I32EnumAttr<"Cache", "", [I32EnumAttrCase<"NONE", 1, "none">, I32EnumAttrCase<"KEEP", 2, "keep">]> {
  let cppNamespace = "::mlir::kernels::Tiles";
}
def TL_Access : I32BitEnumAttr<"AccessBitfield", "access", [I32BitEnumAttrCase<"None", 0x0>,
    I32BitEnumAttrCase<"Read", 0x1>, I32BitEnumAttrCase<"Write", 0x2>, I32BitEnumAttrCase<"All", 0x3>]> {
  let cppNamespace = "mlir::kernels::Tiles";
}

def TL_FetchOp : TL_Op<"fetch", [AttrSizedOperandSegments, MemoryEffects<[MemRead<Device>]>,
    MemoryEffects<[MemWrite<Device>]>,
    TypesMatchWith<"the result is the target", "from", "result", "targetOf($_self)">,
    TypesMatchWith<"the mask has its shape", "from", "mask", "maskFor(targetOf($_self))",
                   "($_op.getOperands().size() <= 1) || std::equal_to<>()">]> {
  let arguments = (ins TL_Like<TL_Address>:$from, Optional<TL_Like<I1>>:$mask, Optional<TL_Size>:$limit,
                       DefaultValuedAttr<DenseI32ArrayAttr, "::llvm::ArrayRef<int32_t>{}">:$checked,
                       DefaultValuedAttr<TL_Cache, "Tiles::Cache::NONE">:$cache,
                       DefaultValuedAttr<TL_Access, "kernels::Tiles::AccessBitfield::Read">:$access,
                       DefaultValuedAttr<BoolAttr, "false">:$isVolatile);
  let results = (outs TL_Like<TL_Number>:$result);
  let assemblyFormat = [{
    $from (`,` $mask^)? oilist(`cache` `=` $cache | `access` `(` $access `)` | `limit` $limit)
    attr-dict `:` type($from)
  }];
}
def TL_CastOp : TL_Op<"cast", [Elementwise, SameOperandsAndResultShape, Pure,
                               DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins TL_Like<TL_Number>:$in);
  let results = (outs TL_Like<TL_Number>:$out);
  let assemblyFormat = "$in attr-dict `:` type($in) `->` type($out)";
}
def TL_LogOp : TL_Op<"log", [Debugging, SameVariadicOperandSize]> {
  let arguments = (ins StrAttr:$prefix, Variadic<AnyType>:$keys, Variadic<AnyType>:$args,
                       Arg<OptionalAttr<TL_GlobalAttr>, "", [MemWrite]>:$sink);
  let assemblyFormat = "$prefix attr-dict `(` $keys `:` type($keys) `)` `(` $args `:` type($args) `)`";
}
def TL_LaunchOp : TL_Op<"launch", [AttrSizedOperandSegments,
    DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>, DestinationStyleOpInterface,
    DeclareOpInterfaceMethods<TilingInterface, ["getIterationDomain"]>]> {
  let arguments = (ins SymbolRefArrayAttr:$entries, Variadic<AnyType>:$arguments, Variadic<TL_Size>:$dims,
                       OptionalAttr<TL_TiesAttr>:$ties, DenseI64ArrayAttr:$static_dims);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = [{
    $entries custom<DynamicIndexList>($dims, $static_dims) `(` $arguments `)` attr-dict `:`
    custom<Signature>(ref($arguments), type($arguments), type($results), $ties)
  }];
}
def TL_GlobalOp : TL_Op<"global", [Symbol]> {
  let arguments = (ins OptionalAttr<StrAttr>:$sym_visibility, SymbolNameAttr:$sym_name, TypeAttr:$type,
                       UnitAttr:$is_mutable, OptionalAttr<TypedAttrInterface>:$initial);
  let assemblyFormat = [{
    custom<Visibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name attr-dict
    custom<TypeOrValue>($type, $initial)
  }];
}
def TL_FuncOp : TL_Op<"func", [AffineScope, AutomaticAllocationScope, CallableOpInterface,
                               FunctionOpInterface, IsolatedFromAbove, OpAsmOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def TL_CallOp : TL_Op<"call", [DeclareOpInterfaceMethods<CallOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
}
def TL_ReturnOp : TL_Op<"return", [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
