// The ops that the patterns in this folder rewrite. Only numbers are erased for being dead.
#ifndef OPS_TD
#define OPS_TD
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def T_Dialect : Dialect {
  let name = "t";
  let cppNamespace = "::t";
}

class T_Op<string mnemonic, dag inputs, dag outputs = (outs AnyType:$result), list<Trait> traits = []>
    : Op<T_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
}
class T_Unary<string mnemonic> : T_Op<mnemonic, (ins AnyType:$input)>;
class T_Binary<string mnemonic> : T_Op<mnemonic, (ins AnyType:$lhs, AnyType:$rhs)>;

def Slow : I32EnumAttrCase<"slow", 0>;
def Fast : I32EnumAttrCase<"fast", 1>;
def Pace : I32EnumAttr<"Pace", "a pace", [Slow, Fast]> { let cppNamespace = "::t"; }

def Warm : I32EnumCase<"warm", 0>;
def Cold : I32EnumCase<"cold", 1>;
def Tone : I32Enum<"Tone", "a tone", [Warm, Cold]> { let cppNamespace = "::t"; }
def ToneAttr : EnumAttr<T_Dialect, Tone, "tone">;

def AOp : T_Unary<"a">;
def BOp : T_Unary<"b">;
def COp : T_Unary<"c">;
def DOp : T_Unary<"d">;
def NegOp : T_Op<"neg", (ins AnyType:$input), (outs AnyType:$result), [SameOperandsAndResultType]>;
def AddOp : T_Binary<"add">;
def SubOp : T_Binary<"sub">;
def MulOp : T_Binary<"mul">;
def NumberOp : T_Op<"number", (ins I32Attr:$value), (outs I32:$result), [ConstantLike, Pure]>;
def ScaleOp : T_Op<"scale", (ins AnyType:$input, I32Attr:$factor)>;
def PadOp : T_Op<"pad", (ins DefaultValuedAttr<I32Attr, "4">:$width, OptionalAttr<StrAttr>:$fill)>;
def WalkOp : T_Op<"walk", (ins Pace:$pace)>;
def PaintOp : T_Op<"paint", (ins ToneAttr:$tone)>;
def CountOp : T_Op<"count", (ins I64Prop:$limit)>;
def PackOp : T_Op<"pack", (ins Variadic<AnyType>:$items)>;
def GroupsOp : T_Op<"groups", (ins Variadic<AnyType>:$first, Optional<AnyType>:$second),
                    (outs AnyType:$result), [AttrSizedOperandSegments]>;
def SplitOp : T_Op<"split", (ins AnyType:$input), (outs AnyType:$low, AnyType:$high)>;
def HalveOp : T_Op<"halve", (ins AnyType:$input), (outs AnyType:$low, I1:$high),
                   [AllTypesMatch<["input", "low"]>]>;
def SpreadOp : T_Op<"spread", (ins Variadic<AnyType>:$items), (outs Variadic<AnyType>:$parts)>;
def LogOp : T_Op<"log", (ins AnyType:$input), (outs)>;
def DropOp : T_Op<"drop", (ins AnyType:$input), (outs)>;
#endif
