// The ops of the `llvm` dialect.

#ifndef LLVMIR_OPS
#define LLVMIR_OPS

include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"
include "mlir/Dialect/LLVMIR/LLVMTypes.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class LLVM_Op<string mnemonic, list<Trait> traits = []> : Op<LLVM_Dialect, mnemonic, traits>;

def AliasAnalysisOpInterface : OpInterface<"AliasAnalysisOpInterface"> {
  let cppNamespace = "::mlir::LLVM";
  let description = "An op that accesses memory, and can say what that does not overlap.";
  let methods = [
    RustMethod<"The pointers through which it accesses memory.", "opsmith::List<opsmith::Value>",
               "accessed_operands">,
    RustMethod<"Its scopes and access groups.", "AliasInfo", "alias_info">,
    RustMethod<"Sets its scopes and access groups.", "()", "set_alias_info",
               (ins "&AliasInfo":$info)>,
  ];
}

defvar _llvmAccessAttrs = (ins
    OptionalAttr<LLVM_AccessGroupArrayAttr>:$access_groups,
    OptionalAttr<LLVM_AliasScopeArrayAttr>:$alias_scopes,
    OptionalAttr<LLVM_AliasScopeArrayAttr>:$noalias_scopes,
    OptionalAttr<LLVM_TBAATagArrayAttr>:$tbaa);
