#ifndef SHAPES_TYPES
#define SHAPES_TYPES

include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def Shapes_Dialect : Dialect {
  let name = "shapes";
  let cppNamespace = "::shapes";
  let hasRegionArgAttrVerify = 1;
  let description = [{
    Text stays text: <script>alert(1)</script>, [no link], */ and "quotes".

    ```
    this is no doctest
    ```

        nor is this
  }];
}

def Measured : TypeInterface<"Measured"> {
  let cppNamespace = "::shapes";
  let methods = [InterfaceMethod<"The number of cells.", "uint64_t", "getArea">];
}

def Drawn : OpInterface<"Drawn"> {
  let cppNamespace = "::shapes";
  let methods = [InterfaceMethod<"What is drawn on.", "::mlir::Value", "getCanvas">];
}

def Shapes_Grid : TypeDef<Shapes_Dialect, "Grid", [Measured]> {
  let mnemonic = "grid";
  let parameters = (ins "unsigned":$side);
  let assemblyFormat = "`<` $side `>`";
  let genVerifyDecl = 1;
}

def Color : I32Enum<"Color", "a color", [I32EnumCase<"red", 0>, I32EnumCase<"dark_blue", 4>]> {
  let cppNamespace = "::shapes";
}
def Shapes_ColorAttr : EnumAttr<Shapes_Dialect, Color, "color"> {
  let assemblyFormat = "`<` $value `>`";
}

#endif
