//! Moves each pure op as far up as the values that it needs allow.

use std::cmp::Ordering;

use opsmith_schema::NativeTrait;
use rustc_hash::{FxHashMap, FxHashSet};

use super::motion::{is_barrier, is_pinned, try_move};
use super::scopes::for_each_scope;
use crate::analysis::DomTree;
use crate::interfaces::{ConditionallySpeculatable, MemoryEffectOpInterface, Speculatability};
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
    root: Op,
    /// In pre-order.
    ops: Vec<Op>,
    isolated: Vec<Op>,
    blocks: FxHashMap<Block, BlockPlace>,
}

impl Scope {
    fn new(ir: &Ir, root: Op) -> Self {
        let (ops, isolated, blocks) = Default::default();
        let mut scope = Self { root, ops, isolated, blocks };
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

    /// The pure ops in pre-order, each with the values that it needs. They are found from the inside
    /// out, so that no op is looked at again for each one around it.
    fn pure_ops(&self, ir: &Ir) -> Vec<(Op, List<Value>)> {
        let mut bodies = FxHashMap::<Op, Body>::default();
        let mut pure = Vec::new();
        for &op in self.ops.iter().rev() {
            let body = if op.num_regions(ir) == 0 { None } else { bodies.remove(&op) };
            let mut needs = op.operands(ir);
            needs.extend(body.iter().flat_map(|body| body.captured.iter().copied()));
            let purity = Purity::of(ir, op, body.map(|body| body.purity));
            if let Some(parent) = op.parent(ir).filter(|&parent| parent != self.root) {
                let body = bodies.entry(parent).or_default();
                body.purity.may_trap |= purity.may_trap;
                body.purity.has_effects |= purity.has_effects;
                let holder = |value: &Value| value.block(ir).and_then(|block| block.parent(ir));
                body.captured.extend(needs.iter().filter(|value| holder(value) != Some(parent)));
            }
            if !(purity.may_trap || purity.has_effects || needs.is_empty() || is_pinned(ir, op)) {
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

/// What the regions of an op hold.
#[derive(Default)]
struct Body {
    purity: Purity,
    captured: FxHashSet<Value>,
}

#[derive(Clone, Copy, Default)]
struct Purity {
    may_trap: bool,
    has_effects: bool,
}

impl Purity {
    /// As [`Op::is_pure`], but takes `inside` for the ops in its regions where that is known.
    fn of(ir: &Ir, op: Op, inside: Option<Self>) -> Self {
        let Some(inside) = inside else {
            return Self {
                may_trap: !op.is_speculatable(ir),
                has_effects: !op.is_memory_effect_free(ir),
            };
        };
        let may_trap = match op.cast(ir).map(|op: ConditionallySpeculatable| op.speculatability(ir))
        {
            Some(Speculatability::Speculatable) => false,
            Some(Speculatability::RecursivelySpeculatable) => inside.may_trap,
            Some(Speculatability::NotSpeculatable) | None => true,
        };
        let is_recursive = op.has_trait(ir, NativeTrait::RecursiveMemoryEffects);
        let own = op.cast(ir).map(|op: MemoryEffectOpInterface| !op.effects(ir).is_empty());
        let has_effects = own.unwrap_or(!is_recursive) || is_recursive && inside.has_effects;
        Self { may_trap, has_effects }
    }
}
