include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Steps_Dialect : Dialect { let name = "steps"; }

class Steps_Op<string mnemonic, dag inputs, dag outputs, string format> : Op<Steps_Dialect, mnemonic> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = format;
}

def StepOp : Steps_Op<"step", (ins I32:$input, I64Attr:$by), (outs I32:$result), "$input $by attr-dict"> {
  let hasCanonicalizer = 1;
}
def PairOp : Steps_Op<"pair", (ins I32:$lhs, I32:$rhs), (outs AnyType:$result),
                      "$lhs `,` $rhs attr-dict `:` type($result)">;
def ListOp : Steps_Op<"list", (ins Variadic<AnyType>:$items), (outs I32:$result),
                      "$items attr-dict `:` type($items)">;
def RestOp : Steps_Op<"rest", (ins AnyType:$input), (outs I32:$result),
                      "$input attr-dict `:` type($input)">;
def ForkOp : Steps_Op<"fork", (ins I32:$input), (outs I32:$left, I32:$right), "$input attr-dict">;
def WidenOp : Steps_Op<"widen", (ins I32:$input), (outs AnyInteger:$result),
                       "$input attr-dict `:` type($result)"> {
  let builders = [OpBuilder<(ins "::mlir::Value":$input)>];
}