defvar _llvmSignatureAttrs =
    (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
defvar _llvmFastmath = DefaultValuedAttr<LLVM_FastmathFlagsAttr, "{}">;
defvar _llvmInteger = LLVM_ScalarOrVectorOf<AnySignlessInteger>;
defvar _llvmPointer = LLVM_ScalarOrVectorOf<LLVM_AnyPointer>;

// An optional attribute of one kind for each name.
class _LLVMOptional<Attr kind, list<string> names> {
  dag arguments = !dag(ins, !listsplat(OptionalAttr<kind>, !size(names)), names);
}

// Functions and calls.

def LLVM_LLVMFuncOp : LLVM_Op<"func", [
    AffineScope, AutomaticAllocationScope, IsolatedFromAbove, FunctionOpInterface,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "A named function";
  let description = "With an empty body it is defined elsewhere.";
  let arguments = !con(
      (ins StrAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
           TypeAttrOf<LLVMFunctionType>:$function_type,
           DefaultValuedAttr<LinkageAttr, "Linkage::External">:$linkage, UnitAttr:$dso_local,
           DefaultValuedAttr<CConvAttr, "CConv::C">:$CConv,
           DefaultValuedAttr<Visibility, "Visibility::Default">:$visibility_,
           OptionalAttr<UnnamedAddr>:$unnamed_addr, OptionalAttr<SymbolRefAttr>:$comdat,
           OptionalAttr<FlatSymbolRefAttr>:$personality, OptionalAttr<ArrayAttr>:$passthrough,
           OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects,
           OptionalAttr<LLVM_VScaleRangeAttr>:$vscale_range,
           OptionalAttr<FramePointerKindAttr>:$frame_pointer,
           OptionalAttr<LLVM_TargetFeaturesAttr>:$target_features,
           OptionalAttr<LLVM_VecTypeHintAttr>:$vec_type_hint,
           OptionalAttr<I32Attr>:$intel_reqd_sub_group_size,
           OptionalAttr<UWTableKindAttr>:$uwtable_kind),
      _llvmSignatureAttrs,
      _LLVMOptional<I64Attr, ["alignment", "function_entry_count"]>.arguments,
      _LLVMOptional<DenseI32ArrayAttr, ["reqd_work_group_size", "work_group_size_hint"]>.arguments,
      _LLVMOptional<BoolAttr,
          ["no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"]>.arguments,
      _LLVMOptional<StrAttr, [
          "denormal_fp_math", "denormal_fp_math_f32", "fp_contract", "garbageCollector",
          "instrument_function_entry", "instrument_function_exit", "prefer_vector_width",
          "reciprocal_estimates", "section", "target_cpu", "tune_cpu"]>.arguments,
      _LLVMOptional<UnitAttr, [
          "always_inline", "arm_in_za", "arm_inout_za", "arm_locally_streaming", "arm_new_za",
          "arm_out_za", "arm_preserves_za", "arm_streaming", "arm_streaming_compatible",
          "convergent", "inline_hint", "no_inline", "no_unwind", "optimize_none",
          "will_return"]>.arguments);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

def LLVM_ReturnOp : LLVM_Op<"return", [Pure, ReturnLike, Terminator]> {
  let summary = "Leaves a function with its result";
  let arguments = (ins Optional<LLVM_Type>:$arg);
  let assemblyFormat = "attr-dict ($arg^ `:` type($arg))?";
  let hasVerifier = true;
}

def LLVM_CallOp : LLVM_Op<"call", [
    AliasAnalysisOpInterface, AttrSizedOperandSegments, CallOpInterface,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls the function `callee`, or else the one that its first operand points to";
  let arguments = !con(
      (ins OptionalAttr<TypeAttrOf<LLVMFunctionType>>:$var_callee_type,
           OptionalAttr<FlatSymbolRefAttr>:$callee, Variadic<LLVM_Type>:$callee_operands,
           _llvmFastmath:$fastmathFlags, DefaultValuedAttr<CConvAttr, "CConv::C">:$CConv,
           DefaultValuedAttr<TailCallKindAttr, "TailCallKind::None">:$TailCallKind,
           OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects, UnitAttr:$convergent,
           UnitAttr:$no_unwind, UnitAttr:$will_return,
           VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands,
           DenseI32ArrayAttr:$op_bundle_sizes, OptionalAttr<ArrayAttr>:$op_bundle_tags,
           UnitAttr:$no_inline, UnitAttr:$always_inline, UnitAttr:$inline_hint),
      _llvmSignatureAttrs, _llvmAccessAttrs);
  let results = (outs Optional<LLVM_Type>:$result);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

// Branches.

class _LLVMJump<string mnemonic, list<Trait> traits = []>
    : LLVM_Op<mnemonic, traits # [DeclareOpInterfaceMethods<BranchOpInterface>, Pure, Terminator]>;

// The syntax of a successor and of what it is passed.
class _LLVMTarget<string block, string values = block # "Operands"> {
  string syntax = "$" # block # " (`(` $" # values # "^ `:` type($" # values # ") `)`)?";
}

def LLVM_BrOp : _LLVMJump<"br"> {
  let summary = "Jumps to a block";
  let arguments =
      (ins Variadic<LLVM_Type>:$destOperands, OptionalAttr<LoopAnnotationAttr>:$loop_annotation);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = _LLVMTarget<"dest">.syntax # " attr-dict";
}

def LLVM_CondBrOp : _LLVMJump<"cond_br", [AttrSizedOperandSegments]> {
  let summary = "Jumps to one of two blocks";
  let arguments = (ins I1:$condition, Variadic<LLVM_Type>:$trueDestOperands,
      Variadic<LLVM_Type>:$falseDestOperands, OptionalAttr<DenseI32ArrayAttr>:$branch_weights,
      OptionalAttr<LoopAnnotationAttr>:$loop_annotation);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
      # _LLVMTarget<"trueDest">.syntax # " `,` " # _LLVMTarget<"falseDest">.syntax # " attr-dict";
  let hasVerifier = true;
}

def LLVM_SwitchOp : _LLVMJump<"switch", [AttrSizedOperandSegments]> {
  let summary = "Jumps to the block of the case that equals an integer, or else to the default";
  let arguments = (ins AnySignlessInteger:$value, Variadic<AnyType>:$defaultOperands,
      VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
      OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments,
      OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$defaultDestination,
                              VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = "$value `:` type($value) `,` "
      # _LLVMTarget<"defaultDestination", "defaultOperands">.syntax
      # " custom<Cases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands,"
      # " type($caseOperands)) attr-dict";
  let hasVerifier = true;
}

def LLVM_UnreachableOp : LLVM_Op<"unreachable", [Terminator]> {
  let summary = "Ends a block that control never reaches the end of";
  let assemblyFormat = "attr-dict";
}

// Values.

def LLVM_ConstantOp : LLVM_Op<"mlir.constant", [ConstantLike, Pure]> {
  let summary = "An attribute as a value";
  let arguments = (ins AnyAttr:$value);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "`(` $value `)` attr-dict `:` type($res)";
  let hasFolder = true;
  let hasVerifier = true;
}

def LLVM_SelectOp : LLVM_Op<"select", [
    AllTypesMatch<["trueValue", "falseValue", "res"]>, Pure, SelectLikeOpInterface]> {
  let summary = "Chooses one of two values";
  let arguments = (ins LLVM_ScalarOrVectorOf<I1>:$condition, LLVM_Type:$trueValue,
                       LLVM_Type:$falseValue, _llvmFastmath:$fastmathFlags);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "operands attr-dict `:` type($condition) `,` type($res)";
}

def LLVM_ICmpOp : LLVM_Op<"icmp", [
    Pure, SameTypeOperands,
    TypesMatchWith<"result type has i1 element type and same shape as operands", "lhs", "res",
                   "::mlir::LLVM::getBoolsLike($_self)">]> {
  let summary = "Compares integers or pointers";
  defvar operand = AnyTypeOf<[_llvmInteger, _llvmPointer]>;
  let arguments = (ins ICmpPredicate:$predicate, operand:$lhs, operand:$rhs);
  let results = (outs LLVM_ScalarOrVectorOf<I1>:$res);
  let assemblyFormat = "custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)";
  let hasFolder = true;
}

class _LLVMIntegerOp<string mnemonic, string text, list<Trait> traits, dag flags = (ins),
                     string syntax = "$lhs `,` $rhs">
    : LLVM_Op<mnemonic, traits # [NoMemoryEffect, SameOperandsAndResultType]> {
  let summary = text;
  let arguments = !con((ins _llvmInteger:$lhs, _llvmInteger:$rhs), flags);
  let results = (outs _llvmInteger:$res);
  let assemblyFormat = syntax # " attr-dict `:` type($res)";
}

def LLVM_IntegerOverflowFlagsProp
    : NamedEnumPropWithAttrForm<IntegerOverflowFlags, "overflow", LLVM_IntegerOverflowFlagsAttr> {
  let defaultValue = "::mlir::LLVM::IntegerOverflowFlags::none";
}

class _LLVMWrappingOp<string mnemonic, string text, list<Trait> traits = []>
    : _LLVMIntegerOp<mnemonic, text, traits # [AlwaysSpeculatable],
                     (ins LLVM_IntegerOverflowFlagsProp:$overflowFlags),
                     "$lhs `,` $rhs ($overflowFlags^)?">;
class _LLVMExactOp<string mnemonic, string text, Trait speculation>
    : _LLVMIntegerOp<mnemonic, text, [speculation], (ins UnitAttr:$isExact),
                     "(`exact` $isExact^)? $lhs `,` $rhs">;
defvar _llvmMayTrap = DeclareOpInterfaceMethods<ConditionallySpeculatable>;

def LLVM_AddOp : _LLVMWrappingOp<"add", "Adds integers", [Commutative]>;
def LLVM_SubOp : _LLVMWrappingOp<"sub", "Subtracts integers">;
def LLVM_MulOp : _LLVMWrappingOp<"mul", "Multiplies integers", [Commutative]>;
def LLVM_UDivOp : _LLVMExactOp<"udiv", "Divides unsigned integers", _llvmMayTrap>;
def LLVM_SDivOp : _LLVMExactOp<"sdiv", "Divides signed integers", _llvmMayTrap>;
def LLVM_URemOp : _LLVMIntegerOp<"urem", "The remainder of unsigned division", [_llvmMayTrap]>;
def LLVM_SRemOp : _LLVMIntegerOp<"srem", "The remainder of signed division", [_llvmMayTrap]>;
def LLVM_AndOp : _LLVMIntegerOp<"and", "The bits set in both", [AlwaysSpeculatable]>;
def LLVM_XOrOp : _LLVMIntegerOp<"xor", "The bits that differ", [AlwaysSpeculatable]>;
def LLVM_LShrOp : _LLVMExactOp<"lshr", "Shifts right, filling with zeros", AlwaysSpeculatable>;
def LLVM_AShrOp : _LLVMExactOp<"ashr", "Shifts right, filling with the sign", AlwaysSpeculatable>;
let hasFolder = true in {
  def LLVM_ShlOp : _LLVMWrappingOp<"shl", "Shifts left">;
  def LLVM_OrOp : _LLVMIntegerOp<"or", "The bits set in either", [AlwaysSpeculatable],
      (ins UnitAttr:$isDisjoint), "(`disjoint` $isDisjoint^)? $lhs `,` $rhs">;
}

// Memory.

def LLVM_AllocaOp : LLVM_Op<"alloca"> {
  let summary = "Reserves memory on the stack until the function returns";
  let arguments = (ins AnySignlessInteger:$arraySize, OptionalAttr<I64Attr>:$alignment,
                       TypeAttr:$elem_type, UnitAttr:$inalloca);
  let results = (outs Res<LLVM_AnyPointer, "", [MemAlloc<AutomaticAllocationScopeResource>]>:$res);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

class _LLVMAccess<string mnemonic> : LLVM_Op<mnemonic, [
    AliasAnalysisOpInterface, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  dag commonArguments = !con(
      (ins LLVM_AnyPointer:$addr, OptionalAttr<I64Attr>:$alignment, UnitAttr:$volatile_,
           UnitAttr:$nontemporal, UnitAttr:$invariantGroup,
           DefaultValuedAttr<AtomicOrdering, "AtomicOrdering::not_atomic">:$ordering,
           OptionalAttr<StrAttr>:$syncscope),
      _llvmAccessAttrs);
  string addressSyntax = " $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? ";
  let hasVerifier = true;
}

def LLVM_LoadOp : _LLVMAccess<"load"> {
  let summary = "Reads from memory";
  let arguments = !con(commonArguments,
      (ins UnitAttr:$invariant, OptionalAttr<LLVM_DereferenceableAttr>:$dereferenceable));
  let results = (outs LLVM_LoadableType:$res);
  let assemblyFormat = "(`volatile` $volatile_^)?" # addressSyntax
      # "(`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? "
      # "(`dereferenceable` `` $dereferenceable^)? "
      # "attr-dict `:` qualified(type($addr)) `->` type($res)";
}

def LLVM_StoreOp : _LLVMAccess<"store"> {
  let summary = "Writes to memory";
  let arguments = !con((ins LLVM_LoadableType:$value), commonArguments);
  let assemblyFormat = "(`volatile` $volatile_^)? $value `,`" # addressSyntax
      # "(`invariant_group` $invariantGroup^)? "
      # "attr-dict `:` type($value) `,` qualified(type($addr))";
}

def GEPNoWrapFlagsProp : EnumProp<GEPNoWrapFlags> {
  let defaultValue = "::mlir::LLVM::GEPNoWrapFlags::none";
}

def LLVM_GEPOp : LLVM_Op<"getelementptr", [Pure]> {
  let summary = "The address of an element or a field";
  let description = [{
    The least `i32` in `rawConstantIndices` stands for the next of `dynamicIndices`.
  }];
  let arguments = (ins _llvmPointer:$base, Variadic<_llvmInteger>:$dynamicIndices,
      DenseI32ArrayAttr:$rawConstantIndices, TypeAttr:$elem_type, GEPNoWrapFlagsProp:$noWrapFlags);
  let results = (outs _llvmPointer:$res);
  let assemblyFormat = "($noWrapFlags^)? $base "
      # "`[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]` "
      # "attr-dict `:` functional-type(operands, results) `,` $elem_type";
  let hasFolder = true;
  let hasVerifier = true;
}

def LLVM_AddrSpaceCastOp : LLVM_Op<"addrspacecast", [Pure]> {
  let summary = "The same address in another address space";
  let arguments = (ins _llvmPointer:$arg);
  let results = (outs _llvmPointer:$res);
  let assemblyFormat = "$arg attr-dict `:` type($arg) `to` type($res)";
  let hasFolder = true;
}

// The intrinsics that inlining makes.

def LLVM_NoAliasScopeDeclOp : LLVM_Op<"intr.experimental.noalias.scope.decl"> {
  let summary = "Marks where an alias scope starts";
  let arguments = (ins LLVM_AliasScopeAttr:$scope);
  let assemblyFormat = "$scope attr-dict";
}

def LLVM_StackSaveOp : LLVM_Op<"intr.stacksave"> {
  let summary = "The present top of the stack";
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "attr-dict `:` qualified(type($res))";
}

class _LLVMStackIntrinsic<string mnemonic, string text> : LLVM_Op<"intr." # mnemonic> {
  let summary = text;
  let arguments = (ins LLVM_AnyPointer:$ptr);
  let assemblyFormat = "$ptr attr-dict `:` qualified(type($ptr))";
}

def LLVM_StackRestoreOp : _LLVMStackIntrinsic<"stackrestore", "Cuts the stack back to a saved top">;
def LLVM_LifetimeStartOp : _LLVMStackIntrinsic<"lifetime.start", "Brings stack memory into use">;
def LLVM_LifetimeEndOp : _LLVMStackIntrinsic<"lifetime.end", "Takes stack memory out of use">;

#endif
