// Sizes and alignments of types, and facts about the target.

#ifndef MLIR_DATALAYOUTINTERFACES
#define MLIR_DATALAYOUTINTERFACES

include "mlir/IR/OpBase.td"

defvar _layoutEntry = "::mlir::DataLayoutEntryInterface";
defvar _layoutEntries = "::mlir::DataLayoutEntryListRef";
defvar _layoutInScope = (ins "const ::mlir::DataLayout &":$dataLayout, _layoutEntries:$params);
defvar _verifyLayoutEntry = _Defaulted<"Checks that it is well formed.", "::llvm::LogicalResult",
                                       "verifyEntry", (ins "::mlir::Location":$loc)>;
defvar _verifyLayoutSpec = _Defaulted<"Checks all of its entries.", "::llvm::LogicalResult",
                                      "verifySpec", (ins "::mlir::Location":$loc)>;
defvar _layoutEntryNamed = _Defaulted<"The entry with this key, if any.", _layoutEntry,
                                      "getSpecForIdentifier",
                                      (ins "::mlir::StringAttr":$identifier)>;

class _LayoutKey<string topic, string stem>
    : InterfaceMethod<"The key for " # topic # ".", "::mlir::StringAttr",
                      "get" # stem # "Identifier", (ins "::mlir::MLIRContext *":$context)>;
class _LayoutOfType<string topic, string type, string method>
    : _DefaultedStatic<"The " # topic # " of `type`.", type, method,
                       !con((ins "::mlir::Type":$type), _layoutInScope)>;
class _LayoutSetting<string topic, string type, string method>
    : _DefaultedStatic<"Reads " # topic # " from `entry`.", type, method,
                       (ins _layoutEntry:$entry)>;

let cppNamespace = "::mlir" in {

def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface"> {
  let description = "An attribute that maps keys to facts about a layout or target.";
  let methods = [
    InterfaceMethod<"The value under `key`.", "::mlir::FailureOr<::mlir::Attribute>", "query",
                    (ins "::mlir::DataLayoutEntryKey":$key)>,
  ];
}

def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface"> {
  let description = "One such fact.";
  let methods = [
    InterfaceMethod<"The type or name that it is about.", "::mlir::DataLayoutEntryKey", "getKey">,
    InterfaceMethod<"What it says.", "::mlir::Attribute", "getValue">,
    _verifyLayoutEntry,
  ];
}

def DataLayoutSpecInterface : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]> {
  let description = "A data layout, as a list of entries.";
  let methods = [
    InterfaceMethod<"Merges it with the layouts of enclosing scopes.",
                    "::mlir::DataLayoutSpecInterface", "combineWith",
                    (ins "::llvm::ArrayRef<::mlir::DataLayoutSpecInterface>":$specs)>,
    InterfaceMethod<"All of its entries.", _layoutEntries, "getEntries">,
    _LayoutKey<"byte order", "Endianness">,
    _LayoutKey<"the default memory space", "DefaultMemorySpace">,
    _LayoutKey<"the stack's memory space", "AllocaMemorySpace">,
    _LayoutKey<"the memory space of code", "ProgramMemorySpace">,
    _LayoutKey<"the memory space of globals", "GlobalMemorySpace">,
    _LayoutKey<"name mangling", "ManglingMode">,
    _LayoutKey<"the stack's alignment", "StackAlignment">,
    _LayoutKey<"the alignment of function pointers", "FunctionPointerAlignment">,
    _LayoutKey<"the native integer widths", "LegalIntWidths">,
    _Defaulted<"The entries about one class of type.", "::mlir::DataLayoutEntryList",
               "getSpecForType", (ins "::mlir::TypeID":$type)>,
    _layoutEntryNamed,
    _verifyLayoutSpec,
  ];
}

def TargetDeviceSpecInterface : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]> {
  let description = "The facts about one device.";
  let methods = [
    InterfaceMethod<"All of its entries.", _layoutEntries, "getEntries">,
    _layoutEntryNamed,
    _verifyLayoutEntry,
  ];
}

