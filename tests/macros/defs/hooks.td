include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Hook_Dialect : Dialect {
  let name = "hook";
  let cppNamespace = "::hook";
  let hasOperationAttrVerify = 1;
}

def Hook_Pointer : TypeDef<Hook_Dialect, "Pointer"> {
  let mnemonic = "pointer";
  let parameters = (ins "::mlir::Type":$pointee);
  let hasCustomAssemblyFormat = 1;
}

def Hook_Word : AttrDef<Hook_Dialect, "Word"> {
  let mnemonic = "word";
  let parameters = (ins "unsigned":$length);
  let assemblyFormat = "`<` custom<Words>($length) `>`";
}

def Hook_EvenOp : Op<Hook_Dialect, "even"> {
  let arguments = (ins I64Attr:$count);
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

def Hook_ScaleOp : Op<Hook_Dialect, "scale"> {
  let arguments = (ins AnyType:$input, OptionalAttr<I64Attr>:$factor, UnitAttr:$loud);
  let assemblyFormat = [{
    (`loud` $loud^)? custom<Scaled>($input, $factor, ref($loud)) attr-dict `:` type($input)
  }];
}

def Hook_AddressOp : Op<Hook_Dialect, "address", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs Hook_Pointer);
}

def Lonely : NativeOpTrait<"Lonely"> { let cppNamespace = "::hook"; }

def Hook_CheckOp : Op<Hook_Dialect, "check", [Lonely]> {
  let arguments = (ins
    Type<CPred<"::hook::isNarrow($_self)">, "narrow">:$narrow,
    Type<RustPred<"is_wide">, "wide">:$wide);
}
