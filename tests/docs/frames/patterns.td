include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def AndSelf : Pat<(Arith_AndIOp $x, $x), (replaceWithValue $x)>;
