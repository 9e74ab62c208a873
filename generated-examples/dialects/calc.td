include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc_Dialect : Dialect {
  let name = "calc";
  let summary = "sums, products and loops over 64-bit integers that wrap";
}

class Calc_Op<string mnemonic, list<Trait> traits = [Pure]>
    : Op<Calc_Dialect, mnemonic, traits> {
  let results = (outs I64:$result);
}

class Calc_BinaryOp<string mnemonic> : Calc_Op<mnemonic> {
  let arguments = (ins I64:$lhs, I64:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

def AddOp : Calc_BinaryOp<"add">;
def SubOp : Calc_BinaryOp<"sub">;
def MulOp : Calc_BinaryOp<"mul">;

def NumberOp : Calc_Op<"number", [ConstantLike, Pure]> {
  let arguments = (ins I64Attr:$value);
  let assemblyFormat = "$value attr-dict";
}

def NegOp : Calc_Op<"neg"> {
  let arguments = (ins I64:$input);
  let assemblyFormat = "$input attr-dict";
}

def RepeatOp : Calc_Op<"repeat", [SingleBlock, RecursiveMemoryEffects]> {
  let summary = "applies its body `count` times, starting from `start`";
  let arguments = (ins I64:$count, I64:$start);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$count `from` $start $body attr-dict";
  let hasRegionVerifier = 1;
}

def NextOp : Calc_Op<"next", [Pure, Terminator, HasParent<"RepeatOp">]> {
  let summary = "ends a round of a loop with the value for the next";
  let arguments = (ins I64:$value);
  let results = (outs);
  let assemblyFormat = "$value attr-dict";
}

defvar Zero = ConstantAttr<I64Attr, "0">;
defvar One = ConstantAttr<I64Attr, "1">;

def AddZero : Pat<(AddOp (either $x, (NumberOp Zero))), (replaceWithValue $x)>;
def MulOne : Pat<(MulOp (either $x, (NumberOp One))), (replaceWithValue $x)>;
def SubSelf : Pat<(SubOp $x, $x), (NumberOp Zero)>;
def NegTwice : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;
def AddNeg : Pat<(AddOp (either $x, (NegOp $y))), (SubOp $x, $y)>;

// Factoring saves an op only if nothing else needs the products.
def HasOneUse : Constraint<CPred<"$_self.hasOneUse()">>;
def Factor : Pat<(AddOp (MulOp:$left (either $x, $y)), (MulOp:$right (either $x, $z))),
                 (MulOp $x, (AddOp $y, $z)),
                 [(HasOneUse:$left), (HasOneUse:$right)]>;

// `wrappingSum` is no function of MLIR's, so it is a hook.
def WrappingSum : NativeCodeCall<"wrappingSum($_builder, $0.getInt(), $1.getInt())">;
def AddNumbers : Pat<(AddOp (NumberOp $a), (NumberOp $b)), (NumberOp (WrappingSum $a, $b))>;
