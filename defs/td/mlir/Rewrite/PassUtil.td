// Options for passes that apply rewrite patterns.

#ifndef MLIR_REWRITE_PASSUTIL_TD_
#define MLIR_REWRITE_PASSUTIL_TD_

include "mlir/Pass/PassBase.td"

def RewritePassUtils {
  list<Option> options = [
    ListOption<"disabledPatterns", "disable-patterns", "std::string",
               "Skip the patterns with these labels">,
    ListOption<"enabledPatterns", "enable-patterns", "std::string",
               "Apply only the patterns with these labels">,
  ];
}

#endif
