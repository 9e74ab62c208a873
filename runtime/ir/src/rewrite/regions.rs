//! Erases unreachable blocks, and what is dead although it has uses: block arguments that are only
//! passed on, and cycles of ops.

use opsmith_schema::NativeTrait;
use rustc_hash::FxHashSet;

use crate::interfaces::BranchOpInterface;
use crate::{Block, Definition, Ir, List, Op, Region, Use, Value};

/// Erases the unreachable blocks, dead block arguments and dead ops inside `root`. Returns whether
/// there were any.
#[track_caller]
pub fn simplify_regions(ir: &mut Ir, root: impl Into<Op>) -> bool {
    let root = root.into();
    let ops: Vec<Op> = root.walker().collect(ir);
    let regions = regions_of(ir, root, &ops[1..], true);
    erase_unreachable(ir, &regions) | erase_dead(ir, &ops[1..], &regions)
}

/// As [`simplify_regions`], where `ops` are those inside `root` and none is trivially dead.
pub(super) fn simplify_around(ir: &mut Ir, root: Op, ops: &[Op], enter_isolated: bool) -> bool {
    let regions = regions_of(ir, root, ops, enter_isolated);
    // In SSA form, a dead cycle goes through a block argument.
    let has_no_dead_cycle = |ir: &Ir, region: &Region| {
        let mut arguments =
            region.iter_blocks(ir).skip(1).flat_map(|block| block.iter_arguments(ir));
        region.is_empty(ir)
            || region.has_ssa_dominance(ir)
                && arguments.all(|argument| is_plainly_needed(ir, argument))
    };
    // The caller looks again after any change.
    erase_unreachable(ir, &regions)
        || !regions.iter().all(|region| has_no_dead_cycle(ir, region))
            && erase_dead(ir, ops, &regions)
}

/// Whether a short search finds that `value` feeds an op that must stay, which saves a whole
/// analysis in most code.
fn is_plainly_needed(ir: &Ir, value: Value) -> bool {
    const MOST_VALUES: usize = 16;
    const MOST_USES: usize = 4;
    let mut pending = List::from_slice(&[value]);
    for _ in 0..MOST_VALUES {
        let Some(value) = pending.pop() else { break };
        for Use { user, position, .. } in value.iter_uses(ir).take(MOST_USES) {
            match user.cast::<BranchOpInterface>(ir) {
                Some(branch) => {
                    let passes =
                        |edge| branch.successor_operands(ir, edge).range.contains(&position);
                    if user.num_successors(ir) <= MOST_USES
                        && !(0..user.num_successors(ir)).any(passes)
                    {
                        return true;
                    }
                }
                None if user.num_regions(ir) > 0 || user.is_dead_if_unused(ir) => {
                    pending.extend(user.iter_results(ir));
                }
                None => return true,
            }
        }
    }
    false
}

pub(super) fn erase_unreachable_around(
    ir: &mut Ir,
    root: Op,
    ops: &[Op],
    enter_isolated: bool,
) -> bool {
    erase_unreachable(ir, &regions_of(ir, root, ops, enter_isolated))
}

fn regions_of(ir: &Ir, root: Op, ops: &[Op], enter_isolated: bool) -> Vec<Region> {
    let is_open = |op: &&Op| {
        op.num_regions(ir) > 0
            && (enter_isolated || !op.has_trait(ir, NativeTrait::IsolatedFromAbove))
    };
    [root].iter().chain(ops.iter().filter(is_open)).flat_map(|op| op.regions(ir)).collect()
}

fn erase_unreachable(ir: &mut Ir, regions: &[Region]) -> bool {
    let (mut reached, mut unreachable) = (FxHashSet::default(), Vec::new());
    for region in regions.iter().filter(|region| !region.has_one_block(ir)) {
        let mut pending = Vec::from_iter(region.entry(ir));
        while let Some(block) = pending.pop() {
            if reached.insert(block) {
                pending.extend(block.successors(ir));
            }
        }
        unreachable.extend(region.iter_blocks(ir).filter(|block| !reached.contains(block)));
    }
    ir.erase_all(&[], &unreachable);
    !unreachable.is_empty()
}

