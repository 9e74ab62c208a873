// The passes that work on any dialect.

include "mlir/Pass/PassBase.td"

def Canonicalizer : Pass<"canonicalize"> {
  let summary = "Fold ops, apply their canonicalizers and erase what is dead";
  let description = [{
    It goes on until nothing changes or `max-iterations` is reached, and fails if rewrites keep
    undoing each other.
  }];
  let options = [
    Option<"regionSimplify", "region-simplify", "RegionSimplification",
           "RegionSimplification::Normal", "Whether to erase dead blocks and block arguments",
           [{::llvm::cl::values(
             clEnumValN(RegionSimplification::Disabled, "disabled", "Leave them"),
             clEnumValN(RegionSimplification::Normal, "normal", "Erase them"))}]>,
    Option<"maxNumRewrites", "max-num-rewrites", "int64_t", "-1",
           "Fail after this many rewrites in one isolated op; if negative, its size decides">,
    Option<"maxIterations", "max-iterations", "int64_t", "10",
           "Stop after this many sweeps over the ops; if negative, once nothing changes">,
    Option<"topDown", "top-down", "bool", "true", "Take the ops from the first to the last">,
    Option<"testConvergence", "test-convergence", "bool", "false",
           "Fail if max-iterations stops it while more could change">,
  ];
}

def CSE : Pass<"cse"> {
  let summary = "Replace each op by an equal one that dominates it";
}

def SymbolDCE : Pass<"symbol-dce"> {
  let summary = "Erase the symbols that are neither visible nor used";
  let statistics = [Statistic<"erased", "num-dce'd", "Symbols erased">];
}

def LoopInvariantCodeMotion : Pass<"loop-invariant-code-motion"> {
  let summary = "Move pure ops out of the loops that they do not depend on";
  let statistics = [Statistic<"moved", "num-moved", "Ops moved">];
}

def HoistPureOps : Pass<"hoist-pure-ops"> {
  let summary = "Move each pure op to just after the last value that it needs";
  let statistics = [Statistic<"hoisted", "num-hoisted", "Ops moved">];
}

def Inliner : Pass<"inline"> {
  let summary = "Replace calls by the bodies that they call";
  let description = [{
    Callees go first. A function that can reach itself through calls is not inlined. Private
    functions that are left without a use are erased.
  }];
  let options = [
    Option<"defaultPipeline", "default-pipeline", "std::string", "\"canonicalize\"",
           "The passes to run on each function before and after calls are inlined into it">,
    Option<"maxIterations", "max-iterations", "unsigned", "4",
           "How often one function is searched for calls">,
    Option<"maxCopiedOps", "max-copied-ops", "unsigned", "4000000",
           "Leave the remaining calls, with a warning, once this many ops were copied">,
  ];
  let statistics = [Statistic<"numInlined", "num-inlined", "Calls replaced">,
                    Statistic<"numErased", "num-erased", "Functions erased">];
}
