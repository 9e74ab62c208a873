//! Moves out of loops what is the same in each turn.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::dominance_walk::{Blocks, DominanceWalk, Step};
use super::motion::{is_barrier, is_pinned, try_move};
use super::scopes::for_each_scope;
use crate::analysis::{Dominance, EffectCache};
use crate::interfaces::LoopLikeOpInterface;
use crate::{Block, InsertPoint, Ir, Op, Region};

/// Moves each pure op that needs no value of its loop to just before the loop, and on out of each
/// loop directly around that in turn. It does so for the loops inside `root`, and returns how many
/// ops moved.
#[track_caller]
pub fn move_loop_invariant_code(ir: &mut Ir, root: impl Into<Op>) -> usize {
    let counts = for_each_scope(ir, root.into(), |ir, root, enter_isolated| {
        // An unreachable block keeps its ops, but the op around it still needs their operands.
        let mut walk = DominanceWalk::new(ir, root, Blocks::All, enter_isolated);
        let (mut mover, mut moved) = (Mover::default(), 0);
        while let Some(step) = walk.next(ir) {
            match step {
                Step::Enter(block) => mover.enter(ir, block, &walk.dominance),
                Step::Leave => mover.leave(),
                Step::Op(op) => moved += usize::from(mover.visit(ir, op)),
            }
        }
        moved
    });
    counts.into_iter().sum()
}

/// The depths at which some values are defined. The root's regions, and all outside, are at 0.
type Needs = BinaryHeap<usize>;

/// A block that holds the current op, directly or not.
struct Level {
    parent: Op,
    /// The least depth that its ops may move to.
    floor: usize,
    /// What its ops so far need from outside it.
    needs: Needs,
    /// What the regions of its current op need from outside them.
    captured: Needs,
}

#[derive(Default)]
struct Mover {
    /// By depth.
    levels: Vec<Level>,
    depths: FxHashMap<Region, usize>,
    effects: EffectCache,
}

impl Mover {
    fn enter(&mut self, ir: &Ir, block: Block, dominance: &Dominance) {
        let region = block.region(ir).expect("it is inside the root");
        let parent = region.parent(ir).expect("it is inside the root");
        let repeats = |looped: LoopLikeOpInterface| looped.loop_regions(ir).contains(&region);
        let can_leave = parent.cast(ir).is_some_and(repeats)
            && !is_barrier(ir, parent)
            && dominance.is_reachable(ir, block);
        let depth = self.levels.len();
        let floor = self.levels.last().filter(|_| can_leave).map_or(depth, |outer| outer.floor);
        self.depths.insert(region, depth);
        self.levels.push(Level { parent, floor, needs: Needs::new(), captured: Needs::new() });
    }

    fn leave(&mut self) {
        let mut inner = self.levels.pop().expect("a block was entered");
        if let Some(outer) = self.levels.last_mut() {
            outer.captured.append(&mut inner.needs);
        }
    }

    /// Tells whether it moved the op.
    fn visit(&mut self, ir: &mut Ir, op: Op) -> bool {
        let depth = self.levels.len() - 1;
        let mut needs = std::mem::take(&mut self.levels[depth].captured);
        if depth == 0 {
            return false;
        }
        let regions = op.iter_operands(ir).filter_map(|value| value.region(ir));
        needs.extend(regions.filter_map(|region| self.depths.get(&region)).filter(|&&it| it > 0));
        let least = self.levels[depth].floor.max(needs.peek().copied().unwrap_or(0));
        let moves = least < depth && !is_pinned(ir, op) && self.effects.is_pure(ir, op);
        let reached = if moves { self.move_out(ir, op, least) } else { depth };
        while needs.peek().is_some_and(|&need| need >= reached) {
            needs.pop();
        }
        self.levels[reached].needs.append(&mut needs);
        reached < depth
    }

    /// Moves `op` towards the depth `least` as far as it stays valid, and returns where it ends.
    fn move_out(&self, ir: &mut Ir, op: Op, least: usize) -> usize {
        let mut move_to =
            |depth: usize| try_move(ir, op, InsertPoint::Before(self.levels[depth + 1].parent));
        if move_to(least) {
            return least;
        }
        let mut depth = self.levels.len() - 1;
        while depth > least + 1 && move_to(depth - 1) {
            depth -= 1;
        }
        depth
    }
}
