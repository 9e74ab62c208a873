// How control and values move between blocks and regions.

#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES

include "mlir/IR/OpBase.td"

defvar _constantOperands = "::llvm::ArrayRef<::mlir::Attribute>";
defvar _regionSuccessors = "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &";
defvar _areTypesCompatible
    = _Defaulted<"Whether a value of one type may flow into the other.", "bool",
                 "areTypesCompatible", (ins "::mlir::Type":$lhs, "::mlir::Type":$rhs)>;
defvar _weightMethods = [
  _Defaulted<"The relative odds of each way; empty if unknown.", "::llvm::ArrayRef<int32_t>",
             "getWeights">,
  _Defaulted<"Replaces those odds.", "void", "setWeights",
             (ins "::llvm::ArrayRef<int32_t>":$weights)>,
];

let cppNamespace = "::mlir" in {

def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface"> {
  let description = [{
    An op whose result is one of two operands, picked by a third. A shaped condition picks each
    element separately. Poison in the operand that is not picked does no harm. A poison condition,
    or element of one, gives poison there.
  }];
  let methods = [
    InterfaceMethod<"The result when the condition is 0.", "::mlir::Value", "getFalseValue">,
    InterfaceMethod<"The result when the condition is 1.", "::mlir::Value", "getTrueValue">,
    InterfaceMethod<"The operand that picks.", "::mlir::Value", "getCondition">,
  ];
}

let verify = _native in {

def BranchOpInterface : OpInterface<"BranchOpInterface"> {
  let description = "A terminator that jumps to other blocks, passing them values.";
  let methods = [
    InterfaceMethod<"The values passed to one successor.", "::mlir::SuccessorOperands",
                    "getSuccessorOperands", (ins "unsigned":$index)>,
    InterfaceMethod<"The block argument that an operand becomes, if any.",
                    "::std::optional<::mlir::BlockArgument>", "getSuccessorBlockArgument",
                    (ins "unsigned":$operandIndex), _native>,
    _Defaulted<"Where it jumps, if these constant operands decide that.", "::mlir::Block *",
               "getSuccessorForOperands", (ins _constantOperands:$operands)>,
    _areTypesCompatible,
  ];
}

def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface"> {
  let description = "An op that runs its regions in an order that it can describe.";
  let verifyWithRegions = 1;
  let methods = [
    _Defaulted<"The operands passed on when `successor` comes first.", "::mlir::OperandRange",
               "getEntrySuccessorOperands", (ins "::mlir::RegionSuccessor":$successor)>,
    _Defaulted<"What may come first, given constant operands.", "void", "getEntrySuccessorRegions",
               (ins _constantOperands:$operands, _regionSuccessors:$regions)>,
    InterfaceMethod<"What may follow `point`.", "void", "getSuccessorRegions",
                    (ins "::mlir::RegionBranchPoint":$point, _regionSuccessors:$regions)>,
    _Defaulted<"What may follow `region`.", "void", "getSuccessorRegions",
               (ins "::mlir::Region &":$region, _regionSuccessors:$regions)>,
    _Defaulted<"What may lead to `successor`.", "void", "getPredecessors",
               (ins "::mlir::RegionSuccessor":$successor,
                    "::llvm::SmallVectorImpl<::mlir::RegionBranchPoint> &":$predecessors)>,
    _Defaulted<"The values that may reach one input of `successor`.", "void",
               "getPredecessorValues",
               (ins "::mlir::RegionSuccessor":$successor, "int":$index,
                    "::llvm::SmallVectorImpl<::mlir::Value> &":$predecessorValues)>,
    _Defaulted<"How often each region may run.", "void", "getRegionInvocationBounds",
               (ins _constantOperands:$operands,
                    "::llvm::SmallVectorImpl<::mlir::InvocationBounds> &":$invocationBounds)>,
    _areTypesCompatible,
  ];
}

def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface"> {
  let description = "A terminator that leaves its region, passing values on.";
  let methods = [
    InterfaceMethod<"The operands passed to `point`.", "::mlir::MutableOperandRange",
                    "getMutableSuccessorOperands", (ins "::mlir::RegionSuccessor":$point)>,
    _Defaulted<"What may follow, given constant operands.", "void", "getSuccessorRegions",
               (ins _constantOperands:$operands, _regionSuccessors:$regions)>,
  ];
}

let methods = _weightMethods in {
  def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface"> {
    let description = "A branch that knows how likely each successor is.";
  }
  def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface"> {
    let description = "An op that knows how likely each of its regions is.";
  }
}

}
}

// A terminator that passes on all of its operands.
def ReturnLike : TraitList<[DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>,
                            NativeOpTrait<"ReturnLike">]>;

#endif
