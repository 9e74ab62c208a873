//! Terminators that jump to other blocks.

use std::ops::Range;

use crate::generated::interface;
use crate::{Attribute, Block, Diagnostic, Ir, List, Op, Result, Type, Value};

/// What a branch passes to the arguments of one successor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuccessorOperands {
    /// How many of the first arguments get values that the branch itself makes.
    pub produced: usize,
    /// The operand group that holds the values for the others.
    pub group: usize,
    /// The positions of those values among the branch's operands.
    pub range: Range<usize>,
}

impl SuccessorOperands {
    /// All the operands in a group of the op's definition.
    pub fn group(ir: &Ir, op: impl Into<Op>, group: usize) -> Self {
        Self { produced: 0, group, range: op.into().operand_range(ir, group) }
    }

    /// The operands in one of the lists of a `VariadicOfVariadic` group.
    pub fn list(ir: &Ir, op: impl Into<Op>, group: usize, list: usize) -> Self {
        Self { produced: 0, group, range: op.into().operand_list_range(ir, group, list) }
    }
}

interface! {
    /// A terminator that jumps to other blocks and passes them values.
    pub struct BranchOpInterface(Op) for Op = "mlir::BranchOpInterface";

    /// The methods of [`BranchOpInterface`].
    pub trait BranchOpInterfaceMethods {
        /// What it passes to the successor at `position`.
        fn successor_operands(self, ir: &Ir, position: usize) -> SuccessorOperands;
        /// Where it jumps, if the operands that are constants decide that.
        fn successor_for_operands(self, ir: &Ir, operands: &[Option<Attribute>]) -> Option<Block> {
            None
        };
        /// Whether a value of type `from` may be passed to an argument of type `to`.
        fn are_types_compatible(self, ir: &Ir, from: Type, to: Type) -> bool { from == to };
    }
}

impl BranchOpInterface {
    /// The operands that it passes to the successor at `position`.
    pub fn forwarded(self, ir: &Ir, position: usize) -> List<Value> {
        self.operands_in(ir, self.successor_operands(ir, position).range)
    }

    /// The operand that one argument of a successor gets, unless the branch makes that value.
    pub fn operand_for_argument(self, ir: &Ir, position: usize, argument: usize) -> Option<Value> {
        let mut passed = self.successor_operands(ir, position);
        Some(self.operand(ir, passed.range.nth(argument.checked_sub(passed.produced)?)?))
    }

    /// Sets the operands that it passes to the successor at `position`.
    #[track_caller]
    pub fn set_forwarded(self, ir: &mut Ir, position: usize, values: &[Value]) {
        let SuccessorOperands { group, range, .. } = self.successor_operands(ir, position);
        // The lists of a group go, in order, to the successors that name that group.
        let earlier = (0..position).filter(|&at| self.successor_operands(ir, at).group == group);
        let list = earlier.count();
        if !self.set_operand_list(ir, group, list, values) {
            self.splice_operand_group(ir, group, range, values);
        }
    }

    /// Stops passing a value to each argument of its successors that `keep` refuses. The arguments
    /// themselves stay.
    #[track_caller]
    pub fn retain_forwarded(self, ir: &mut Ir, mut keep: impl FnMut(Value) -> bool) {
        let mut kept = vec![true; self.num_operands(ir)];
        for (position, block) in self.successors(ir).into_iter().enumerate() {
            let SuccessorOperands { produced, range, .. } = self.successor_operands(ir, position);
            for (operand, argument) in range.zip(block.iter_arguments(ir).skip(produced)) {
                kept[operand] = keep(argument);
            }
        }
        self.retain_operands(ir, &kept);
    }

    pub(super) fn check(self, ir: &Ir) -> Result<()> {
        let fail = |message: String| Err(Diagnostic::error(ir, self.location(ir), message));
        for (position, block) in self.successors(ir).into_iter().enumerate() {
            let SuccessorOperands { produced, range, .. } = self.successor_operands(ir, position);
            let (given, wanted) = (produced + range.len(), block.num_arguments(ir));
            if given != wanted {
                return fail(format!(
                    "branch has {given} operands for successor #{position}, but target block has {wanted}"
                ));
            }
            for (argument, operand) in (produced..).zip(range) {
                let (from, to) =
                    (self.operand(ir, operand).ty(ir), block.argument(ir, argument).ty(ir));
                if !self.are_types_compatible(ir, from, to) {
                    return fail(format!(
                        "type mismatch for bb argument #{argument} of successor #{position}"
                    ));
                }
            }
        }
        Ok(())
    }
}
