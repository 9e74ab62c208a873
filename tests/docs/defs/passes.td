include "mlir/Pass/PassBase.td"

def DropCalls : Pass<"drop-calls", "func::FuncOp"> {
  let summary = "Erase the calls of some functions";
  let options = [ListOption<"callees", "callees", "std::string", "The functions">];
  let statistics = [Statistic<"dropped", "num-dropped", "Calls erased">];
}
