// The `rocdl` dialect: what marks a function as a kernel for an AMD GPU.

#ifndef ROCDLIR_OPS
#define ROCDLIR_OPS

include "mlir/IR/OpBase.td"

def ROCDL_Dialect : Dialect, PartialDialect {
  let name = "rocdl";
  let summary = "The attributes of kernels for AMD GPUs";
  let cppNamespace = "::mlir::ROCDL";
  let hasOperationAttrVerify = true;
}

class _ROCDLAttr<string name, string userName, string kind, string text>
    : NamedAttrDef<ROCDL_Dialect, name, userName, "::mlir::" # kind> {
  let summary = text;
}

def ROCDL_KernelAttr : _ROCDLAttr<"Kernel", "kernel", "UnitAttr",
    "Marks a function that the host can launch, which must be an `llvm.func`">;
def ROCDL_ReqdWorkGroupSizeAttr : _ROCDLAttr<"ReqdWorkGroupSize", "reqd_work_group_size",
    "DenseI32ArrayAttr", "The size in x, y and z that each work group must have"> {
  // `llvm.func` has an attribute of this name for OpenCL, which is another.
  let alwaysScoped = true;
}
def ROCDL_FlatWorkGroupSizeAttr : _ROCDLAttr<"FlatWorkGroupSize", "flat_work_group_size",
    "StringAttr", "The fewest and the most work items in a group, with a comma between them">;
def ROCDL_MaxFlatWorkGroupSizeAttr : _ROCDLAttr<"MaxFlatWorkGroupSize", "max_flat_work_group_size",
    "IntegerAttr", "The most work items in a group">;
def ROCDL_WavesPerEuAttr : _ROCDLAttr<"WavesPerEu", "waves_per_eu", "IntegerAttr",
    "The fewest waves that should fit on one execution unit">;

#endif
