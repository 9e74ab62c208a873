//! The `cf` dialect: jumps between blocks.

mod canonicalize;
mod switch;

use opsmith::interfaces::{BranchOpInterfaceMethods, SuccessorOperands};
use opsmith::{Attribute, Block, Diagnostic, Ir, Result, Verify};

opsmith::include_td!("mlir/Dialect/ControlFlow/IR/ControlFlowOps.td");

pub use switch::Case;

impl BranchOpInterfaceMethods for BranchOp {
    fn successor_operands(self, ir: &Ir, _: usize) -> SuccessorOperands {
        SuccessorOperands::group(ir, self, 0)
    }

    fn successor_for_operands(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Block> {
        Some(self.dest(ir))
    }
}

impl BranchOpInterfaceMethods for CondBranchOp {
    fn successor_operands(self, ir: &Ir, position: usize) -> SuccessorOperands {
        SuccessorOperands::group(ir, self, 1 + position)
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
        let message = match self.branch_weights(ir) {
            Some([0, 0]) => "branch weights cannot all be zero".to_owned(),
            None | Some([] | [_, _]) => return Ok(()),
            Some(weights) => format!(
                "expects number of branch weights to match number of successors: {} vs 2",
                weights.len()
            ),
        };
        Err(Diagnostic::error(ir, self.location(ir), message))
    }
}
