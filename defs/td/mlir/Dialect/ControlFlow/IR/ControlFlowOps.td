// The `cf` dialect.

#ifndef MLIR_DIALECTS_CONTROLFLOW_IR_CONTROLFLOWOPS_TD
#define MLIR_DIALECTS_CONTROLFLOW_IR_CONTROLFLOWOPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let summary = "Jumps between blocks";
  let cppNamespace = "::mlir::cf";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

class CF_Op<string mnemonic, list<Trait> traits = []> : Op<ControlFlow_Dialect, mnemonic, traits> {
  let hasCanonicalizer = true;
}

class _CFJump<string mnemonic, list<Trait> traits = []>
    : CF_Op<mnemonic, traits # [DeclareOpInterfaceMethods<BranchOpInterface>, Pure, Terminator]>;

// The syntax of a successor and of what it is passed.
class _CFTarget<string name> {
  string syntax = !subst("#", name, "$# (`(` $#Operands^ `:` type($#Operands) `)`)?");
}

def AssertOp : CF_Op<"assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "Stops the program with a message unless a condition holds";
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

def BranchOp : _CFJump<"br"> {
  let summary = "Jumps to a block";
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = _CFTarget<"dest">.syntax # " attr-dict";
}

def CondBranchOp : _CFJump<"cond_br", [AttrSizedOperandSegments]> {
  let summary = "Jumps to one of two blocks";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands,
      Variadic<AnyType>:$falseDestOperands, OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
      # _CFTarget<"trueDest">.syntax # " `,` " # _CFTarget<"falseDest">.syntax # " attr-dict";
  let hasVerifier = true;
}

def SwitchOp : _CFJump<"switch", [AttrSizedOperandSegments]> {
  let summary = "Jumps to the block of the case that equals an integer, or else to the default";
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
      VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
      OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination,
                              VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = [{
    $flag `:` type($flag) `,` `[` `\n` custom<SwitchOpCases>(
      ref(type($flag)), $defaultDestination, $defaultOperands, type($defaultOperands),
      $case_values, $caseDestinations, $caseOperands, type($caseOperands)) `]` attr-dict
  }];
  let hasVerifier = true;
}

#endif
