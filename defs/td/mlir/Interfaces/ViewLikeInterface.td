// Ops that give another view of a buffer.

#ifndef MLIR_INTERFACES_VIEWLIKEINTERFACE
#define MLIR_INTERFACES_VIEWLIKEINTERFACE

include "mlir/IR/OpBase.td"

// No two results of the op alias each other.
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

// Three methods, for offsets, sizes and strides. Each `*` stands for that word.
class _PerSliceList<string text, string type, string method, dag args = (ins)> {
  list<InterfaceMethod> methods = !foreach(word, ["Offset", "Size", "Stride"],
      _Defaulted<!subst("*", !tolower(word), text), type, !subst("*", word, method), args>);
}

let cppNamespace = "::mlir" in {

def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface"> {
  let description = "An op whose result shares memory with an operand.";
  let methods = [
    InterfaceMethod<"That operand.", "::mlir::Value", "getViewSource">,
    _Defaulted<"That result.", "::mlir::Value", "getViewDest">,
  ];
}

def OffsetSizeAndStrideOpInterface : OpInterface<"OffsetSizeAndStrideOpInterface"> {
  let description = [{
    An op that picks a slice. Each offset, size and stride is either a constant in an attribute
    or an operand.
  }];
  let verify = _native;
  defvar comparison = "::llvm::function_ref<bool(::mlir::OpFoldResult, ::mlir::OpFoldResult)>";
  defvar position = (ins "unsigned":$idx);
  let methods = !listconcat(
    [StaticInterfaceMethod<"How many operands come before the offsets.", "unsigned",
                           "getOffsetSizeAndStrideStartOperandIndex">,
     InterfaceMethod<"How long each of the three lists must be.", "std::array<unsigned, 3>",
                     "getArrayAttrMaxRanks">],
    _PerSliceList<"The *s that are operands.", "::mlir::OperandRange", "get*s">.methods,
    _PerSliceList<"The *s, with a placeholder for each operand.", "::llvm::ArrayRef<int64_t>",
                  "getStatic*s">.methods,
    _PerSliceList<"The *s, each a constant or a value.",
                  "::llvm::SmallVector<::mlir::OpFoldResult>", "getMixed*s">.methods,
    _PerSliceList<"Whether one * is an operand.", "bool", "isDynamic*", position>.methods,
    _PerSliceList<"One constant *.", "int64_t", "getStatic*", position>.methods,
    _PerSliceList<"Which operand holds one *.", "unsigned", "getIndexOfDynamic*",
                  position>.methods,
    _PerSliceList<"The operand that holds one *.", "::mlir::Value", "getDynamic*",
                  position>.methods,
    [_Defaulted<"Whether both pick the same slice, as `cmp` judges.", "bool", "isSameAs",
                (ins "::mlir::OffsetSizeAndStrideOpInterface":$other,
                     comparison:$cmp)>,
     _Defaulted<"Whether every stride is 1.", "bool", "hasUnitStride">,
     _Defaulted<"Whether every offset is 0.", "bool", "hasZeroOffset">]);
}

}

#endif
