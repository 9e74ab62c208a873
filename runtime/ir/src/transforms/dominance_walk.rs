//! Visits each op after those that dominate it, and after those inside it.

use opsmith_schema::NativeTrait;

use crate::analysis::Dominance;
use crate::{Block, Ir, Op};

pub(super) enum Step {
    /// The ops up to the matching [`Self::Leave`] are in this block, or inside its ops.
    Enter(Block),
    Leave,
    Op(Op),
}

enum Pending {
    Block(Block),
    /// The op and those after it.
    From(Op),
    Step(Step),
}

/// Which blocks a walk visits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blocks {
    Reachable,
    /// The others too, last in their region.
    All,
}

/// The op of a step may be erased, or moved to a place that the walk has passed.
pub(super) struct DominanceWalk {
    pub dominance: Dominance,
    blocks: Blocks,
    enter_isolated: bool,
    pending: Vec<Pending>,
}

impl DominanceWalk {
    /// A walk over what is inside `root`.
    pub fn new(ir: &Ir, root: Op, blocks: Blocks, enter_isolated: bool) -> Self {
        let mut walk =
            Self { dominance: Dominance::new(), blocks, enter_isolated, pending: Vec::new() };
        walk.open(ir, root);
        walk
    }

    pub fn next(&mut self, ir: &Ir) -> Option<Step> {
        loop {
            match self.pending.pop()? {
                Pending::Step(step) => return Some(step),
                Pending::Block(block) => {
                    self.pending.push(Pending::Step(Step::Leave));
                    self.pending.extend(block.first_op(ir).map(Pending::From));
                    return Some(Step::Enter(block));
                }
                Pending::From(op) => {
                    self.pending.extend(op.next(ir).map(Pending::From));
                    let is_closed =
                        || !self.enter_isolated && op.has_trait(ir, NativeTrait::IsolatedFromAbove);
                    if op.num_regions(ir) == 0 || is_closed() {
                        return Some(Step::Op(op));
                    }
                    self.pending.push(Pending::Step(Step::Op(op)));
                    self.open(ir, op);
                }
            }
        }
    }

    fn open(&mut self, ir: &Ir, op: Op) {
        let start = self.pending.len();
        for region in op.regions(ir) {
            if region.is_empty(ir) || region.has_one_block(ir) {
                self.pending.extend(region.entry(ir).map(Pending::Block));
                continue;
            }
            let tree = self.dominance.tree(ir, region);
            self.pending.extend(tree.pre_order().into_iter().map(Pending::Block));
            if self.blocks == Blocks::All {
                let unreachable = region.iter_blocks(ir).filter(|&block| !tree.contains(block));
                self.pending.extend(unreachable.map(Pending::Block));
            }
        }
        self.pending[start..].reverse();
    }
}
