include "mlir/IR/OpBase.td"

def Foo_Dialect : Dialect { let name = "foo"; }
def Foo_BarOp : Op<Foo_Dialect, "bar"> { let hasVerifier = 1; }
