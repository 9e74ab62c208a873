//! The rules for terminators, successors and regions that hold for every op.

use opsmith_schema::NativeTrait;

use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Ir, Op};

#[inline]
pub(super) fn check_placement(ir: &Ir, op: Op) -> Result<()> {
    if op.has_trait(ir, NativeTrait::Terminator)
        && (op.next(ir).is_some() || op.block(ir).is_none())
    {
        return Err(op.error(ir, "must be the last operation in the parent block"));
    }
    Ok(())
}

#[inline]
pub(super) fn check_regions(ir: &Ir, op: Op) -> Result<()> {
    for position in 0..op.num_regions(ir) {
        let region = op.region(ir, position);
        let Some(entry) = region.entry(ir) else { continue };
        if !region.has_one_block(ir) && region.is_graph(ir) {
            let message = format!("expects graph region #{position} to have 0 or 1 blocks");
            return Err(op.error(ir, message));
        }
        if entry.is_used(ir) {
            return Err(plain_error(ir, op, "entry block of region may not have predecessors"));
        }
    }
    Ok(())
}

pub(super) fn check_unregistered(ir: &Ir, op: Op) -> Result<()> {
    let info = op.info(ir);
    match info.dialect(ir) {
        Some(dialect) if !dialect.is_partial() => Err(plain_error(
            ir,
            op,
            &format!(
                "unregistered operation '{}' found in dialect ('{}') that does not allow unknown \
                 operations",
                info.name(),
                dialect.name()
            ),
        )),
        _ if ir.allows_unregistered_dialects() => Ok(()),
        _ => Err(op.error(
            ir,
            "created with unregistered dialect. If this is intended, call \
             allow_unregistered_dialects(true) on the Context, or use --allow-unregistered-dialect",
        )),
    }
}

pub(super) fn enter_block(ir: &Ir, block: Block) -> Result<()> {
    if block.is_empty(ir) && !may_lack_terminator(ir, block) {
        let parent = block.parent(ir).expect("the verifier reaches a block through its op");
        return Err(plain_error(ir, parent, "empty block: expect at least a terminator"));
    }
    match block.iter_ops(ir).find(|op| op.num_successors(ir) > 0 && op.next(ir).is_some()) {
        Some(op) => Err(plain_error(
            ir,
            op,
            "operation with block successors must terminate its parent block",
        )),
        None => Ok(()),
    }
}

pub(super) fn leave_block(ir: &Ir, block: Block) -> Result<()> {
    let Some(last) = block.last_op(ir) else { return Ok(()) };
    if last.successors(ir).iter().any(|successor| successor.region(ir) != block.region(ir)) {
        return Err(last.error(ir, "branching to block of a different region"));
    }
    if block.terminator(ir).is_none() && !may_lack_terminator(ir, block) {
        let message = format!("block with no terminator, has {}", last.display_for_error(ir));
        return Err(plain_error(ir, last, &message));
    }
    Ok(())
}

fn may_lack_terminator(ir: &Ir, block: Block) -> bool {
    block.region(ir).is_none_or(|region| region.has_one_block(ir))
        && block.parent(ir).is_none_or(|op| op.info(ir).might_have_trait(NativeTrait::NoTerminator))
}

/// An error that does not start with the op's name.
pub(super) fn plain_error(ir: &Ir, op: Op, message: &str) -> Diagnostic {
    Diagnostic::error(ir, op.location(ir), message)
}
