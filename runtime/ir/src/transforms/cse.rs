//! Replaces an op by an equal one that dominates it.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::hash_table::{Entry, HashTable};
use opsmith_schema::{EffectKind, NativeTrait};
use rustc_hash::FxHashMap;

use super::scopes::for_each_scope;
use crate::analysis::Dominance;
use crate::{Block, Handle, Ir, List, Location, Op, Value};

/// Replaces each op inside `root` that has no effect, or only reads memory that cannot have
/// changed, by an equal op that dominates it. Erases unused ones. Returns whether anything changed.
#[track_caller]
pub fn eliminate_common_subexpressions(ir: &mut Ir, root: impl Into<Op>) -> bool {
    for_each_scope(ir, root.into(), eliminate).contains(&true)
}

/// What an equal op must share besides its own parts.
#[derive(Clone, Copy, PartialEq, Hash)]
enum Reach {
    /// The nearest op that may be isolated from above.
    Scope(Op),
    /// For an op that reads: its block, and how many ops before it there may write.
    Reads(Block, usize),
}

fn eliminate(ir: &mut Ir, root: Op, enter_isolated: bool) -> bool {
    let dominance = Dominance::new();
    let hasher = foldhash::fast::RandomState::default();
    // One op per kind is enough. In this order, an op that fails to dominate the next equal one
    // dominates no later one either.
    let mut known: HashTable<(u64, Reach, Op)> = HashTable::new();
    let mut writes: FxHashMap<Block, usize> = FxHashMap::default();
    let mut changed = false;
    for (op, scope) in dominance_order(ir, root, enter_isolated, &dominance) {
        if op.info(ir).might_have_trait(NativeTrait::Terminator) && op.next(ir).is_none() {
            continue;
        }
        if op.is_trivially_dead(ir) {
            op.erase(ir);
            changed = true;
            continue;
        }
        let block = op.block(ir).expect("it is inside the root");
        let mut reads = false;
        let only_reads = op.all_effects(ir, |_, effect| {
            reads = true;
            effect.kind == EffectKind::Read
        });
        if !only_reads {
            let allocates_at_most = |_, effect: crate::interfaces::Effect| {
                matches!(effect.kind, EffectKind::Read | EffectKind::Allocate)
            };
            *writes.entry(block).or_default() +=
                usize::from(!op.all_effects(ir, allocates_at_most));
            continue;
        }
        if op.num_results(ir) == 0
            || op.regions(ir).iter().any(|region| region.iter_blocks(ir).nth(1).is_some())
        {
            continue;
        }
        let reach = if reads {
            Reach::Reads(block, writes.get(&block).copied().unwrap_or(0))
        } else {
            Reach::Scope(scope)
        };
        let hash = hash_op(ir, op, reach, hasher.build_hasher());
        let matches = |&(their_hash, their_reach, other): &(u64, Reach, Op)| {
            (their_hash, their_reach) == (hash, reach)
                && other.is_live(ir)
                && are_equal(ir, other, op)
        };
        match known.entry(hash, matches, |entry| entry.0) {
            Entry::Occupied(entry) if dominance.op_properly_dominates(ir, entry.get().2, op) => {
                let kept = entry.get().2;
                if kept.location(ir) == Location::UNKNOWN {
                    kept.set_location(ir, op.location(ir));
                }
                op.replace_with(ir, &kept.results(ir));
                changed = true;
            }
            entry => _ = entry.insert((hash, reach, op)),
        }
    }
    changed
}

/// The ops in reachable blocks, each with its scope: after all that dominate it, and after those
/// inside it.
fn dominance_order(
    ir: &Ir,
    root: Op,
    enter_isolated: bool,
    dominance: &Dominance,
) -> Vec<(Op, Op)> {
    // Made backwards, where an op simply comes ahead of those inside it.
    let (mut order, mut pending) = (Vec::new(), Vec::new());
    let open = |op: Op, scope: Op, pending: &mut Vec<(Op, Op)>| {
        for region in op.regions(ir) {
            let blocks = if region.has_one_block(ir) {
                region.blocks(ir)
            } else {
                dominance.tree(ir, region).pre_order().into()
            };
            pending
                .extend(blocks.iter().flat_map(|block| block.iter_ops(ir)).map(|op| (op, scope)));
        }
    };
    open(root, root, &mut pending);
    while let Some((op, scope)) = pending.pop() {
        order.push((op, scope));
        let isolated = NativeTrait::IsolatedFromAbove;
        if op.num_regions(ir) > 0 && (enter_isolated || !op.has_trait(ir, isolated)) {
            open(op, if op.info(ir).might_have_trait(isolated) { op } else { scope }, &mut pending);
        }
    }
    order.reverse();
    order
}

/// The operands, in an order of their own if the op is commutative.
fn comparable_operands(ir: &Ir, op: Op) -> List<Value> {
    let mut operands = op.operands(ir);
    if op.has_trait(ir, NativeTrait::Commutative) {
        operands.sort_unstable_by_key(|value| value.index());
    }
    operands
}

fn hash_op(ir: &Ir, op: Op, reach: Reach, mut hasher: impl Hasher) -> u64 {
    (reach, comparable_operands(ir, op)).hash(&mut hasher);
    // Ops that differ only inside their regions must not all collide.
    op.walk(ir, |inner: Op| {
        inner.name(ir).hash(&mut hasher);
        inner.slots(ir).for_each(|slot| slot.hash(&mut hasher));
        inner.iter_results(ir).for_each(|result| result.ty(ir).hash(&mut hasher));
        if inner.has_discardable_attrs(ir) {
            inner.discardable_attrs(ir).hash(&mut hasher);
        }
        if inner != op {
            let is_captured = |value: &Value| {
                !value
                    .block(ir)
                    .and_then(|block| block.parent(ir))
                    .is_some_and(|holder| op.contains(ir, holder))
            };
            inner.iter_operands(ir).filter(is_captured).for_each(|value| value.hash(&mut hasher));
        }
    });
    hasher.finish()
}

fn are_equal(ir: &Ir, a: Op, b: Op) -> bool {
    if a.num_regions(ir) > 0 {
        return a.is_equivalent(ir, b);
    }
    a.name(ir) == b.name(ir)
        && comparable_operands(ir, a) == comparable_operands(ir, b)
        && a.slots(ir).eq(b.slots(ir))
        && a.result_types(ir) == b.result_types(ir)
        && a.discardable_attrs(ir) == b.discardable_attrs(ir)
}
