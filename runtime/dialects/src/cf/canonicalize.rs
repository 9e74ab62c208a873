//! Simplifies branches.

use std::collections::HashSet;

use opsmith::attributes::ApInt;
use opsmith::interfaces::BranchOpInterface;
use opsmith::{
    Attribute, Block, Builder, Canonicalize, Definition, Ir, List, NamedAttribute, Op, Use, Value,
};

use super::{AssertOp, BranchOp, Case, CondBranchOp, SwitchOp};
use crate::arith::{SelectOp, constant_bool, known_int};
use crate::ub::UnreachableOp;

fn as_branch(ir: &Ir, op: Op) -> BranchOpInterface {
    op.cast(ir).expect("each jump of the dialect is a branch")
}

/// The one edge into `block`, if it comes from another block.
fn only_edge_into(ir: &Ir, block: Block) -> Option<Use> {
    let mut edges = block.iter_uses(ir);
    edges.next().filter(|edge| edges.next().is_none() && edge.user.block(ir) != Some(block))
}

fn replace_by_jump(b: &mut Builder<'_>, op: Op, destination: Block, operands: &[Value]) -> bool {
    let successors = op.successors(b);
    BranchOp::build(b, operands, destination);
    b.erase(op);
    cut_off(b, successors.into_vec());
    true
}

/// Takes the edges out of blocks that nothing leads to any more. The driver erases such blocks
/// only now and then, and until then their edges would keep live blocks from being merged.
fn cut_off(ir: &mut Ir, mut blocks: Vec<Block>) {
    while let Some(block) = blocks.pop() {
        let is_jump = |op: &Op| op.num_successors(ir) > 0 && op.num_results(ir) == 0;
        if let Some(jump) = block.last_op(ir).filter(is_jump).filter(|_| !block.is_used(ir)) {
            blocks.extend(jump.successors(ir));
            UnreachableOp::build(&mut Builder::before(ir, jump));
            jump.erase(ir);
        }
    }
}

/// Replaces a branch by a jump along one of its edges.
fn take_edge(b: &mut Builder<'_>, op: Op, position: usize) -> bool {
    let (destination, operands) =
        (op.successor(b, position), as_branch(b, op).forwarded(b, position));
    replace_by_jump(b, op, destination, &operands)
}

/// The jump of a block that does nothing else, and whose arguments nothing else uses.
fn relay_in(ir: &Ir, block: Block) -> Option<BranchOp> {
    let jump: BranchOp = block.first_op(ir)?.cast(ir)?;
    let is_private = |value: Value| value.iter_uses(ir).all(|used| used.user == *jump);
    block.iter_arguments(ir).all(is_private).then_some(jump)
}

/// Where an edge leads, and what it passes.
type Target = (Block, List<Value>);

/// Makes `target` lead past the blocks that only jump on. Of a circle of them, the first stays.
fn skip_relays(ir: &mut Ir, target: &mut Target) -> bool {
    let (mut relays, mut seen, mut end) = (Vec::new(), HashSet::new(), target.0);
    while let Some(relay) = relay_in(ir, end).filter(|_| seen.insert(end)) {
        relays.push(relay);
        end = relay.dest(ir);
    }
    // The relays are shortened too, from the last, so that no chain is followed twice.
    for &[relay, next] in relays.array_windows().rev() {
        if relay.dest(ir) != end {
            let shorter = past_relay(ir, &(relay.dest(ir), relay.operands(ir)), next);
            set_target(ir, *relay, 0, shorter);
        }
    }
    if target.0 == end {
        return relays.len() > 1;
    }
    *target = past_relay(ir, target, relays[0]);
    true
}

fn past_relay(ir: &Ir, (skipped, passed): &Target, relay: BranchOp) -> Target {
    let source = |value: Value| match value.definition(ir) {
        Definition::Argument(block, at) if block == *skipped => passed[at],
        _ => value,
    };
    (relay.dest(ir), relay.iter_operands(ir).map(source).collect())
}

fn set_target(ir: &mut Ir, op: Op, position: usize, (block, operands): Target) {
    as_branch(ir, op).set_forwarded(ir, position, &operands);
    op.set_successor(ir, position, block);
}

fn skip_all_relays(ir: &mut Ir, op: Op) -> bool {
    let mut skipped = Vec::new();
    for (position, block) in op.successors(ir).into_iter().enumerate() {
        let mut target = (block, as_branch(ir, op).forwarded(ir, position));
        if skip_relays(ir, &mut target) {
            set_target(ir, op, position, target);
            skipped.push(block);
        }
    }
    let changed = !skipped.is_empty();
    cut_off(ir, skipped);
    changed
}

/// The operands of `user` that are `value`.
pub(crate) fn uses_by(ir: &Ir, user: Op, value: Value) -> impl Iterator<Item = Use> {
    let positions = (0..user.num_operands(ir)).filter(move |&at| user.operand(ir, at) == value);
    positions.map(move |position| Use { user, position })
}

