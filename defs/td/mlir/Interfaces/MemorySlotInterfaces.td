// Turning memory slots into values, and splitting them into smaller slots.

#ifndef MLIR_INTERFACES_MEMORYSLOTINTERFACES
#define MLIR_INTERFACES_MEMORYSLOTINTERFACES

include "mlir/IR/OpBase.td"

defvar _slot = "const ::mlir::MemorySlot &";
defvar _slotList = "::mlir::SmallVectorImpl<::mlir::MemorySlot> &";
defvar _slotAggregate = "const ::mlir::DestructurableMemorySlot &";
defvar _slotBuilder = "::mlir::OpBuilder &";
defvar _slotLayout = "const ::mlir::DataLayout &";
defvar _slotUses = "const ::llvm::SmallPtrSetImpl<::mlir::OpOperand *> &";
defvar _slotNewUses = "::llvm::SmallVectorImpl<::mlir::OpOperand *> &";

let cppNamespace = "::mlir" in {

def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface"> {
  let description = "An op that makes slots which could become values.";
  let methods = [
    InterfaceMethod<"Those slots.", "::llvm::SmallVector<::mlir::MemorySlot>",
                    "getPromotableSlots">,
    InterfaceMethod<"Builds what a slot holds before any store.", "::mlir::Value",
                    "getDefaultValue",
                    (ins _slot:$slot, _slotBuilder:$builder)>,
    InterfaceMethod<"Hears of a block argument made for a slot.", "void", "handleBlockArgument",
                    (ins _slot:$slot, "::mlir::BlockArgument":$argument, _slotBuilder:$builder)>,
    InterfaceMethod<"Drops a slot that became a value. Gives the op that keeps the rest.",
                    "::std::optional<::mlir::PromotableAllocationOpInterface>",
                    "handlePromotionComplete",
                    (ins _slot:$slot, "::mlir::Value":$defaultValue, _slotBuilder:$builder)>,
  ];
}

def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface"> {
  let description = "An op that reads or writes such a slot.";
  let methods = [
    InterfaceMethod<"Whether it reads the slot.", "bool", "loadsFrom", (ins _slot:$slot)>,
    InterfaceMethod<"Whether it writes the slot.", "bool", "storesTo", (ins _slot:$slot)>,
    InterfaceMethod<"What the slot holds afterwards.", "::mlir::Value", "getStored",
                    (ins _slot:$slot, _slotBuilder:$builder, "::mlir::Value":$reachingDef,
                         _slotLayout:$dataLayout)>,
    InterfaceMethod<"Whether it can do without these uses.", "bool", "canUsesBeRemoved",
                    (ins _slot:$slot, _slotUses:$blockingUses, _slotNewUses:$newBlockingUses,
                         _slotLayout:$datalayout)>,
    InterfaceMethod<"Gives them up.", "::mlir::DeletionKind", "removeBlockingUses",
                    (ins _slot:$slot, _slotUses:$blockingUses, _slotBuilder:$builder,
                         "::mlir::Value":$reachingDefinition, _slotLayout:$dataLayout)>,
  ];
}

def PromotableOpInterface : OpInterface<"PromotableOpInterface"> {
  let description = "An op that uses a slot's pointer without touching the memory.";
  let methods = [
    InterfaceMethod<"Whether it can do without these uses.", "bool", "canUsesBeRemoved",
                    (ins _slotUses:$blockingUses, _slotNewUses:$newBlockingUses,
                         _slotLayout:$datalayout)>,
    InterfaceMethod<"Gives them up.", "::mlir::DeletionKind", "removeBlockingUses",
                    (ins _slotUses:$blockingUses, _slotBuilder:$builder)>,
    _Denying<"Whether it wants to see the values stored.", "bool", "requiresReplacedValues">,
    _Defaulted<"Sees them.", "void", "visitReplacedValues",
               (ins "::llvm::ArrayRef<std::pair<::mlir::Operation *, ::mlir::Value>>":$mutatedDefs,
                    _slotBuilder:$builder)>,
  ];
}

def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface"> {
  let description = "An op that makes slots which could be split.";
  defvar allocator = "::mlir::DestructurableAllocationOpInterface";
  let methods = [
    InterfaceMethod<"Those slots.", "::llvm::SmallVector<::mlir::DestructurableMemorySlot>",
                    "getDestructurableSlots">,
    InterfaceMethod<"Builds a slot for each part in use.",
                    "::llvm::DenseMap<::mlir::Attribute, ::mlir::MemorySlot>", "destructure",
                    (ins _slotAggregate:$slot,
                         "const ::llvm::SmallPtrSetImpl<::mlir::Attribute> &":$usedIndices,
                         _slotBuilder:$builder,
                         "::mlir::SmallVectorImpl<" # allocator # "> &":$newAllocators)>,
    InterfaceMethod<"Drops a slot that was split. Gives the op that keeps the rest.",
                    "::std::optional<" # allocator # ">", "handleDestructuringComplete",
                    (ins _slotAggregate:$slot, _slotBuilder:$builder)>,
  ];
}

def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface"> {
  let description = "An op that can show that it stays inside a slot.";
  let methods = [
    InterfaceMethod<"Fails unless it does. Lists further slots to check.", "::llvm::LogicalResult",
                    "ensureOnlySafeAccesses",
                    (ins _slot:$slot, _slotList:$mustBeSafelyUsed, _slotLayout:$dataLayout)>,
  ];
}

def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface"> {
  let description = "An op that reaches into parts of a slot.";
  let methods = [
    InterfaceMethod<"Whether it could use the parts directly, and which.", "bool", "canRewire",
                    (ins _slotAggregate:$slot,
                         "::llvm::SmallPtrSetImpl<::mlir::Attribute> &":$usedIndices,
                         _slotList:$mustBeSafelyUsed, _slotLayout:$dataLayout)>,
    InterfaceMethod<"Switches to the parts.", "::mlir::DeletionKind", "rewire",
                    (ins _slotAggregate:$slot,
                         "::llvm::DenseMap<::mlir::Attribute, ::mlir::MemorySlot> &":$subslots,
                         _slotBuilder:$builder, _slotLayout:$dataLayout)>,
  ];
}

def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface"> {
  let description = "A type made of parts.";
  let methods = [
    InterfaceMethod<"Each part's index and type.",
                    "::std::optional<::llvm::DenseMap<::mlir::Attribute, ::mlir::Type>>",
                    "getSubelementIndexMap">,
    InterfaceMethod<"One part's type.", "::mlir::Type", "getTypeAtIndex",
                    (ins "::mlir::Attribute":$index)>,
  ];
}

}

#endif
