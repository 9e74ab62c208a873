//! Moves out of loops what is the same in each turn.

use opsmith_schema::NativeTrait;

use super::motion::{is_barrier, is_pinned, try_move};
use super::scopes::for_each_scope;
use crate::analysis::DomTree;
use crate::interfaces::LoopLikeOpInterface;
use crate::{InsertPoint, Ir, Op, Value, Walk};

/// Moves each pure op that needs no value of its loop to just before the loop, for the loops inside
/// `root` and inner ones first. Returns how many moves that took.
#[track_caller]
pub fn move_loop_invariant_code(ir: &mut Ir, root: impl Into<Op>) -> usize {
    let counts = for_each_scope(ir, root.into(), |ir, root, enter_isolated| {
        let mut loops = Vec::new();
        root.walk(ir, |op: Op| {
            if op == root || op.num_regions(ir) == 0 {
                return Walk::Advance;
            }
            loops.extend(op.cast::<LoopLikeOpInterface>(ir).filter(|_| !is_barrier(ir, op)));
            let enters = enter_isolated || !op.has_trait(ir, NativeTrait::IsolatedFromAbove);
            if enters { Walk::Advance } else { Walk::Skip }
        });
        loops.into_iter().rev().map(|looped| move_out_of(ir, looped)).sum::<usize>()
    });
    counts.into_iter().sum()
}

fn move_out_of(ir: &mut Ir, looped: LoopLikeOpInterface) -> usize {
    let mut moved = 0;
    for region in looped.loop_regions(ir) {
        // Definitions come before their uses, so one sweep is enough.
        let blocks = if region.has_one_block(ir) {
            region.blocks(ir)
        } else {
            DomTree::new(ir, region).pre_order().into()
        };
        for block in blocks {
            for op in block.ops(ir) {
                let moves = !is_pinned(ir, op) && is_invariant(ir, looped, op) && op.is_pure(ir);
                moved += usize::from(moves && try_move(ir, op, InsertPoint::Before(*looped)));
            }
        }
    }
    moved
}

fn is_invariant(ir: &Ir, looped: LoopLikeOpInterface, op: Op) -> bool {
    let is_own = |value: Value| {
        let holder = value.block(ir).and_then(|block| block.parent(ir));
        holder.is_some_and(|holder| op.contains(ir, holder))
    };
    let outcome = op.walk(ir, |user: Op| {
        let is_fixed =
            |value| user != op && is_own(value) || looped.is_defined_outside_of_loop(ir, value);
        if user.iter_operands(ir).all(is_fixed) { Walk::Advance } else { Walk::Interrupt }
    });
    !outcome.was_interrupted()
}
