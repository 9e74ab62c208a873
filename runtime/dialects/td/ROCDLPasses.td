// The passes of the `rocdl` dialect.

include "mlir/Pass/PassBase.td"

def AnnotateROCDLKernels : Pass<"annotate-rocdl-kernels"> {
  let summary = "Mark each llvm.func that is a GPU kernel as a ROCDL kernel";
  let description = [{
    A known block size becomes the kernel's required work group size, and the product of its three
    numbers the flat size. The pass fails if a number is not positive, or the product is too large.
  }];
  let statistics = [Statistic<"numKernels", "num-kernels", "Functions marked as kernels">];
}
