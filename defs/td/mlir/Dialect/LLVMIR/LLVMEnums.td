// The enums of the `llvm` dialect.

#ifndef LLVMIR_ENUMS
#define LLVMIR_ENUMS

include "mlir/IR/EnumAttr.td"

defvar _llvmFastmathBits = [
    I32BitEnumCaseBit<"nnan", 0>, I32BitEnumCaseBit<"ninf", 1>, I32BitEnumCaseBit<"nsz", 2>,
    I32BitEnumCaseBit<"arcp", 3>, I32BitEnumCaseBit<"contract", 4>, I32BitEnumCaseBit<"afn", 5>,
    I32BitEnumCaseBit<"reassoc", 6>];
defvar _llvmInboundsBits =
    [I32BitEnumCaseBit<"inboundsFlag", 0, "inbounds_flag">, I32BitEnumCaseBit<"nusw", 1>];

class _LLVMFlags<string name, string summary, list<BitEnumCaseBase> cases, string between>
    : I32BitEnum<name, summary,
                 !listconcat([!cast<BitEnumCaseBase>(I32BitEnumCaseNone<"none">)], cases)> {
  let separator = between;
  let printBitEnumPrimaryGroups = true;
}

let cppNamespace = "::mlir::LLVM" in {
  def FastmathFlags : _LLVMFlags<"FastmathFlags", "LLVM fastmath flags",
      _llvmFastmathBits # [BitEnumCaseGroup<"fast", _llvmFastmathBits>], ", ">;

  def IntegerOverflowFlags : _LLVMFlags<"IntegerOverflowFlags", "LLVM integer overflow flags",
      [I32BitEnumCaseBit<"nsw", 0>, I32BitEnumCaseBit<"nuw", 1>], ", ">;

  def GEPNoWrapFlags : _LLVMFlags<"GEPNoWrapFlags", "::mlir::LLVM::GEPNoWrapFlags",
      _llvmInboundsBits
          # [I32BitEnumCaseBit<"nuw", 2>, BitEnumCaseGroup<"inbounds", _llvmInboundsBits>], "|">;

  def AtomicOrdering : I64EnumAttr<"AtomicOrdering", "Atomic ordering for LLVM's memory model", [
      I64EnumAttrCase<"not_atomic", 0>, I64EnumAttrCase<"unordered", 1>,
      I64EnumAttrCase<"monotonic", 2>, I64EnumAttrCase<"acquire", 4>, I64EnumAttrCase<"release", 5>,
      I64EnumAttrCase<"acq_rel", 6>, I64EnumAttrCase<"seq_cst", 7>]>;

  def ICmpPredicate : I64EnumAttr<"ICmpPredicate", "llvm.icmp comparison predicate", [
      I64EnumAttrCase<"eq", 0>, I64EnumAttrCase<"ne", 1>, I64EnumAttrCase<"slt", 2>,
      I64EnumAttrCase<"sle", 3>, I64EnumAttrCase<"sgt", 4>, I64EnumAttrCase<"sge", 5>,
      I64EnumAttrCase<"ult", 6>, I64EnumAttrCase<"ule", 7>, I64EnumAttrCase<"ugt", 8>,
      I64EnumAttrCase<"uge", 9>]>;

  def UnnamedAddr : I64EnumAttr<"UnnamedAddr", "LLVM GlobalValue UnnamedAddr", [
      I64EnumAttrCase<"None", 0, "">, I64EnumAttrCase<"Local", 1, "local_unnamed_addr">,
      I64EnumAttrCase<"Global", 2, "unnamed_addr">]>;

  def Visibility : I64EnumAttr<"Visibility", "LLVM GlobalValue Visibility", [
      I64EnumAttrCase<"Default", 0, "">, I64EnumAttrCase<"Hidden", 1, "hidden">,
      I64EnumAttrCase<"Protected", 2, "protected">]>;

  def Linkage : I64Enum<"Linkage", "LLVM linkage types", [
      I64EnumCase<"External", 0, "external">,
      I64EnumCase<"AvailableExternally", 1, "available_externally">,
      I64EnumCase<"Linkonce", 2, "linkonce">, I64EnumCase<"LinkonceODR", 3, "linkonce_odr">,
      I64EnumCase<"Weak", 4, "weak">, I64EnumCase<"WeakODR", 5, "weak_odr">,
      I64EnumCase<"Appending", 6, "appending">, I64EnumCase<"Internal", 7, "internal">,
      I64EnumCase<"Private", 8, "private">, I64EnumCase<"ExternWeak", 9, "extern_weak">,
      I64EnumCase<"Common", 10, "common">]>;

  def TailCallKind : I64Enum<"TailCallKind", "Tail Call Kind", [
      I64EnumCase<"None", 0, "none">, I64EnumCase<"Tail", 1, "tail">,
      I64EnumCase<"MustTail", 2, "musttail">, I64EnumCase<"NoTail", 3, "notail">]>;

  def FramePointerKind : I64Enum<"FramePointerKind", "LLVM FramePointerKind", [
      I64EnumCase<"None", 0, "none">, I64EnumCase<"NonLeaf", 1, "non-leaf">,
      I64EnumCase<"All", 2, "all">, I64EnumCase<"Reserved", 3, "reserved">,
      I64EnumCase<"NonLeafNoReserve", 4, "non-leaf-no-reserve">]>;

  def UWTableKind : I64Enum<"UWTableKind", "LLVM Unwind Behavior", [
      I64EnumCase<"None", 0, "none">, I64EnumCase<"Sync", 1, "sync">,
      I64EnumCase<"Async", 2, "async">]>;

  def ModRefInfo : I64Enum<"ModRefInfo", "LLVM ModRefInfo", [
      I64EnumCase<"NoModRef", 0, "none">, I64EnumCase<"Ref", 1, "read">,
      I64EnumCase<"Mod", 2, "write">, I64EnumCase<"ModRef", 3, "readwrite">]>;

  def CConv : I64Enum<"CConv", "Calling Conventions", [
      I64EnumCase<"C", 0, "ccc">, I64EnumCase<"Fast", 8, "fastcc">,
      I64EnumCase<"Cold", 9, "coldcc">, I64EnumCase<"GHC", 10, "cc_10">,
      I64EnumCase<"HiPE", 11, "cc_11">, I64EnumCase<"AnyReg", 13, "anyregcc">,
      I64EnumCase<"PreserveMost", 14, "preserve_mostcc">,
      I64EnumCase<"PreserveAll", 15, "preserve_allcc">, I64EnumCase<"Swift", 16, "swiftcc">,
      I64EnumCase<"CXX_FAST_TLS", 17, "cxx_fast_tlscc">, I64EnumCase<"Tail", 18, "tailcc">,
      I64EnumCase<"CFGuard_Check", 19, "cfguard_checkcc">,
      I64EnumCase<"SwiftTail", 20, "swifttailcc">, I64EnumCase<"X86_StdCall", 64, "x86_stdcallcc">,
      I64EnumCase<"X86_FastCall", 65, "x86_fastcallcc">, I64EnumCase<"ARM_APCS", 66, "arm_apcscc">,
      I64EnumCase<"ARM_AAPCS", 67, "arm_aapcscc">,
      I64EnumCase<"ARM_AAPCS_VFP", 68, "arm_aapcs_vfpcc">,
      I64EnumCase<"MSP430_INTR", 69, "msp430_intrcc">,
      I64EnumCase<"X86_ThisCall", 70, "x86_thiscallcc">,
      I64EnumCase<"PTX_Kernel", 71, "ptx_kernelcc">, I64EnumCase<"PTX_Device", 72, "ptx_devicecc">,
      I64EnumCase<"SPIR_FUNC", 75, "spir_funccc">, I64EnumCase<"SPIR_KERNEL", 76, "spir_kernelcc">,
      I64EnumCase<"Intel_OCL_BI", 77, "intel_ocl_bicc">,
      I64EnumCase<"X86_64_SysV", 78, "x86_64_sysvcc">, I64EnumCase<"Win64", 79, "win64cc">,
      I64EnumCase<"X86_VectorCall", 80, "x86_vectorcallcc">,
      I64EnumCase<"DUMMY_HHVM", 81, "hhvmcc">, I64EnumCase<"DUMMY_HHVM_C", 82, "hhvm_ccc">,
      I64EnumCase<"X86_INTR", 83, "x86_intrcc">, I64EnumCase<"AVR_INTR", 84, "avr_intrcc">,
      I64EnumCase<"AVR_BUILTIN", 86, "avr_builtincc">, I64EnumCase<"AMDGPU_VS", 87, "amdgpu_vscc">,
      I64EnumCase<"AMDGPU_GS", 88, "amdgpu_gscc">, I64EnumCase<"AMDGPU_CS", 90, "amdgpu_cscc">,
      I64EnumCase<"AMDGPU_KERNEL", 91, "amdgpu_kernelcc">,
      I64EnumCase<"X86_RegCall", 92, "x86_regcallcc">, I64EnumCase<"AMDGPU_HS", 93, "amdgpu_hscc">,
      I64EnumCase<"MSP430_BUILTIN", 94, "msp430_builtincc">,
      I64EnumCase<"AMDGPU_LS", 95, "amdgpu_lscc">, I64EnumCase<"AMDGPU_ES", 96, "amdgpu_escc">,
      I64EnumCase<"AArch64_VectorCall", 97, "aarch64_vectorcallcc">,
      I64EnumCase<"AArch64_SVE_VectorCall", 98, "aarch64_sve_vectorcallcc">,
      I64EnumCase<"WASM_EmscriptenInvoke", 99, "wasm_emscripten_invokecc">,
      I64EnumCase<"AMDGPU_Gfx", 100, "amdgpu_gfxcc">,
      I64EnumCase<"M68k_INTR", 101, "m68k_intrcc">]>;
}

#endif
