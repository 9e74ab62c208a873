// The dialect of both programs.

include "mlir/IR/OpBase.td"

def Bench_Dialect : Dialect {
  let name = "bench";
  let cppNamespace = "::bench";
  let discardableAttrs = (ins "::mlir::IntegerAttr":$tag);
}

def Costed : OpInterface<"Costed"> {
  let cppNamespace = "::bench";
  let methods = [InterfaceMethod<"The cost.", "int64_t", "getCost">];
}

def Bench_AddOp : Op<Bench_Dialect, "add", [DeclareOpInterfaceMethods<Costed>]> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs AnyInteger:$sum);
}

def Bench_ScaleOp : Op<Bench_Dialect, "scale"> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs, I64Attr:$factor);
  let results = (outs AnyInteger:$sum);
}
