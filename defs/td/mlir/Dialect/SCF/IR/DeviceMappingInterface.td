// The attributes that say where the turns of an `scf.forall` run.

#ifndef MLIR_DEVICEMAPPINGINTERFACE
#define MLIR_DEVICEMAPPINGINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface"> {
    let description = "Names the processors over which one dimension of a loop is spread.";
  }

  def DeviceMaskingAttrInterface : AttrInterface<"DeviceMaskingAttrInterface"> {
    let description = "Says which processors take part.";
  }
}

def DeviceMappingArrayAttr : TypedArrayAttrBase<
    AnyAttrOf<[DeviceMappingAttrInterface, DeviceMaskingAttrInterface]>,
    "Device Mapping array attribute">;

#endif