/// Puts a constant in place of these uses of a condition. Tells whether there are any.
pub(crate) fn assume(b: &mut Builder<'_>, truth: bool, uses: &[Use]) -> bool {
    if uses.is_empty() {
        return false;
    }
    let known = constant_bool(b, truth);
    for &Use { user, position } in uses {
        user.set_operand(b, position, known);
    }
    true
}

impl Canonicalize for AssertOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        let holds = self.arg(b).constant(b) == Some(Attribute::TRUE);
        holds.then(|| b.erase(self)).is_some()
    }
}

impl Canonicalize for BranchOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        let (destination, operands) = (self.dest(b), self.dest_operands(b));
        // Only in unreachable code can a block be passed one of its own values.
        let is_own = |value: &Value| value.block(b) == Some(destination);
        // A chain is merged from its top, so that no op moves twice.
        let is_top = |block| !only_edge_into(b, block).is_some_and(|edge| edge.user.is::<Self>(b));
        match self.block(b) {
            Some(block) if !is_top(block) => false,
            Some(block)
                if only_edge_into(b, destination).is_some() && !operands.iter().any(is_own) =>
            {
                b.erase(self);
                destination.merge_into(b, block, &operands);
                true
            }
            _ => skip_all_relays(b, *self),
        }
    }
}

impl Canonicalize for CondBranchOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if let Some(position) = self.known_edge(b) {
            return take_edge(b, *self, position);
        }
        skip_all_relays(b, *self) || self.join_edges(b) || self.propagate_condition(b)
    }
}

impl CondBranchOp {
    /// The edge that it must take.
    fn known_edge(self, ir: &Ir) -> Option<usize> {
        let condition = self.condition(ir);
        let by_predecessor = || {
            let edge = only_edge_into(ir, self.block(ir)?)?;
            (edge.user.cast::<Self>(ir)?.condition(ir) == condition).then_some(edge.position)
        };
        let is_dead_end = |position: usize| {
            self.successor(ir, position).first_op(ir).is_some_and(|op| op.is::<UnreachableOp>(ir))
        };
        known_int(ir, condition)
            .map(|known| usize::from(known.is_zero()))
            .or_else(by_predecessor)
            .or_else(|| (0..2).find(|position| is_dead_end(1 - position)))
    }

    /// Where both edges lead to one block, the condition need only choose the operands.
    fn join_edges(self, b: &mut Builder<'_>) -> bool {
        let (condition, destination) = (self.condition(b), self.true_dest(b));
        if destination != self.false_dest(b) {
            return false;
        }
        let (yes, no) = (self.true_dest_operands(b), self.false_dest_operands(b));
        if yes != no && destination.iter_uses(b).any(|edge| edge.user != *self) {
            return false;
        }
        let choose = |(yes, no)| {
            if yes == no { yes } else { SelectOp::build(b, condition, yes, no).result(b) }
        };
        let operands = List::from_iter(yes.into_iter().zip(no).map(choose));
        replace_by_jump(b, *self, destination, &operands)
    }

    /// The condition is known in a block that only one of the edges leads to.
    fn propagate_condition(self, b: &mut Builder<'_>) -> bool {
        let (condition, mut changed) = (self.condition(b), false);
        if condition.has_one_use(b) {
            return false;
        }
        for (block, truth) in [(self.true_dest(b), true), (self.false_dest(b), false)] {
            if only_edge_into(b, block).is_some() {
                let uses =
                    Vec::from_iter(block.iter_ops(b).flat_map(|op| uses_by(b, op, condition)));
                changed |= assume(b, truth, &uses);
            }
        }
        changed
    }
}

impl Canonicalize for SwitchOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if self.num_successors(b) == 1 {
            return take_edge(b, *self, 0);
        }
        // What an earlier switch on the same flag has found out: its value, or what it is not.
        let (mut known, mut excluded) = (known_int(b, self.flag(b)), HashSet::<ApInt>::new());
        if let Some(edge) = self.block(b).and_then(|block| only_edge_into(b, block))
            && let Some(earlier) = edge.user.cast::<Self>(b)
            && earlier.flag(b) == self.flag(b)
        {
            match edge.position.checked_sub(1) {
                Some(case) => known = known.or_else(|| earlier.case_value(b, case)),
                None => excluded.extend(earlier.values(b)),
            }
        }
        if let Some(flag) = known {
            return take_edge(b, *self, self.position_for(b, &flag));
        }
        let mut default = (self.default_destination(b), self.default_operands(b));
        let (mut changed, mut cases) = (skip_relays(b, &mut default), Vec::new());
        for Case { value, destination, operands } in self.cases(b) {
            let mut target = (destination, operands);
            changed |= skip_relays(b, &mut target);
            if excluded.insert(value.clone()) && target != default {
                cases.push(Case { value, destination: target.0, operands: target.1 });
            }
        }
        let (flag, successors) = (self.flag(b), self.successors(b));
        if !changed && cases.len() + 1 == successors.len() {
            return false;
        }
        let new = Self::with_cases(b, flag, default.0, &default.1, &cases);
        for NamedAttribute { name, value } in self.discardable_attrs(b) {
            new.set_discardable_attr(b, name, value);
        }
        b.erase(self);
        cut_off(b, successors.into_vec());
        true
    }
}