/// Finds what is needed, starting from the ops that must stay.
#[derive(Default)]
struct Liveness {
    ops: FxHashSet<Op>,
    arguments: FxHashSet<Value>,
    pending: Vec<Value>,
}

impl Liveness {
    fn keep_op(&mut self, ir: &Ir, op: Op) {
        if !self.ops.insert(op) {
            return;
        }
        let branch =
            if op.num_successors(ir) > 0 { op.cast::<BranchOpInterface>(ir) } else { None };
        let Some(branch) = branch else {
            self.pending.extend(op.iter_operands(ir));
            return self
                .pending
                .extend(op.successors(ir).iter().flat_map(|block| block.arguments(ir)));
        };
        // What a branch passes on is needed only if the argument is.
        let mut needed = vec![true; op.num_operands(ir)];
        for (position, block) in op.successors(ir).into_iter().enumerate() {
            let passed = branch.successor_operands(ir, position);
            needed[passed.range].fill(false);
            self.pending.extend(block.iter_arguments(ir).take(passed.produced));
        }
        self.pending.extend(
            op.iter_operands(ir).zip(needed).filter_map(|(value, needed)| needed.then_some(value)),
        );
    }

    /// `inside` tells whether an op is among those being simplified.
    fn propagate(&mut self, ir: &Ir, inside: impl Fn(Op) -> bool) {
        while let Some(value) = self.pending.pop() {
            match value.definition(ir) {
                Definition::Result(op, _) if inside(op) => self.keep_op(ir, op),
                Definition::Argument(block, argument) if self.arguments.insert(value) => {
                    self.pending.extend(block.iter_uses(ir).filter_map(|edge| {
                        edge.user.cast::<BranchOpInterface>(ir)?.operand_for_argument(
                            ir,
                            edge.position,
                            argument,
                        )
                    }));
                }
                _ => {}
            }
        }
    }
}

fn erase_dead(ir: &mut Ir, ops: &[Op], regions: &[Region]) -> bool {
    let ops = Vec::from_iter(ops.iter().copied().filter(|op| op.is_live(ir)));
    let inside = FxHashSet::from_iter(ops.iter().copied());
    let mut live = Liveness::default();
    for &op in ops.iter().filter(|op| !op.is_dead_if_unused(ir)) {
        live.keep_op(ir, op);
    }
    live.propagate(ir, |op| inside.contains(&op));

    let is_dead = |value: &Value| !live.arguments.contains(value);
    let later_blocks = regions
        .iter()
        .filter(|region| region.is_live(ir))
        .flat_map(|region| region.iter_blocks(ir).skip(1));
    let blocks: Vec<Block> = later_blocks
        .filter(|block| block.iter_arguments(ir).any(|value| is_dead(&value)))
        .collect();
    for &block in &blocks {
        let arguments = block.arguments(ir);
        for edge in block.uses(ir) {
            let branch: BranchOpInterface =
                edge.user.cast(ir).expect("other branches keep all arguments");
            let receivers = &arguments[branch.successor_operands(ir, edge.position).produced..];
            let passed = branch.forwarded(ir, edge.position).into_iter().zip(receivers);
            let kept: List<Value> =
                passed.filter(|(_, receiver)| !is_dead(receiver)).map(|(value, _)| value).collect();
            branch.set_forwarded(ir, edge.position, &kept);
        }
    }
    let dead_ops = Vec::from_iter(ops.into_iter().filter(|op| !live.ops.contains(op)));
    ir.erase_all(&dead_ops, &[]);
    for block in &blocks {
        if block.is_live(ir) {
            block.erase_arguments(ir, |_, value| is_dead(&value));
        }
    }
    !dead_ops.is_empty() || !blocks.is_empty()
}
