include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Toy_Dialect : Dialect { let name = "toy"; }
defvar Toy = Toy_Dialect;
class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits>;

def Toy_Pair : TypeDef<Toy, "Pair"> {
  let mnemonic = "pair";
  let parameters = (ins "::mlir::Type":$first, StringRefParameter<>:$name);
  let assemblyFormat = "`<` $first `,` $name `>`";
}

def Toy_AddOp : Toy_Op<"add", [SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs, OptionalAttr<StrAttr>:$label);
  let results = (outs AnyInteger:$sum);
}

def Timed : OpInterface<"Timed"> {
  let methods = [
    InterfaceMethod<"Cycles.", "int64_t", "getLatency">,
    RustMethod<"", "bool", "is_free", (ins), [{ self.latency(ir) == 0 }]>,
  ];
}

def Toy_SumOp : Toy_Op<"sum", [Timed]>;

def Toy_LoadOp : Op<Toy, "load"> {
  let arguments = (ins AnyMemRef:$source, Variadic<Index>:$indices, UnitAttr:$volatile);
  let results = (outs AnyType:$value);
  let assemblyFormat = [{
    (`volatile` $volatile^)? $source `[` $indices `]` attr-dict `:` type($source) `->` type($value)
  }];
}
// %0 = toy.load volatile %m[%i] : memref<4xf32> -> f32

def Toy_ScaleOp : Toy_Op<"scale"> {
  let arguments = (ins AnyType:$input, OptionalAttr<I64Attr>:$factor, UnitAttr:$loud);
  let assemblyFormat = [{
    (`loud` $loud^)? custom<Scaled>($input, $factor, ref($loud)) attr-dict `:` type($input)
  }];
}

def Toy_JumpOp : Toy_Op<"jump", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let successors = (successor AnySuccessor:$target);
}
