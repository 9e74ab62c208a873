// A dialect that has no Rust: the passes know it by its traits alone.
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Knit : Dialect { let name = "knit"; }
class Knit_Op<string name, list<Trait> traits = []> : Op<Knit, name, traits>;

class Knit_Value<string name, list<Trait> traits> : Knit_Op<name, traits> {
  let arguments = (ins Variadic<I32>:$inputs);
  let results = (outs I32);
  let assemblyFormat = "`(` $inputs `)` attr-dict";
}
def Knit_StitchOp : Knit_Value<"stitch", [Pure]>;
def Knit_JoinOp : Knit_Value<"join", [Pure, Commutative]>;
def Knit_RowOp : Knit_Value<"row", [Pure, HasParent<"RepeatOp">]>;
def Knit_PullOp : Knit_Value<"pull", [NoMemoryEffect]>;
def Knit_CutOp : Knit_Value<"cut", [MemoryEffects<[MemWrite]>]>;

class Knit_Holder<string name, list<Trait> traits> : Knit_Op<name, traits # [NoTerminator]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}
def Knit_RepeatOp : Knit_Holder<"repeat", [LoopLikeOpInterface, RecursiveMemoryEffects]>;
def Knit_ApartOp : Knit_Holder<"apart", [LoopLikeOpInterface, IsolatedFromAbove]>;
def Knit_WebOp : Knit_Holder<"web", [RegionKindInterface, HasOnlyGraphRegion]>;

def Knit_PatternOp : Knit_Op<"pattern", [Symbol, IsolatedFromAbove, NoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "($sym_visibility^)? $sym_name $body attr-dict";
}

def Knit_PickOp : Knit_Op<"pick", [Pure, SelectLikeOpInterface]> {
  let arguments = (ins I32:$false_value, I32:$true_value, I1:$condition);
  let results = (outs I32);
  let assemblyFormat = "operands attr-dict";
}