def TargetSystemSpecInterface : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]> {
  let description = "The devices of a system, by name.";
  let methods = [
    InterfaceMethod<"One entry for each device.", "::llvm::ArrayRef<DataLayoutEntryInterface>",
                    "getEntries">,
    InterfaceMethod<"The device of this name, if any.",
                    "std::optional<::mlir::TargetDeviceSpecInterface>", "getDeviceSpecForDeviceID",
                    (ins "StringAttr":$deviceID)>,
    _verifyLayoutSpec,
  ];
}

def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface"> {
  let description = "An op that sets the data layout for what it holds.";
  let dependentTraits = [IsolatedFromAbove];
  let verify = _native;
  let methods = [
    InterfaceMethod<"Its layout, if any.", "::mlir::DataLayoutSpecInterface", "getDataLayoutSpec">,
    InterfaceMethod<"Its target, if any.", "::mlir::TargetSystemSpecInterface",
                    "getTargetSystemSpec">,
    _LayoutOfType<"size in bytes", "::llvm::TypeSize", "getTypeSize">,
    _LayoutOfType<"size in bits", "::llvm::TypeSize", "getTypeSizeInBits">,
    _LayoutOfType<"least alignment", "uint64_t", "getTypeABIAlignment">,
    _LayoutOfType<"best alignment", "uint64_t", "getTypePreferredAlignment">,
    _LayoutOfType<"index width", "std::optional<uint64_t>", "getIndexBitwidth">,
    _LayoutSetting<"the byte order", "::mlir::Attribute", "getEndianness">,
    _LayoutSetting<"the default memory space", "::mlir::Attribute", "getDefaultMemorySpace">,
    _LayoutSetting<"the stack's memory space", "::mlir::Attribute", "getAllocaMemorySpace">,
    _LayoutSetting<"the name mangling", "::mlir::Attribute", "getManglingMode">,
    _LayoutSetting<"the memory space of code", "::mlir::Attribute", "getProgramMemorySpace">,
    _LayoutSetting<"the memory space of globals", "::mlir::Attribute", "getGlobalMemorySpace">,
    _LayoutSetting<"the stack's alignment", "uint64_t", "getStackAlignment">,
    _LayoutSetting<"the alignment of function pointers", "Attribute",
                   "getFunctionPointerAlignment">,
    _LayoutSetting<"the native integer widths", "Attribute", "getLegalIntWidths">,
    _LayoutSetting<"a fact about a device", "std::optional<Attribute>", "getDevicePropertyValue">,
  ];
}

def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface"> {
  let description = "A type that works out its own size and alignment.";
  let methods = [
    _Defaulted<"Its size in bytes.", "::llvm::TypeSize", "getTypeSize", _layoutInScope>,
    InterfaceMethod<"Its size in bits.", "::llvm::TypeSize", "getTypeSizeInBits", _layoutInScope>,
    InterfaceMethod<"Its least alignment.", "uint64_t", "getABIAlignment", _layoutInScope>,
    _Defaulted<"Its best alignment.", "uint64_t", "getPreferredAlignment", _layoutInScope>,
    _Defaulted<"The width of an index into it, if it is a pointer.", "std::optional<uint64_t>",
               "getIndexBitwidth", _layoutInScope>,
    _Defaulted<"Whether a nested scope may change its entries in this way.", "bool",
               "areCompatible",
               (ins _layoutEntries:$oldLayout, _layoutEntries:$newLayout,
                    "::mlir::DataLayoutSpecInterface":$newSpec,
                    "const ::mlir::DataLayoutIdentifiedEntryMap &":$identified)>,
    _Succeeding<"Checks entries about it.", "::llvm::LogicalResult", "verifyEntries",
               (ins _layoutEntries:$entries, "::mlir::Location":$loc)>,
  ];
}

}

#endif
