// Ops that ask about a shape.

#ifndef MLIR_INTERFACES_SHAPEDOPINTERFACES
#define MLIR_INTERFACES_SHAPEDOPINTERFACES

include "mlir/IR/OpBase.td"

def ShapedDimOpInterface : OpInterface<"ShapedDimOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op whose one result is the size of a dimension.";
  let verify = _native;
  let methods = [
    InterfaceMethod<"The value measured.", "::mlir::Value", "getShapedValue">,
    InterfaceMethod<"Which dimension.", "::mlir::OpFoldResult", "getDimension">,
  ];
}

#endif
