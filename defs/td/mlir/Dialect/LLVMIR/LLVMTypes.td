// The types of the `llvm` dialect, and constraints on types.

#ifndef LLVMTYPES_TD
#define LLVMTYPES_TD

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

class LLVMType<string typeName, string typeMnemonic, list<Trait> traits = []>
    : TypeDef<LLVM_Dialect, typeName, traits> {
  let mnemonic = typeMnemonic;
}

class _LLVMPlainType<string typeName, string typeMnemonic, string text>
    : LLVMType<"LLVM" # typeName, typeMnemonic> {
  let summary = text;
}

def LLVMVoidType : _LLVMPlainType<"Void", "void", "What a function without a result returns">;
def LLVMTokenType : _LLVMPlainType<"Token", "token", "A value whose origin may not be hidden">;
def LLVMLabelType : _LLVMPlainType<"Label", "label", "The type of a block">;
def LLVMMetadataType : _LLVMPlainType<"Metadata", "metadata", "Metadata as an argument">;
def LLVMPPCFP128Type : _LLVMPlainType<"PPCFP128", "ppc_fp128", "PowerPC's pair of doubles">;
def LLVMX86AMXType : _LLVMPlainType<"X86AMX", "x86_amx", "A tile register of x86">;

def LLVMPointerType : LLVMType<"LLVMPointer", "ptr", [VectorElementTypeInterface]> {
  let summary = "LLVM pointer type";
  let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace);
  let assemblyFormat = "(`<` $addressSpace^ `>`)?";
}

let hasCustomAssemblyFormat = true, genVerifyDecl = true in {
  def LLVMArrayType : LLVMType<"LLVMArray", "array"> {
    let summary = "LLVM array type";
    let parameters = (ins "::mlir::Type":$elementType, "uint64_t":$numElements);
  }

  def LLVMFunctionType : LLVMType<"LLVMFunction", "func"> {
    let summary = "LLVM function type";
    let parameters = (ins "::mlir::Type":$returnType,
                          OptionalArrayRefParameter<"::mlir::Type">:$inputs, "bool":$varArg);
  }

  def LLVMStructType : LLVMType<"LLVMStruct", "struct"> {
    let summary = "LLVM structure type";
    let description = "One with a name may be opaque, which leaves its fields unknown.";
    let parameters = (ins OptionalParameter<"::mlir::StringAttr">:$name,
        OptionalArrayRefParameter<"::mlir::Type">:$body, "bool":$packed, "bool":$opaque);
  }
}

def LLVMTargetExtType : LLVMType<"LLVMTargetExt", "target"> {
  let summary = "A type that only one target knows";
  let parameters = (ins StringRefParameter<>:$extTypeName,
      OptionalArrayRefParameter<"::mlir::Type">:$typeParams,
      OptionalArrayRefParameter<"unsigned">:$intParams);
  let hasCustomAssemblyFormat = true;
}

def LLVM_Type : Type<_LLVMPred<"is_compatible_outer">, "LLVM dialect-compatible type">;
def LLVM_LoadableType : Type<_LLVMPred<"is_loadable">, "LLVM type with size">;
def LLVM_AnyPointer : Type<LLVMPointerType.predicate, "LLVM pointer type">;

class LLVM_VectorOf<Type element>
    : Type<VectorOfRankAndType<[1], [element]>.predicate,
           "LLVM dialect-compatible vector of " # element.summary>;
class LLVM_ScalarOrVectorOf<Type element> : AnyTypeOf<[element, LLVM_VectorOf<element>]>;

#endif
