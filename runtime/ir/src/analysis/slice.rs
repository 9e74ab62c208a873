//! Follows values back to where they come from.

use rustc_hash::FxHashSet;

use crate::interfaces::{
    BranchOpInterface, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionPoint,
    SelectLikeOpInterface,
};
use crate::ir::{Block, Definition, Ir, List, Op, Value, Walk};

/// What [`walk_slice`] does after a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SliceStep {
    /// Goes on to these values.
    Advance(List<Value>),
    /// Goes no further from this one.
    Skip,
    /// Ends the walk.
    Interrupt,
}

impl SliceStep {
    /// [`Self::Advance`], from any values.
    pub fn to(values: impl IntoIterator<Item = Value>) -> Self {
        Self::Advance(values.into_iter().collect())
    }
}

/// Visits `roots` and the values that `visit` leads to, depth first and each once.
pub fn walk_slice(
    roots: impl IntoIterator<Item = Value>,
    mut visit: impl FnMut(Value) -> SliceStep,
) -> Walk {
    let mut pending = Vec::from_iter(roots);
    pending.reverse();
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if seen.insert(value) {
            match visit(value) {
                SliceStep::Advance(next) => pending.extend(next.into_iter().rev()),
                SliceStep::Skip => {}
                SliceStep::Interrupt => return Walk::Interrupt,
            }
        }
    }
    Walk::Advance
}

/// The values of which `value` is a copy, whichever way control went: the two choices of a select,
/// what branches pass to a block's argument, and what an op and its terminators pass to its
/// regions and results.
///
/// `None` if the value may be anything else, such as a function's argument or a loop's counter, or
/// if an op on the way does not say what it passes. A block that nothing jumps to has an empty list.
#[track_caller]
pub fn control_flow_predecessors(ir: &Ir, value: Value) -> Option<List<Value>> {
    match value.definition(ir) {
        Definition::Result(op, _) => match op.cast::<SelectLikeOpInterface>(ir) {
            Some(select) if op.num_results(ir) == 1 => {
                Some([select.true_value(ir), select.false_value(ir)].into_iter().collect())
            }
            _ => passed_within(ir, op, RegionPoint::Parent, value),
        },
        Definition::Argument(block, _) if block.is_entry(ir) => {
            passed_within(ir, block.parent(ir)?, RegionPoint::Region(block.region(ir)?), value)
        }
        Definition::Argument(block, argument) => passed_by_branches(ir, block, argument),
    }
}

fn passed_by_branches(ir: &Ir, block: Block, argument: usize) -> Option<List<Value>> {
    let passed = block.iter_uses(ir).map(|jump| {
        jump.user.cast::<BranchOpInterface>(ir)?.operand_for_argument(ir, jump.position, argument)
    });
    passed.collect()
}

fn passed_within(ir: &Ir, op: Op, target: RegionPoint, value: Value) -> Option<List<Value>> {
    let op = op.cast::<RegionBranchOpInterface>(ir)?;
    let position = op.successor_inputs(ir, target).iter().position(|&input| input == value)?;
    // An exit that does not say what it passes has no edge, and may pass anything.
    let leads_here =
        |region: &_| op.successor_points(ir, RegionPoint::Region(*region)).contains(&target);
    let blocks = op.regions(ir).into_iter().filter(leads_here).flat_map(|it| it.iter_blocks(ir));
    let mut exits = blocks.filter_map(|it| it.last_op(ir)).filter(|it| it.num_successors(ir) == 0);
    if !exits.all(|exit| exit.is::<RegionBranchTerminatorOpInterface>(ir)) {
        return None;
    }
    let edges = op.edges(ir).into_iter().filter(|edge| edge.target == target);
    edges.map(|mut edge| Some(edge.source.operand(ir, edge.operands.nth(position)?))).collect()
}
