//! The `cf` dialect: jumps between blocks.

mod canonicalize;
mod switch;

use opsmith::interfaces::{
    BranchOpInterfaceMethods, DialectInlinerInterfaceMethods, SuccessorOperands,
};
use opsmith::{Attribute, Block, Ir, Result, Verify};

use crate::common::branches::verify_weights;

opsmith::include_td!("mlir/Dialect/ControlFlow/IR/ControlFlowOps.td");

#[cfg(feature = "scf")]
pub(crate) use canonicalize::{assume, uses_by};
pub use switch::Case;

impl DialectInlinerInterfaceMethods for ControlFlowDialect {}

impl BranchOpInterfaceMethods for BranchOp {
    fn successor_operands(self, ir: &Ir, _: usize) -> SuccessorOperands {
        SuccessorOperands::group(ir, self, Self::DEST_OPERANDS_GROUP)
    }

    fn successor_for_operands(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Block> {
        Some(self.dest(ir))
    }
}

impl BranchOpInterfaceMethods for CondBranchOp {
    fn successor_operands(self, ir: &Ir, position: usize) -> SuccessorOperands {
        let groups = [Self::TRUE_DEST_OPERANDS_GROUP, Self::FALSE_DEST_OPERANDS_GROUP];
        SuccessorOperands::group(ir, self, groups[position])
    }

    fn successor_for_operands(self, ir: &Ir, operands: &[Option<Attribute>]) -> Option<Block> {
        match (*operands.first()?)? {
            Attribute::TRUE => Some(self.true_dest(ir)),
            Attribute::FALSE => Some(self.false_dest(ir)),
            _ => None,
        }
    }
}

impl Verify for CondBranchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}
