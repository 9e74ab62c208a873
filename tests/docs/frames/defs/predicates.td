include "mlir/IR/OpBase.td"

// sample: predicates.md: def SmallVector

def Toy : Dialect { let name = "toy"; }
def Toy_UseOp : Op<Toy, "use"> { let arguments = (ins SmallVector:$small, PrimeWidth:$prime); }
