include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def Double : Pat<
  (Arith_MulIOp $x, (Arith_ConstantOp ConstantAttr<I32Attr, "2">), $overflow),
  (Arith_AddIOp $x, $x, $overflow)>;

def Minimum : Pat<
  (SelectOp (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "slt">, $x, $y), $x, $y),
  (Arith_MinSIOp $x, $y)>;
