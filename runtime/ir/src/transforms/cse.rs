//! Replaces an op by an equal one that dominates it.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::RandomState;
use hashbrown::HashTable;
use opsmith_schema::NativeTrait;
use rustc_hash::FxHashMap;

use super::dominance_walk::{Blocks, DominanceWalk, Step};
use super::scopes::for_each_scope;
use crate::analysis::{Dominance, EffectCache};
use crate::{Block, Handle, Ir, List, Location, Op, Value, Walk};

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

/// A block that holds the current op, directly or not.
struct Level {
    block: Block,
    scope: Op,
    /// How many of its ops so far may write.
    writes: usize,
}

/// An op that may stand for later ones.
struct Known {
    hash: u64,
    reach: Reach,
    op: Op,
    /// The position of its block's [`Level`].
    depth: usize,
}

impl Known {
    /// Whether it dominates the current op. If not, it dominates no later one either.
    fn dominates(&self, ir: &Ir, levels: &[Level], dominance: &Dominance) -> bool {
        let block = Some(self.op).filter(|op| op.is_live(ir)).and_then(|op| op.block(ir));
        block.zip(levels.get(self.depth)).is_some_and(|(block, level)| {
            block == level.block
                || block.region(ir) == level.block.region(ir)
                    && dominance.block_dominates(ir, block, level.block)
        })
    }
}

#[derive(Default)]
struct Eliminator {
    levels: Vec<Level>,
    known: HashTable<Known>,
    effects: EffectCache,
    hashes: Hashes,
}

fn eliminate(ir: &mut Ir, root: Op, enter_isolated: bool) -> bool {
    let mut walk = DominanceWalk::new(ir, root, Blocks::Reachable, enter_isolated);
    let (mut eliminator, mut changed) = (Eliminator::default(), false);
    while let Some(step) = walk.next(ir) {
        match step {
            Step::Enter(block) => eliminator.enter(ir, block),
            Step::Leave => _ = eliminator.levels.pop(),
            Step::Op(op) => changed |= eliminator.visit(ir, op, &walk.dominance),
        }
    }
    changed
}

impl Eliminator {
    fn enter(&mut self, ir: &Ir, block: Block) {
        let parent = block.parent(ir).expect("it is inside the root");
        let is_open = !parent.info(ir).might_have_trait(NativeTrait::IsolatedFromAbove);
        let scope = self.levels.last().filter(|_| is_open).map_or(parent, |outer| outer.scope);
        self.levels.push(Level { block, scope, writes: 0 });
    }

    /// Tells whether it erased the op.
    fn visit(&mut self, ir: &mut Ir, op: Op, dominance: &Dominance) -> bool {
        if op.info(ir).might_have_trait(NativeTrait::Terminator) && op.next(ir).is_none() {
            return false;
        }
        if !op.is_used(ir) && self.effects.is_dead_if_unused(ir, op) {
            op.erase(ir);
            return true;
        }
        let Some(reach) = self.reach(ir, op).filter(|_| is_comparable(ir, op)) else {
            return false;
        };
        let hash = self.hashes.of(ir, op, reach);
        let is_alike = |known: &Known| (known.hash, known.reach) == (hash, reach);
        let dominates = |known: &Known| known.dominates(ir, &self.levels, dominance);
        let is_twin = |it: &Known| is_alike(it) && dominates(it) && are_equal(ir, it.op, op);
        if let Some(&Known { op: twin, .. }) = self.known.find(hash, is_twin) {
            if twin.location(ir) == Location::UNKNOWN {
                twin.set_location(ir, op.location(ir));
            }
            op.replace_with(ir, &twin.results(ir));
            return true;
        }
        let is_spent = |known: &Known| is_alike(known) && !dominates(known);
        let entry = self.known.entry(hash, is_spent, |known| known.hash);
        entry.insert(Known { hash, reach, op, depth: self.levels.len() - 1 });
        false
    }

    /// `None` for an op whose effects must each take place.
    fn reach(&mut self, ir: &Ir, op: Op) -> Option<Reach> {
        let level = self.levels.last_mut().expect("an op is in a block");
        if self.effects.is_memory_effect_free(ir, op) {
            Some(Reach::Scope(level.scope))
        } else if self.effects.may_write(ir, op) {
            level.writes += 1;
            None
        } else {
            self.effects.only_reads(ir, op).then_some(Reach::Reads(level.block, level.writes))
        }
    }
}

fn is_comparable(ir: &Ir, op: Op) -> bool {
    op.num_results(ir) > 0
        && op.regions(ir).iter().all(|region| region.is_empty(ir) || region.has_one_block(ir))
}

/// The operands, in an order of their own if the op is commutative.
fn comparable_operands(ir: &Ir, op: Op) -> List<Value> {
    let mut operands = op.operands(ir);
    if op.has_trait(ir, NativeTrait::Commutative) {
        operands.sort_unstable_by_key(|value| value.index());
    }
    operands
}

/// Gives equal ops equal hashes.
#[derive(Default)]
struct Hashes {
    state: RandomState,
    /// What [`Self::of_inside`] gave, so that no op is hashed again for each one around it.
    insides: FxHashMap<Op, u64>,
}

impl Hashes {
    fn of(&mut self, ir: &Ir, op: Op, reach: Reach) -> u64 {
        let inside = if op.num_regions(ir) == 0 { 0 } else { self.of_inside(ir, op) };
        self.of_parts(ir, op, (reach, inside, comparable_operands(ir, op)))
    }

    /// Hashes `more`, and all of the op but its operands and regions.
    fn of_parts(&self, ir: &Ir, op: Op, more: impl Hash) -> u64 {
        let mut hasher = self.state.build_hasher();
        (op.name(ir), more).hash(&mut hasher);
        op.slots(ir).for_each(|slot| slot.hash(&mut hasher));
        op.iter_results(ir).for_each(|result| result.ty(ir).hash(&mut hasher));
        if op.has_discardable_attrs(ir) {
            op.discardable_attrs(ir).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// A sum over the ops inside `root` and their uses of values from outside it. Each use is added
    /// at its op, and taken away again at its value's definition.
    fn of_inside(&mut self, ir: &Ir, root: Op) -> u64 {
        let of_use = |value: Value, position: usize| self.state.hash_one((value, position));
        let of_uses = |value: Value| value.iter_uses(ir).map(move |it| of_use(value, it.position));
        let mut sum = 0_u64;
        root.walk(ir, |op: Op| {
            if op != root {
                sum = sum.wrapping_add(self.of_parts(ir, op, ()));
                let uses = op.iter_operands(ir).zip(0..).map(|(value, at)| of_use(value, at));
                sum = uses.fold(sum, u64::wrapping_add);
                sum = op.iter_results(ir).flat_map(of_uses).fold(sum, u64::wrapping_sub);
            }
            if let Some(&inside) = self.insides.get(&op) {
                sum = sum.wrapping_add(inside);
                return Walk::Skip;
            }
            let blocks = op.regions(ir).into_iter().flat_map(|region| region.iter_blocks(ir));
            let arguments = blocks.flat_map(|block| block.iter_arguments(ir));
            sum = arguments.flat_map(of_uses).fold(sum, u64::wrapping_sub);
            Walk::Advance
        });
        self.insides.insert(root, sum);
        sum
    }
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
