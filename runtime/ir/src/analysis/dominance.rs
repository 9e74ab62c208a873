//! Dominance across nested regions.

use std::cell::RefCell;
use std::sync::Arc;

use opsmith_schema::NativeTrait;
use rustc_hash::FxHashMap;

use super::DomTree;
use crate::interfaces::{RegionKind, RegionKindInterface};
use crate::ir::{Block, Definition, Ir, Op, Region, Value};

impl Region {
    /// Whether a value must be defined before it is used. That is not so in a graph region, nor
    /// in a one-block region of an unregistered op, which might be one.
    #[track_caller]
    pub fn has_ssa_dominance(self, ir: &Ir) -> bool {
        !self.has_one_block(ir)
            || self.parent(ir).is_none_or(|op| op.info(ir).is_registered()) && !self.is_graph(ir)
    }

    /// Whether its op declares it a graph region.
    #[track_caller]
    pub fn is_graph(self, ir: &Ir) -> bool {
        self.parent(ir).is_some_and(|op| {
            let kind = |op: RegionKindInterface| op.region_kind(self.position(ir));
            op.has_trait(ir, NativeTrait::HasOnlyGraphRegion)
                || op.cast(ir).map(kind) == Some(RegionKind::Graph)
        })
    }
}

/// Answers whether one block, op or value dominates another, or post-dominates it.
///
/// It builds a region's tree at the first question about it. Its answers hold while ops are added,
/// moved and erased, as long as the blocks and the edges between them stay.
#[derive(Clone, Debug, Default)]
pub struct Dominance {
    post: bool,
    trees: RefCell<FxHashMap<Region, Arc<DomTree>>>,
}

impl Dominance {
    /// Dominance: `a` dominates `b` if every path to `b` has passed `a`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Post-dominance: `a` dominates `b` if every path out from `b` will pass `a`.
    pub fn post() -> Self {
        Self { post: true, ..Self::default() }
    }

    /// The tree of one region.
    pub fn tree(&self, ir: &Ir, region: Region) -> Arc<DomTree> {
        self.with_tree(ir, region, Arc::clone)
    }

    fn with_tree<R>(&self, ir: &Ir, region: Region, ask: impl FnOnce(&Arc<DomTree>) -> R) -> R {
        let build = if self.post { DomTree::post } else { DomTree::new };
        ask(self.trees.borrow_mut().entry(region).or_insert_with(|| Arc::new(build(ir, region))))
    }

    /// Forgets the tree of a region whose blocks or edges have changed.
    pub fn invalidate(&mut self, region: Region) {
        self.trees.get_mut().remove(&region);
    }

    /// Whether the entry of its region reaches `block`. Under post-dominance all blocks count.
    pub fn is_reachable(&self, ir: &Ir, block: Block) -> bool {
        let region = block.region(ir).filter(|_| !block.is_entry(ir));
        region.is_none_or(|region| self.with_tree(ir, region, |tree| tree.contains(block)))
    }

    /// Whether `a` is `b`, holds it, or dominates the block of its own region that does.
    pub fn block_dominates(&self, ir: &Ir, a: Block, b: Block) -> bool {
        let mut outwards = std::iter::successors(Some(b), |block| block.parent(ir)?.block(ir));
        let region = a.region(ir);
        outwards.find(|b| b.region(ir) == region).is_some_and(|b| self.sibling_dominates(ir, a, b))
    }

    fn sibling_dominates(&self, ir: &Ir, a: Block, b: Block) -> bool {
        a == b
            || a.is_entry(ir) && !self.post
            || a.region(ir)
                .is_some_and(|region| self.with_tree(ir, region, |tree| tree.dominates(a, b)))
    }

    /// Whether `a` is `b`, holds it, or dominates it.
    pub fn op_dominates(&self, ir: &Ir, a: Op, b: Op) -> bool {
        a.contains(ir, b) || self.op_properly_dominates(ir, a, b)
    }

    /// Whether `a` dominates `b` or an op that holds `b`, and is not that op. Within a graph
    /// region every op properly dominates every op, even itself.
    pub fn op_properly_dominates(&self, ir: &Ir, a: Op, b: Op) -> bool {
        let region = a.parent_region(ir);
        let mut outwards = std::iter::once(b).chain(b.ancestors(ir));
        let Some(b) = outwards.find(|b| b.parent_region(ir) == region) else { return false };
        let (Some(a_block), Some(b_block)) = (a.block(ir), b.block(ir)) else { return false };
        if a_block != b_block {
            return self.sibling_dominates(ir, a_block, b_block);
        }
        let (first, second) = if self.post { (b, a) } else { (a, b) };
        first.is_before(ir, second) || region.is_some_and(|region| !region.has_ssa_dominance(ir))
    }

    /// Whether the definition of `value` dominates `user`, so that it may be an operand there.
    pub fn value_dominates(&self, ir: &Ir, value: Value, user: Op) -> bool {
        match value.definition(ir) {
            Definition::Result(op, _) => self.op_properly_dominates(ir, op, user),
            Definition::Argument(block, _) => {
                user.block(ir).is_some_and(|used_in| self.block_dominates(ir, block, used_in))
            }
        }
    }
}
