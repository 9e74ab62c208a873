//! Which core interfaces an op meets by its description, with no code from the user.

use crate::{Arity, NativeTrait, OpDesc, OpTrait};

/// The names that the three operands of a select-like op may have.
pub const SELECT_OPERANDS: [[&str; 2]; 3] =
    [["condition", "condition"], ["true_value", "trueValue"], ["false_value", "falseValue"]];

impl OpDesc {
    /// Whether the description is enough to implement the core interface with this qualified name.
    pub fn meets(&self, interface: &str) -> bool {
        let has = |native: NativeTrait| self.traits.contains(&OpTrait::Native(native));
        match interface.strip_prefix("mlir::").unwrap_or_default() {
            "SelectLikeOpInterface" => {
                SELECT_OPERANDS.iter().all(|names| self.operand_named(names).is_some())
            }
            "MemoryEffectOpInterface" => self.effects.is_some(),
            "ConditionallySpeculatable" => {
                has(NativeTrait::AlwaysSpeculatable) || has(NativeTrait::RecursivelySpeculatable)
            }
            "RegionBranchTerminatorOpInterface" => has(NativeTrait::ReturnLike),
            "RegionKindInterface" => has(NativeTrait::HasOnlyGraphRegion),
            "SymbolOpInterface" => true,
            "CallOpInterface" => self.is_plain_call(),
            "CallableOpInterface" => self.is_plain_callable(),
            "FunctionOpInterface" => {
                self.is_plain_callable() && !self.overrides(&["verifyBody", "verifyType"])
            }
            "LoopLikeOpInterface" => !self.overrides(&[
                "getInitsMutable",
                "getRegionIterArgs",
                "getYieldedValuesMutable",
                "getLoopResults",
                "isDefinedOutsideOfLoop",
                "moveOutOfLoop",
            ]),
            _ => false,
        }
    }

    /// Whether the op replaces the default of one of these C++ interface methods.
    pub fn overrides(&self, methods: &[&str]) -> bool {
        self.overridden_methods.iter().any(|method| methods.contains(&method.as_str()))
    }

    /// The index of the operand group that has one of these names.
    pub fn operand_named(&self, names: &[&str]) -> Option<usize> {
        self.operands.iter().position(|group| names.contains(&group.name.as_str()))
    }

    /// Whether there is no doubt about what it calls and what it passes.
    fn is_plain_call(&self) -> bool {
        match &self.operands[..] {
            [passed] => {
                let callee = self.slots.iter().find(|slot| slot.name == "callee");
                passed.arity == Arity::Variadic
                    && callee.is_some_and(|slot| {
                        !slot.optional && slot.storage.ends_with("SymbolRefAttr")
                    })
            }
            [callee, passed] => {
                callee.name == "callee"
                    && (callee.arity, passed.arity) == (Arity::Single, Arity::Variadic)
            }
            _ => false,
        }
    }

    fn is_plain_callable(&self) -> bool {
        self.regions.len() == 1 && self.slots.iter().any(|slot| slot.name == "function_type")
    }
}
