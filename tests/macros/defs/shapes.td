include "shapes-types.td"

def Shapes_FillOp : Op<Shapes_Dialect, "fill", [Drawn]> {
  let summary = "paints <b>every</b> cell";
  let arguments = (ins Shapes_Grid:$canvas, Shapes_ColorAttr:$color);
}

def Shapes_LayerAttr : NamedAttrDef<Shapes_Dialect, "Layer", "layer", "::mlir::IntegerAttr">;
