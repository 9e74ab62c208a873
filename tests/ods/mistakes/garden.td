// A sound dialect that uses most of ODS.
include "yard.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

let cppNamespace = "::yard" in {
  def Soil : I32EnumAttr<"Soil", "kind of soil",
                         [I32EnumAttrCase<"Clay", 0, "clay">, I32EnumAttrCase<"Loam", 1, "loam">]>;
  def Care : I32BitEnum<"Care", "care", [I32BitEnumCaseBit<"Sun", 0>, I32BitEnumCaseBit<"Rain", 1>]>;
  def Harvest : OpInterface<"Harvest"> {
    let description = [{ An op that yields a crop. }];
    let methods = [InterfaceMethod<"The crop.", "::mlir::Value", "getCrop">];
  }
}

def Yard_CareAttr : EnumAttr<Yard_Dialect, Care, "care"> { let assemblyFormat = "`<` $value `>`"; }
def Yard_Shade : NamedAttrDef<Yard_Dialect, "Shade", "shade", "::mlir::IntegerAttr">;

def Yard_Bed : Yard_Type<"Bed"> {
  let summary = "a bed | of <b>plants</b>";
  let mnemonic = "bed";
  let parameters = (ins "unsigned":$rows, AnyFloat:$depth, OptionalArrayRefParameter<"int64_t">:$gaps);
  let assemblyFormat = "`<` $rows `,` $depth (`,` $gaps^)? `>`";
}

def Yard_SowOp : Yard_Op<"sow", [AttrSizedOperandSegments, HasParent<"PlotOp">]> {
  let summary = "Sows seeds";
  let description = [{
    Puts `seeds` into the bed.

    ```mlir
    yard.sow %bed
    ```
  }];
  let arguments = (ins Arg<Yard_Bed, "where to sow", [MemWrite]>:$bed, Variadic<I32>:$seeds,
                       Optional<F32>:$water, DefaultValuedAttr<Soil, "Soil::Loam">:$soil,
                       OptionalAttr<Yard_CareAttr>:$care, UnitProp:$deep);
  let assemblyFormat = [{
    $bed `(` $seeds `)` (`water` $water^)? oilist(`soil` $soil | `care` $care) (`deep` $deep^)?
    attr-dict `:` type($bed)
  }];
  let hasVerifier = 1;
}

def Yard_PickOp : Yard_Op<"pick", [Pure, Harvest, AllTypesMatch<["crop", "full"]>]> {
  let arguments = (ins AnyType:$crop, ConfinedAttr<I32Attr, [IntPositive]>:$count);
  let results = (outs AnyType:$full);
  let assemblyFormat = "$count `of` $crop attr-dict `:` type($crop)";
  let hasFolder = 1;
}

def Yard_RestOp : Yard_Op<"rest", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$next);
}

def Yard_PlotOp : Yard_Op<"plot", [OpAsmOpInterface, SingleBlockImplicitTerminator<"RestOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    static ::llvm::StringRef getDefaultDialect() { return "yard"; }
  }];
}

include "mlir/Pass/PassBase.td"

def Weed : Pass<"weed", "ModuleOp"> {
  let summary = "Pull what was not planted";
  let options = [
    Option<"depth", "depth", "unsigned", "2", "How deep to dig">,
    ListOption<"spared", "spare", "std::string", "Plants to leave">,
  ];
  let statistics = [Statistic<"pulled", "num-pulled", "Weeds pulled">];
}
