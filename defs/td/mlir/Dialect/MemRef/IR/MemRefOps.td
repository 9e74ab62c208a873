// The ops of the `memref` dialect that allocate, read and write.

#ifndef MEMREF_OPS
#define MEMREF_OPS

include "mlir/Dialect/MemRef/IR/MemRefBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class MemRef_Op<string mnemonic, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits>;

defvar _MemRefNamed = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;
defvar _memRefAlignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);

class AllocLikeOp<string mnemonic, Resource resource, list<Trait> traits = []>
    : MemRef_Op<mnemonic, traits # [AttrSizedOperandSegments, _MemRefNamed]> {
  let description = "It takes a size for each `?` in the shape, and each symbol of the layout.";
  let arguments =
      !con((ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands), _memRefAlignment);
  let results = (outs Res<AnyMemRef, "", [MemAlloc<resource>]>:$memref);
  let assemblyFormat =
      "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  let hasVerifier = true;
  let hasCanonicalizer = true;
}

def MemRef_AllocOp : AllocLikeOp<"alloc", DefaultResource> {
  let summary = "Makes a buffer on the heap";
}

def MemRef_AllocaOp : AllocLikeOp<"alloca", AutomaticAllocationScopeResource> {
  let summary = "Makes a buffer that lasts as long as the nearest allocation scope";
}

class _MemRefAccess<string mnemonic, string element, string rule, dag leading>
    : MemRef_Op<mnemonic, [TypesMatchWith<rule, "memref", element,
          "::llvm::cast<::mlir::MemRefType>($_self).getElementType()">]> {
  let arguments = !con(leading,
      (ins Variadic<Index>:$indices, DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal),
      _memRefAlignment);
  let hasVerifier = true;
}

let hasFolder = true in {
  def LoadOp : _MemRefAccess<"load", "result", "result type matches element type of 'memref'",
                             (ins Arg<AnyMemRef, "", [MemRead]>:$memref)> {
    let summary = "Reads one element";
    let results = (outs AnyType:$result);
    let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  }

  def MemRef_StoreOp
      : _MemRefAccess<"store", "value", "type of 'value' matches element type of 'memref'",
                      (ins AnyType:$value, Arg<AnyMemRef, "", [MemWrite]>:$memref)> {
    let summary = "Writes one element";
    let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  }

  def MemRef_DeallocOp : MemRef_Op<"dealloc"> {
    let summary = "Frees a buffer on the heap";
    let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemFree]>:$memref);
    let assemblyFormat = "$memref attr-dict `:` type($memref)";
  }

  def CopyOp : MemRef_Op<"copy", [SameOperandsElementType, SameOperandsShape]> {
    let summary = "Copies each element to a buffer of the same shape";
    let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemRead]>:$source,
                         Arg<AnyRankedOrUnrankedMemRef, "", [MemWrite]>:$target);
    let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
    let hasCanonicalizer = true;
  }

  def MemRef_DimOp : MemRef_Op<"dim", [_MemRefNamed, ConditionallySpeculatable, NoMemoryEffect]> {
    let summary = "The size of one dimension";
    let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
    let results = (outs Index:$result);
    let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  }
}

def MemRef_CastOp : MemRef_Op<"cast", [
    DeclareOpInterfaceMethods<CastOpInterface>, _MemRefNamed, Pure]> {
  let summary = "The same buffer, under a type that tells more or less of its shape and layout";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasFolder = true;
}

#endif
