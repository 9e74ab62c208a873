include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let summary = "whole numbers";
}

class Toy_Op<string mnemonic, list<Trait> traits = []>
    : Op<Toy_Dialect, mnemonic, traits # [Pure]>;

def Toy_Order : I32EnumAttr<"Order", "how two numbers compare", [
  I32EnumAttrCase<"less", 0>,
  I32EnumAttrCase<"equal", 1>,
]>;

def Toy_ConstantOp : Toy_Op<"constant"> {
  let summary = "a number that is not negative";
  let arguments = (ins I64Attr:$value);
  let results = (outs I64:$result);
  let assemblyFormat = "$value attr-dict";
  let hasVerifier = 1;
}

def Toy_CompareOp : Toy_Op<"compare", [SameTypeOperands]> {
  let arguments = (ins Toy_Order:$order, AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs $order $rhs attr-dict `:` type($lhs)";
}

def Toy_ChooseOp : Toy_Op<"choose", [
  AllTypesMatch<["true_value", "false_value", "result"]>,
  SelectLikeOpInterface,
]> {
  let summary = "one of two values";
  let description = [{
    The condition decides which:

    ```
    %min = toy.choose %less ? %a : %b : i64
    ```
  }];
  let arguments = (ins I1:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$condition `?` $true_value `:` $false_value attr-dict `:` type($result)";
}
