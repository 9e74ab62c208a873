//! What the transformations that move ops share.

use opsmith_schema::NativeTrait;

use crate::verify::declared;
use crate::{InsertPoint, Ir, Op};

/// Whether an op must keep its place whatever its effects are.
pub(super) fn is_pinned(ir: &Ir, op: Op) -> bool {
    op.has_trait(ir, NativeTrait::Terminator) || op.num_successors(ir) > 0
}

/// Whether nothing may leave an op's regions, since values or symbols mean other things outside.
pub(super) fn is_barrier(ir: &Ir, op: Op) -> bool {
    op.has_trait(ir, NativeTrait::IsolatedFromAbove) || op.has_trait(ir, NativeTrait::SymbolTable)
}

/// Moves `op`, unless it is valid only in its present parent. Returns whether it did.
pub(super) fn try_move(ir: &mut Ir, op: Op, point: InsertPoint) -> bool {
    let (block, parent) = (op.block(ir).expect("the op is in a block"), op.parent(ir));
    let back = op.next(ir).map_or(InsertPoint::End(block), InsertPoint::Before);
    op.move_to(ir, point);
    let is_valid = op.parent(ir) == parent || declared::verify_op(ir, op).is_ok();
    if !is_valid {
        op.move_to(ir, back);
    }
    is_valid
}
