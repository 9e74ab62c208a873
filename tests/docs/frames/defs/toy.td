include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Toy_Dialect : Dialect { let name = "toy"; }
defvar Toy = Toy_Dialect;
class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits>;

// sample: generated-rust.md: def Toy_Pair

// sample: generated-rust.md: def Toy_AddOp

// sample: generated-rust.md: def Timed

def Toy_SumOp : Toy_Op<"sum", [Timed]>;

// sample: assembly-formats.md: def Toy_LoadOp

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
