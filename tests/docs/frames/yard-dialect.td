include "mlir/IR/OpBase.td"

def Yard_Dialect : Dialect { let name = "yard"; }
