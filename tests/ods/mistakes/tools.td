// The ops that the cases of patterns rewrite.
include "mlir/IR/PatternBase.td"

def DigOp : Yard_Op<"dig"> {
  let arguments = (ins AnyType:$spade, I32Attr:$depth);
  let results = (outs AnyType:$hole);
}
def MixOp : Yard_Op<"mix"> {
  let arguments = (ins AnyType:$soil, AnyType:$sand);
  let results = (outs AnyType:$blend);
}
def HeapOp : Yard_Op<"heap"> {
  let arguments = (ins Variadic<AnyType>:$parts);
  let results = (outs AnyType:$heap);
}
def SieveOp : Yard_Op<"sieve"> {
  let arguments = (ins AnyType:$soil);
  let results = (outs AnyType:$fine, AnyType:$coarse);
}
