//! The values that go round a loop.
//!
//! Replacing or dropping one may free the next, along a chain of any length. Each function here
//! follows the whole chain, since the loop would otherwise be searched again for every link.

use opsmith::{Builder, Definition, Ir, List, Op, Region, Use, Value};

use super::*;

/// A terminator whose last operands go to the last arguments of a region.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub terminator: Op,
    pub target: Region,
    /// How many values it passes.
    pub len: usize,
    /// The loop, if the values may become its results instead.
    pub leaves: Option<Op>,
}

impl Edge {
    fn source(self, ir: &Ir, at: usize) -> Use {
        Use { user: self.terminator, position: self.terminator.num_operands(ir) - self.len + at }
    }

    /// Which of its values `used` is.
    fn position_of_use(self, ir: &Ir, used: Use) -> Option<usize> {
        let first = self.source(ir, 0);
        used.position.checked_sub(first.position).filter(|_| used.user == first.user)
    }

    /// Which of its values `argument` receives.
    pub fn position_of_argument(self, ir: &Ir, argument: Value) -> Option<usize> {
        let Definition::Argument(block, position) = argument.definition(ir) else { return None };
        let from_first = (position + self.len).checked_sub(block.num_arguments(ir));
        from_first.filter(|_| block.region(ir) == Some(self.target))
    }

    pub fn passed(self, ir: &Ir, at: usize) -> Value {
        self.terminator.operand(ir, self.source(ir, at).position)
    }

    pub fn argument(self, ir: &Ir, at: usize) -> Value {
        let block = block_of(ir, self.target);
        block.argument(ir, block.num_arguments(ir) - self.len + at)
    }

    pub fn result(self, ir: &Ir, at: usize) -> Option<Value> {
        self.leaves.map(|op| op.result(ir, at))
    }

    fn is_needed(self, ir: &Ir, at: usize) -> bool {
        self.argument(ir, at).is_used(ir) || self.result(ir, at).is_some_and(|it| it.is_used(ir))
    }

    fn needed(self, ir: &Ir) -> List<bool> {
        (0..self.len).map(|at| self.is_needed(ir, at)).collect()
    }
}

/// Replaces the argument and the result that receive each needed value by what `equals` gives for
/// them, and asks again wherever that changes what is passed.
pub(super) fn forward_all(
    b: &mut Builder<'_>,
    edges: &[Edge],
    mut equals: impl FnMut(&mut Builder<'_>, Edge, usize) -> (Value, Option<Value>),
) -> bool {
    let all = edges.iter().flat_map(|&edge| (0..edge.len).map(move |at| (edge, at)));
    let (mut pending, mut changed) = (List::from_iter(all.rev()), false);
    while let Some((edge, at)) = pending.pop() {
        if !edge.is_needed(b, at) {
            continue;
        }
        let (argument, (inside, after)) = (edge.argument(b, at), equals(b, edge, at));
        if inside != argument {
            for used in argument.iter_uses(b) {
                let passed_on = |&edge: &Edge| Some((edge, edge.position_of_use(b, used)?));
                pending.extend(edges.iter().find_map(passed_on));
            }
            changed |= forward(b, argument, inside);
        }
        if let Some((result, after)) = edge.result(b, at).zip(after) {
            changed |= forward(b, result, after);
        }
    }
    changed
}

/// Drops the values that nothing receives. The first of `edges` leads where the operands of `op`
/// do, and the last one leaves it. `filler` is any value that stays in use.
pub(super) fn drop_unneeded(b: &mut Builder<'_>, op: Op, edges: &[Edge], filler: Value) -> bool {
    if edges.iter().all(|edge| (0..edge.len).all(|at| edge.is_needed(b, at))) {
        return false;
    }
    release_unneeded(b, op, edges, filler);
    let needed = Vec::from_iter(edges.iter().map(|edge| edge.needed(b)));
    keep_operands(b, op, &needed[0]);
    for (edge, keep) in edges.iter().zip(&needed) {
        keep_operands(b, edge.terminator, keep);
        keep_arguments(b, edge.target, keep);
    }
    keep_results(b, op, &needed[edges.len() - 1]);
    true
}

/// Passes `filler` in place of each value that nothing receives, and erases the ops of the loop
/// that only computed such values.
fn release_unneeded(ir: &mut Ir, op: Op, edges: &[Edge], filler: Value) {
    let mut released = Vec::from_iter(edges.iter().flat_map(|edge| edge.target.arguments(ir)));
    while let Some(value) = released.pop() {
        if !value.is_live(ir) || value.is_used(ir) {
            continue;
        }
        let received = |&edge: &Edge| Some((edge, edge.position_of_argument(ir, value)?));
        let is_dead = |maker: &Op| maker.parent(ir) == Some(op) && maker.is_trivially_dead(ir);
        if let Some(maker) = value.defining_op(ir).filter(is_dead) {
            maker.walk(ir, |inner: Op| released.extend(inner.iter_operands(ir)));
            maker.erase(ir);
        } else if let Some((edge, at)) = edges.iter().find_map(received)
            && !edge.is_needed(ir, at)
        {
            released.push(edge.passed(ir, at));
            edge.terminator.set_operand(ir, edge.source(ir, at).position, filler);
        }
    }
}
