// The attributes of the `llvm` dialect.

#ifndef LLVMIR_ATTRDEFS
#define LLVMIR_ATTRDEFS

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/Dialect/LLVMIR/LLVMEnums.td"

class _LLVMEnumAttr<EnumInfo info, string name> : EnumAttr<LLVM_Dialect, info, name> {
  let assemblyFormat = "`<` $value `>`";
}

def CConvAttr : _LLVMEnumAttr<CConv, "cconv">;
def FramePointerKindAttr : _LLVMEnumAttr<FramePointerKind, "framePointerKind">;
def LinkageAttr : _LLVMEnumAttr<Linkage, "linkage">;
def TailCallKindAttr : _LLVMEnumAttr<TailCallKind, "tailcallkind">;
def UWTableKindAttr : _LLVMEnumAttr<UWTableKind, "uwtableKind">;
def LLVM_FastmathFlagsAttr : _LLVMEnumAttr<FastmathFlags, "fastmath">;
def LLVM_IntegerOverflowFlagsAttr : _LLVMEnumAttr<IntegerOverflowFlags, "overflow">;

class LLVM_Attr<string name, string attrMnemonic> : AttrDef<LLVM_Dialect, name> {
  let mnemonic = attrMnemonic;
  let assemblyFormat = "`<` struct(params) `>`";
}

let genMnemonicAlias = true in {
  def LLVM_AliasScopeDomainAttr : LLVM_Attr<"AliasScopeDomain", "alias_scope_domain"> {
    let summary = "A family of alias scopes, which are compared only with each other";
    let parameters =
        (ins "::mlir::Attribute":$id, OptionalParameter<"::mlir::StringAttr">:$description);
  }

  def LLVM_AliasScopeAttr : LLVM_Attr<"AliasScope", "alias_scope"> {
    let summary = "LLVM dialect alias scope";
    let description = [{
      Two accesses do not overlap if, in some domain, each of the `alias_scopes` of one is among
      the `noalias_scopes` of the other.
    }];
    let parameters = (ins "::mlir::Attribute":$id, "AliasScopeDomainAttr":$domain,
                          OptionalParameter<"::mlir::StringAttr">:$description);
    let genVerifyDecl = true;
  }

  def LLVM_AccessGroupAttr : LLVM_Attr<"AccessGroup", "access_group"> {
    let summary = "A name for a set of memory accesses";
    let parameters = (ins "::mlir::DistinctAttr":$id);
  }
}

def LLVM_DereferenceableAttr : LLVM_Attr<"Dereferenceable", "dereferenceable"> {
  let summary = "LLVM dereferenceable attribute";
  let parameters = (ins "uint64_t":$bytes, DefaultValuedParameter<"bool", "false">:$mayBeNull);
}

def LLVM_MemoryEffectsAttr : LLVM_Attr<"MemoryEffects", "memory_effects"> {
  let summary = "What a function may do to each kind of memory";
  let parameters = (ins "ModRefInfo":$other, "ModRefInfo":$argMem, "ModRefInfo":$inaccessibleMem,
      "ModRefInfo":$errnoMem, "ModRefInfo":$targetMem0, "ModRefInfo":$targetMem1);
}

def LLVM_VScaleRangeAttr : LLVM_Attr<"VScaleRange", "vscale_range"> {
  let summary = "The bounds of the factor of scalable vectors";
  let parameters = (ins "::mlir::IntegerAttr":$minRange, "::mlir::IntegerAttr":$maxRange);
}

def LLVM_TargetFeaturesAttr : LLVM_Attr<"TargetFeatures", "target_features"> {
  let summary = "LLVM target features attribute";
  let parameters = (ins OptionalArrayRefParameter<"::mlir::StringAttr">:$features);
  let assemblyFormat = "`<` `[` (`]`) : ($features^ `]`)? `>`";
  let genVerifyDecl = true;
}

// The dialect's hooks check the values, so any kind is declared.
class _LLVMNamedAttr<string name, string userName, string text>
    : NamedAttrDef<LLVM_Dialect, name, userName> {
  let summary = text;
  let alwaysScoped = true;
}

def LLVM_DataLayoutAttr : _LLVMNamedAttr<"DataLayout", "data_layout",
    "How a module's target lays out data, as a string in LLVM's syntax">;
def LLVM_NoAliasAttr : _LLVMNamedAttr<"NoAlias", "noalias",
    "Marks an argument that is the function's only way to the memory that it points to">;
def LLVM_ByValAttr : _LLVMNamedAttr<"ByVal", "byval",
    "The type of which each call makes a copy, for an argument that points to that copy">;
def LLVM_InAllocaAttr : _LLVMNamedAttr<"InAlloca", "inalloca",
    "The type of the block on the caller's stack that an argument points to">;

def LLVM_AliasScopeArrayAttr
    : TypedArrayAttrBase<LLVM_AliasScopeAttr, "LLVM dialect alias scope array">;
def LLVM_AccessGroupArrayAttr
    : TypedArrayAttrBase<LLVM_AccessGroupAttr, "LLVM dialect access group metadata array">;

// One of MLIR's attributes that this dialect lacks, and so holds as text.
class _LLVMOpaqueAttr<string mnemonic>
    : Attr<_LLVMPred<"is_" # mnemonic>, "#llvm." # mnemonic # " attribute"> {
  let storageType = "::mlir::Attribute";
  let returnType = "::mlir::Attribute";
  let convertFromStorage = "$_self";
}

def LoopAnnotationAttr : _LLVMOpaqueAttr<"loop_annotation">;
def LLVM_VecTypeHintAttr : _LLVMOpaqueAttr<"vec_type_hint">;
def LLVM_TBAATagArrayAttr
    : TypedArrayAttrBase<_LLVMOpaqueAttr<"tbaa_tag">, "LLVM dialect TBAA tag metadata array">;

#endif
