include "mlir/IR/OpBase.td"

def ROCDL_Dialect : Dialect { let name = "rocdl"; }

// sample: generated-rust.md: def ROCDL_WavesAttr
