//! Simplifies loops and conditions.

mod branches;
mod carried;
mod conditions;
mod loops;
mod nests;

use opsmith::attributes::ApInt;
use opsmith::{Builder, InsertPoint, Ir, List, Op, OpCast, Region, Type, Value};

use super::{block_of, exit_of};
use crate::arith::known_int;

/// The terminator of a region with one block.
#[track_caller]
fn exit(ir: &Ir, region: Region) -> Op {
    exit_of(ir, region).expect("the region has a terminator")
}

fn is_outside(ir: &Ir, op: Op, value: Value) -> bool {
    !value
        .block(ir)
        .and_then(|block| block.parent(ir))
        .is_some_and(|holder| op.contains(ir, holder))
}

/// Whether one of its results comes back to it, as an operand or through a terminator. That is
/// valid in a graph region and in unreachable code, and such a result has nothing to replace it.
fn feeds_itself(ir: &Ir, op: Op) -> bool {
    let blocks = op.regions(ir).into_iter().flat_map(|region| region.iter_blocks(ir));
    let exits = blocks.filter_map(|block| block.last_op(ir));
    let takes_result =
        |user: Op| user.iter_operands(ir).any(|value| value.defining_op(ir) == Some(op));
    // The regions of `scf.reduce` give results too.
    op.num_results(ir) > 0
        && (takes_result(op)
            || exits.flat_map(|exit| exit.walker().collect::<Op>(ir)).any(takes_result))
}

/// Whether a region with one block has only its terminator.
fn does_nothing(ir: &Ir, region: Region) -> bool {
    exit(ir, region).prev(ir).is_none()
}

/// The one op before the terminator of a region with one block, if that is a `T`.
fn only_op<T: OpCast>(ir: &Ir, region: Region) -> Option<T> {
    exit(ir, region).prev(ir).filter(|op| op.prev(ir).is_none())?.cast(ir)
}

/// Moves the ops of a region with one block to `point`. Gives the operands of its terminator,
/// which is erased.
fn inline(ir: &mut Ir, region: Region, point: InsertPoint, arguments: &[Value]) -> List<Value> {
    let terminator = exit(ir, region);
    block_of(ir, region).inline(ir, point, arguments);
    let passed = terminator.operands(ir);
    terminator.erase(ir);
    passed
}

/// Replaces `op` by one run of one of its regions.
fn replace_by_region(b: &mut Builder<'_>, op: Op, region: Region, arguments: &[Value]) -> bool {
    let results = inline(b, region, InsertPoint::Before(op), arguments);
    b.replace(op, &results);
    true
}

/// Makes the users of `value` use `other`. Tells whether there were any.
fn forward(ir: &mut Ir, value: Value, other: Value) -> bool {
    let changes = value != other && value.is_used(ir);
    if changes {
        value.replace_all_uses_with(ir, other);
    }
    changes
}

fn kept<T>(items: impl IntoIterator<Item = T>, keep: &[bool]) -> List<T> {
    items.into_iter().zip(keep).filter_map(|(item, &keep)| keep.then_some(item)).collect()
}

/// Keeps some of the last operands of `op`.
fn keep_operands(ir: &mut Ir, op: Op, keep: &[bool]) {
    let operands = op.operands(ir);
    let first = operands.len() - keep.len();
    op.splice_operands(ir, first..operands.len(), &kept(operands[first..].iter().copied(), keep));
}

/// Keeps some of the last arguments of a region.
fn keep_arguments(ir: &mut Ir, region: Region, keep: &[bool]) {
    let block = block_of(ir, region);
    let mut keep = std::iter::repeat_n(&true, block.num_arguments(ir) - keep.len()).chain(keep);
    block.erase_arguments(ir, |_, _| keep.next() == Some(&false));
}

/// Builds an op like `op` with other results, and moves the regions into it.
fn with_results(b: &mut Builder<'_>, op: Op, types: List<Type>) -> Op {
    let mut state = op.state(b);
    state.results = types;
    state.regions = (0..op.num_regions(b)).map(|_| Region::new(b)).collect();
    let new = b.create(&state);
    for (to, from) in new.regions(b).into_iter().zip(op.regions(b)) {
        to.append(b, from);
    }
    new
}

/// Replaces `op` by one with some of its results. The others are unused.
fn keep_results(b: &mut Builder<'_>, op: Op, keep: &[bool]) {
    let new = with_results(b, op, kept(op.result_types(b), keep));
    for (old, new) in kept(op.results(b), keep).into_iter().zip(new.results(b)) {
        old.replace_all_uses_with(b, new);
    }
    b.erase(op);
}

/// How often a loop runs.
#[derive(Clone, Copy, PartialEq)]
enum Turns {
    None,
    One,
    Several,
}

impl Turns {
    /// Unknown if the step is not positive, or if the counter would wrap after one turn.
    fn of(lower: &ApInt, upper: &ApInt, step: Option<ApInt>, signed: bool) -> Option<Self> {
        let compare = if signed { ApInt::signed_cmp } else { ApInt::unsigned_cmp };
        if compare(lower, upper).is_ge() {
            return Some(Self::None);
        }
        let next = lower.checked_add(&step?, signed).filter(|next| compare(next, lower).is_gt())?;
        Some(if compare(&next, upper).is_ge() { Self::One } else { Self::Several })
    }

    fn between(ir: &Ir, [lower, upper, step]: [Value; 3], signed: bool) -> Option<Self> {
        if lower == upper {
            return Some(Self::None);
        }
        Self::of(&known_int(ir, lower)?, &known_int(ir, upper)?, known_int(ir, step), signed)
    }
}
