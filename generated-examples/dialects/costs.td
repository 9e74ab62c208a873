include "mlir/IR/OpBase.td"

def Costs_Dialect : Dialect {
  let name = "costs";
  let cppNamespace = "::costs";
}

def Timed : OpInterface<"Timed"> {
  let description = "An op that takes a known time.";
  let methods = [
    InterfaceMethod<"The cycles until its result is ready.", "int64_t", "getLatency">,
    RustMethod<"Whether it takes no time.", "bool", "is_free", (ins), [{ self.latency(ir) == 0 }]>,
  ];
}

def Register : Type<CPred<"::costs::fitsRegister($_self)">, "what fits a register">;

// The attribute meets `getLatency`, so this op needs no code.
def Costs_WaitOp : Op<Costs_Dialect, "wait", [Timed]> {
  let arguments = (ins I64Attr:$latency);
  let assemblyFormat = "custom<Cycles>($latency) attr-dict";
}

def Costs_SumOp : Op<Costs_Dialect, "sum", [Timed]> {
  let arguments = (ins Variadic<Register>:$terms);
  let results = (outs Register:$total);
}
