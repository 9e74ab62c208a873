include "mlir/Pass/PassBase.td"

def TestOptions : Pass<"test-options", "ModuleOp"> {
  let summary = "Print the options";
  let options = [
    Option<"flag", "flag", "bool", "false", "A switch">,
    Option<"tileSize", "tile-size", "unsigned", "0x10", "A number">,
    Option<"scale", "scale", "double", "-0.5", "A float">,
    Option<"label", "label", "std::string", "\"a \\\"b\\\"\"", "Some text">,
    Option<"speed", "speed", "::test::Speed", "::test::Speed::Slow", "A choice", [{
      ::llvm::cl::values(clEnumValN(::test::Speed::Fast, "fast", "Sooner"),
                         clEnumValN(::test::Speed::Slow, "slow", "Later"))}]>,
    ListOption<"sizes", "sizes", "int64_t", "Some numbers">,
    ListOption<"names", "names", "std::string", "Some names">,
  ];
}

def TestGreet : Pass<"test-greet", "func::FuncOp"> {
  let summary = "Report each function, and fail on those with `test.fail`";
  let statistics = [Statistic<"greeted", "num-greeted", "Functions seen">];
}

def TestRename : InterfacePass<"test-rename", "FunctionOpInterface"> {
  let summary = "Rename each function, but not the references to it";
}

def TestBreak : Pass<"test-break", "func.func"> {
  let summary = "Erase the last op of each function";
}

def TestRun : Pass<"test-run"> {
  let summary = "Run a pipeline from inside a pass";
  let options = [Option<"pipeline", "pipeline", "std::string", "\"test-run\"", "The passes">];
}

def TestOrigins : Pass<"test-origins"> {
  let summary = "Remark on where the operand of each `test.sink` comes from";
}
