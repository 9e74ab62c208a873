// The passes that run transform scripts.

include "mlir/Pass/PassBase.td"

def InterpreterPass : Pass<"transform-interpreter"> {
  let summary = "Run a transform.named_sequence on the op";
  let description = [{
    The entry point is the first sequence of that name directly inside the op, or else the first in
    a pre-order walk. If the op has none, the preloaded library is searched in the same way.
  }];
  let options = [
    Option<"entryPoint", "entry-point", "std::string", "\"__transform_main\"",
           "The name of the sequence to run">,
  ];
}

def PreloadLibraryPass : Pass<"transform-preload-library"> {
  let summary = "Read named sequences for later runs of the transform interpreter";
  let options = [
    ListOption<"transformLibraryPaths", "transform-library-paths", "std::string",
               "Files, and folders whose .mlir files are all read">,
  ];
}
