//! Erases what is dead although it has uses: block arguments that are only passed on, and cycles
//! of ops.
//!
//! A cycle goes through a block argument or an op of a graph region. So only those, and the ops
//! that they feed, are *suspects*, and the rest of the IR is not looked at.

use rustc_hash::FxHashSet;

use crate::analysis::EffectCache;
use crate::interfaces::BranchOpInterface;
use crate::{Block, Definition, Ir, Op, Region, Value};

/// Returns whether there was any.
pub(super) fn erase_dead_cycles(ir: &mut Ir, regions: &[Region]) -> bool {
    let mut blocks: Vec<Block> = regions
        .iter()
        .flat_map(|region| region.iter_blocks(ir).skip(1))
        .filter(|block| block.num_arguments(ir) > 0)
        .collect();
    let graphs = regions.iter().filter(|region| !region.has_ssa_dominance(ir));
    let mut first_ops: Vec<Op> = graphs.flat_map(|region| region.iter_ops(ir)).collect();
    for block in &blocks {
        first_ops.extend(block.iter_uses(ir).map(|edge| edge.user));
        first_ops.extend(block.iter_arguments(ir).flat_map(|argument| users(ir, argument)));
    }
    let mut liveness = Liveness::default();
    let mut dead_ops = liveness.find_suspects(ir, first_ops);
    liveness.propagate(ir);
    dead_ops.retain(|op| liveness.suspects.contains(op));

    let is_live = |argument: Value| liveness.arguments.contains(&argument);
    blocks.retain(|block| !block.iter_arguments(ir).all(is_live));
    let mut branches = Vec::from_iter(blocks.iter().flat_map(|block| block.uses(ir)));
    let mut seen = FxHashSet::default();
    branches.retain(|edge| seen.insert(edge.user));
    for edge in branches {
        let branch: BranchOpInterface =
            edge.user.cast(ir).expect("other branches keep all arguments");
        branch.retain_forwarded(ir, is_live);
    }
    ir.erase_all(&dead_ops, &[]);
    for block in &blocks {
        if block.is_live(ir) {
            block.erase_arguments(ir, |_, argument| !is_live(argument));
        }
    }
    !dead_ops.is_empty() || !blocks.is_empty()
}

fn users(ir: &Ir, value: Value) -> impl Iterator<Item = Op> {
    value.iter_uses(ir).map(|used| used.user)
}

#[derive(Default)]
struct Liveness {
    /// The ops that nothing is known to need so far.
    suspects: FxHashSet<Op>,
    /// The block arguments that are needed.
    arguments: FxHashSet<Value>,
    /// Values that are needed, and whose sources are yet to be marked.
    pending: Vec<Value>,
}

impl Liveness {
    /// Follows uses from `ops` up to the ops that must stay, and lists the ops on the way.
    fn find_suspects(&mut self, ir: &Ir, mut ops: Vec<Op>) -> Vec<Op> {
        let (mut seen, mut effects) = (FxHashSet::default(), EffectCache::default());
        let mut found = Vec::new();
        while let Some(op) = ops.pop() {
            if !seen.insert(op) {
                continue;
            }
            if op.num_successors(ir) == 0 && effects.is_dead_if_unused(ir, op) {
                found.push(op);
                ops.extend(op.iter_results(ir).flat_map(|result| users(ir, result)));
            } else {
                self.keep_operands(ir, op);
            }
        }
        self.suspects.extend(&found);
        found
    }

    fn keep_operands(&mut self, ir: &Ir, op: Op) {
        let Some(branch) = op.cast::<BranchOpInterface>(ir) else {
            self.pending.extend(op.iter_operands(ir));
            self.pending.extend(op.successors(ir).iter().flat_map(|block| block.arguments(ir)));
            return;
        };
        // What a branch passes on is needed only if the argument is.
        let mut needed = vec![true; op.num_operands(ir)];
        for (position, block) in op.successors(ir).into_iter().enumerate() {
            let passed = branch.successor_operands(ir, position);
            needed[passed.range].fill(false);
            self.pending.extend(block.iter_arguments(ir).take(passed.produced));
        }
        let operands = op.iter_operands(ir).zip(needed);
        self.pending.extend(operands.filter_map(|(value, needed)| needed.then_some(value)));
    }

    fn propagate(&mut self, ir: &Ir) {
        while let Some(value) = self.pending.pop() {
            match value.definition(ir) {
                Definition::Result(op, _) if self.suspects.remove(&op) => {
                    self.keep_operands(ir, op);
                }
                Definition::Argument(block, argument) if self.arguments.insert(value) => {
                    self.pending.extend(block.iter_uses(ir).filter_map(|edge| {
                        let branch = edge.user.cast::<BranchOpInterface>(ir)?;
                        branch.operand_for_argument(ir, edge.position, argument)
                    }));
                }
                _ => {}
            }
        }
    }
}
