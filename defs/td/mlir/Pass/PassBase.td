// Passes, with their options and statistics.

#ifndef MLIR_PASS_PASSBASE
#define MLIR_PASS_PASSBASE

// `varName` is the option's name in code, and `arg` its name in a pipeline.
class Option<string varName, string arg, string valueType, string default, string desc,
             string additionalFlags = ""> {
  string argument = arg;
  string cppName = varName;
  string description = desc;
  string type = valueType;
  string defaultValue = default;
  string additionalOptFlags = additionalFlags;
}

class ListOption<string varName, string arg, string valueType, string desc,
                 string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc, additionalFlags>;

class Statistic<string varName, string statName, string desc> {
  string name = statName;
  string cppName = varName;
  string description = desc;
}

class PassBase<string passArg, string base> {
  // The pass's name in a pipeline.
  string argument = passArg;
  string summary = "";
  string description = "";
  list<Option> options = [];
  list<Statistic> statistics = [];
  list<string> dependentDialects = [];

  // Says which ops the pass runs on.
  string baseClass = base;
  code constructor = "";
}

// Runs on ops of the class `operation`, or on any op if that is empty.
class Pass<string passArg, string operation = "">
    : PassBase<passArg, "::mlir::OperationPass<" # operation # ">">;

// Runs on ops that implement `interface`.
class InterfacePass<string passArg, string interface>
    : PassBase<passArg, "::mlir::InterfacePass<" # interface # ">">;

#endif
