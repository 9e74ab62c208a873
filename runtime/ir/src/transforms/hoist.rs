//! Moves each pure op as far up as the values that it needs allow.

use std::cmp::Ordering;

use opsmith_schema::NativeTrait;
use rustc_hash::{FxHashMap, FxHashSet};

use super::motion::{is_barrier, is_pinned, try_move};
use super::scopes::for_each_scope;
use crate::analysis::{DomTree, EffectCache};
use crate::{Block, InsertPoint, Ir, List, Op, Value, Walk};

/// Moves each pure op inside `root`, in pre-order, to just after the last definition among the
/// values that it and its regions need. For a block's argument that is the front of the block.
/// Returns how many ops moved.
///
/// An op stays if it needs no value, if it is in an unreachable block, if a terminator or a later op
/// of a graph region defines that last value, or if it would not be valid under another parent.
#[track_caller]
pub fn hoist_pure_ops(ir: &mut Ir, root: impl Into<Op>) -> usize {
    let counts = for_each_scope(ir, root.into(), |ir, root, enter_isolated| {
        let (mut moved, mut roots) = (0, vec![root]);
        while let Some(root) = roots.pop() {
            let scope = Scope::new(ir, root);
            moved += scope.hoist(ir);
            roots.extend(scope.isolated.into_iter().filter(|_| enter_isolated));
        }
        moved
    });
    counts.into_iter().sum()
}

#[derive(Clone, Copy)]
struct BlockPlace {
    /// Greater than that of each block that dominates it or holds it. Moves keep that true.
    rank: usize,
    /// The least rank of a block that its ops may move to. `None` if it is unreachable.
    floor: Option<usize>,
}

/// What is inside an op, without what is inside the isolated ops there.
struct Scope {
    /// In pre-order.
    ops: Vec<Op>,
    isolated: Vec<Op>,
    blocks: FxHashMap<Block, BlockPlace>,
}

impl Scope {
    fn new(ir: &Ir, root: Op) -> Self {
        let (ops, isolated, blocks) = Default::default();
        let mut scope = Self { ops, isolated, blocks };
        root.walk(ir, |op: Op| {
            scope.ops.extend((op != root).then_some(op));
            if op.num_regions(ir) == 0 {
                return Walk::Skip;
            }
            if op != root && op.has_trait(ir, NativeTrait::IsolatedFromAbove) {
                scope.isolated.push(op);
                return Walk::Skip;
            }
            scope.place_blocks(ir, op);
            Walk::Advance
        });
        scope
    }

    fn place(&self, block: Option<Block>) -> Option<BlockPlace> {
        self.blocks.get(&block?).copied()
    }

    fn place_blocks(&mut self, ir: &Ir, op: Op) {
        let outer = self.place(op.block(ir)).filter(|_| !is_barrier(ir, op));
        let floor = outer.and_then(|outer| outer.floor).or(Some(self.blocks.len()));
        for region in op.regions(ir) {
            let reachable =
                (!region.has_one_block(ir)).then(|| DomTree::new(ir, region).pre_order());
            let first = reachable.into_iter().flatten().chain(region.entry(ir));
            let rest = region.iter_blocks(ir).map(|block| (block, None));
            for (block, floor) in first.map(|block| (block, floor)).chain(rest) {
                let rank = self.blocks.len();
                self.blocks.entry(block).or_insert(BlockPlace { rank, floor });
            }
        }
    }

    fn hoist(&self, ir: &mut Ir) -> usize {
        let mut moved = 0;
        for (op, needs) in self.pure_ops(ir) {
            let point = self.destination(ir, op, &needs);
            moved += usize::from(point.is_some_and(|point| try_move(ir, op, point)));
        }
        moved
    }

    /// The ops that may move, in pre-order, each with the values that it needs.
    fn pure_ops(&self, ir: &Ir) -> Vec<(Op, List<Value>)> {
        let mut effects = EffectCache::default();
        // What the regions of an op use from outside, if it or an op around it may move.
        let mut captured = FxHashMap::<Op, FxHashSet<Value>>::default();
        let mut relevant = Vec::new();
        for &op in &self.ops {
            let may_move = !is_pinned(ir, op) && effects.is_pure(ir, op);
            let parent = op.parent(ir).filter(|parent| captured.contains_key(parent));
            if may_move || parent.is_some() {
                relevant.push((op, parent, may_move));
                captured.extend((op.num_regions(ir) > 0).then(|| (op, FxHashSet::default())));
            }
        }
        // From the inside out, so that no op is looked at again for each one around it.
        let mut pure = Vec::new();
        for (op, parent, may_move) in relevant.into_iter().rev() {
            let mut needs = op.operands(ir);
            if op.num_regions(ir) > 0 {
                needs.extend(captured.remove(&op).into_iter().flatten());
            }
            if let Some(outer) = parent.and_then(|parent| captured.get_mut(&parent)) {
                let holder = |value: &Value| value.block(ir).and_then(|block| block.parent(ir));
                outer.extend(needs.iter().filter(|value| holder(value) != parent));
            }
            if may_move && !needs.is_empty() {
                pure.push((op, needs));
            }
        }
        pure.reverse();
        pure
    }

    /// Where `op` is to go, unless it stays.
    fn destination(&self, ir: &Ir, op: Op, needs: &[Value]) -> Option<InsertPoint> {
        let floor = self.place(op.block(ir))?.floor?;
        // All the definitions dominate the op, so they are in a line.
        let ranked = needs.iter().filter_map(|value| {
            let block = value.block(ir)?;
            Some((self.place(Some(block))?.rank, block, value.defining_op(ir)))
        });
        let (rank, block, definer) = ranked.max_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| match (a.2, b.2) {
                (Some(a), Some(b)) if a.is_before(ir, b) => Ordering::Less,
                (a, b) => a.is_some().cmp(&b.is_some()).then(Ordering::Greater),
            })
        })?;
        if rank < floor {
            return None;
        }
        let next = definer.map_or(block.first_op(ir), |definer| definer.next(ir))?;
        let goes_down = definer.is_some_and(|definer| {
            !block.region(ir).is_some_and(|region| region.has_ssa_dominance(ir))
                && !block.ancestor_of(ir, op).is_some_and(|user| definer.is_before(ir, user))
        });
        (next != op && !goes_down).then_some(InsertPoint::Before(next))
    }
}
