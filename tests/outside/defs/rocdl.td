// ROCDL's well-known attributes, over MLIR's base library, with an op on which they are inherent.

include "mlir/IR/OpBase.td"
include "opsmith/Extensions.td"

def ROCDL_Dialect : Dialect { let name = "rocdl"; }

class ROCDL_NamedAttr<string name, string userName, string baseAttrType = "::mlir::Attribute">
    : NamedAttrDef<ROCDL_Dialect, name, userName, baseAttrType>;

def ROCDL_KernelAttr : ROCDL_NamedAttr<"Kernel", "kernel", "::mlir::UnitAttr">;
def ROCDL_ReqdWorkGroupSizeAttr
    : ROCDL_NamedAttr<"ReqdWorkGroupSize", "reqd_work_group_size", "::mlir::DenseI32ArrayAttr">;
def ROCDL_FlatWorkGroupSizeAttr
    : ROCDL_NamedAttr<"FlatWorkGroupSize", "flat_work_group_size", "::mlir::StringAttr">;
def ROCDL_MaxFlatWorkGroupSizeAttr
    : ROCDL_NamedAttr<"MaxFlatWorkGroupSize", "max_flat_work_group_size", "::mlir::IntegerAttr">;
def ROCDL_WavesPerEuAttr : ROCDL_NamedAttr<"WavesPerEu", "waves_per_eu", "::mlir::IntegerAttr">;

def ROCDL_EntryOp : Op<ROCDL_Dialect, "entry", [IsolatedFromAbove, NoTerminator]> {
  let arguments = (ins
    UnitAttr:$kernel,
    OptionalAttr<DenseI32ArrayAttr>:$reqd_work_group_size,
    OptionalAttr<StrAttr>:$flat_work_group_size,
    OptionalAttr<I32Attr>:$max_flat_work_group_size,
    OptionalAttr<ROCDL_WavesPerEuAttr>:$waves_per_eu);
  let regions = (region AnyRegion:$body);
}
