// The `scf` dialect.

#ifndef MLIR_DIALECT_SCF_SCFOPS
#define MLIR_DIALECT_SCF_SCFOPS

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let summary = "Loops and conditions with regions";
  let cppNamespace = "::mlir::scf";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

class SCF_Op<string mnemonic, list<Trait> traits = []> : Op<SCF_Dialect, mnemonic, traits>;

// An op that runs its regions, and gives what their terminators pass to it.
class _SCFConstruct<string mnemonic, list<Trait> traits = [], list<Trait> checkedLast = []>
    : SCF_Op<mnemonic, traits # [DeclareOpInterfaceMethods<RegionBranchOpInterface>,
                                 RecursiveMemoryEffects] # checkedLast> {
  let results = (outs Variadic<AnyType>:$results);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
  let hasCanonicalizer = true;
}

defvar _SCFLoop =
    DeclareOpInterfaceMethods<LoopLikeOpInterface, ["getInitsMutable", "getRegionIterArgs"]>;
defvar _SCFBlock = SizedRegion<1>;
defvar _SCFYields = SingleBlockImplicitTerminator<"scf::YieldOp">;

def YieldOp : SCF_Op<"yield", [
    Pure, ReturnLike, Terminator,
    ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]> {
  let summary = "Ends a region, and passes values to the op that holds it";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def IfOp : _SCFConstruct<"if", [_SCFYields, RecursivelySpeculatable, NoRegionArguments]> {
  let summary = "Runs one of two regions";
  let description = "The second may be empty if there are no results.";
  let arguments = (ins I1:$condition);
  let regions = (region _SCFBlock:$thenRegion, MaxSizedRegion<1>:$elseRegion);
}

def IndexSwitchOp : _SCFConstruct<"index_switch", [_SCFYields]> {
  let summary = "Runs the region of the case that equals an index, or else the default";
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region _SCFBlock:$defaultRegion, VariadicRegion<_SCFBlock>:$caseRegions);
  let hasCustomAssemblyFormat = false;
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $caseRegions)
    `\n` `` `default` $defaultRegion
  }];
}

def ExecuteRegionOp : _SCFConstruct<"execute_region"> {
  let summary = "Runs a region once";
  let description = "The region may have several blocks, where its surroundings may not.";
  let arguments = (ins UnitAttr:$no_inline);
  let regions = (region AnyRegion:$region);
}

def ForOp : _SCFConstruct<"for", [
    AutomaticAllocationScope, ConditionallySpeculatable, _SCFLoop, _SCFYields,
    AllTypesMatch<["lowerBound", "upperBound", "step"]>]> {
  let summary = "Counts from a lower bound up to, but without, an upper bound";
  let description = [{
    The step must be positive. The block takes the counter, then the carried values. Those start
    as `initArgs`, are yielded by each turn, and end as the results.
  }];
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
      AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
  let regions = (region _SCFBlock:$region);
  let hasRegionVerifier = true;
}

def WhileOp : _SCFConstruct<"while", [SingleBlock], [_SCFLoop]> {
  let summary = "Repeats two regions for as long as the first says";
  let description = [{
    `before` takes `inits` at first, and later what `after` yields. Its `scf.condition` passes
    values to `after`, or out as the results.
  }];
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region _SCFBlock:$before, _SCFBlock:$after);
}

def ConditionOp : SCF_Op<"condition", [
    HasParent<"WhileOp">, DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>, Pure,
    Terminator]> {
  let summary = "Decides whether an `scf.while` goes on";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

class _SCFNest<string mnemonic, string terminator> : _SCFConstruct<mnemonic, [
    AttrSizedOperandSegments, AutomaticAllocationScope, _SCFLoop,
    SingleBlockImplicitTerminator<terminator>]> {
  let regions = (region _SCFBlock:$region);
}

def ParallelOp : _SCFNest<"parallel", "scf::ReduceOp"> {
  let summary = "A nest of loops whose turns may run in any order";
  let description = "Each result is an initial value, combined with one value from each turn.";
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound,
                       Variadic<Index>:$step, Variadic<AnyType>:$initVals);
}

def ReduceOp : SCF_Op<"reduce", [
    Terminator, HasParent<"ParallelOp">, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let summary = "Ends a turn of an `scf.parallel`";
  let description = "Each operand has a region, which combines two values into one.";
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<_SCFBlock>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = true;
}

def ReduceReturnOp : SCF_Op<"reduce.return", [HasParent<"ReduceOp">, Pure, Terminator]> {
  let summary = "Gives the combined value of a region of an `scf.reduce`";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = true;
}

def ForallOp : _SCFNest<"forall", "scf::InParallelOp"> {
  let summary = "A nest of loops whose turns fill parts of shared tensors";
  let description = "A static bound or step that is marked as dynamic stands for an operand.";
  let arguments = (ins
      Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
      Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
      DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
      Variadic<AnyRankedTensor>:$outputs, OptionalAttr<DeviceMappingArrayAttr>:$mapping);
}

def InParallelOp : SCF_Op<"forall.in_parallel",
    [Pure, Terminator, HasParent<"ForallOp">] # GraphRegionNoTerminator.traits> {
  let summary = "Ends a turn of an `scf.forall` with its updates to the shared tensors";
  let regions = (region _SCFBlock:$region);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

#endif
