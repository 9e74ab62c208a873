//! Simplifies `scf.index_switch` and `scf.execute_region`, and the results of any op that runs one
//! of its regions once.

use opsmith::interfaces::FunctionOpInterface;
use opsmith::{Block, Builder, Canonicalize, Ir, List, NativeTrait, Op};

use super::*;
use crate::cf::BranchOp;
use crate::scf::{ExecuteRegionOp, IndexSwitchOp, YieldOp, known_i64};

fn yields(ir: &Ir, op: Op) -> List<YieldOp> {
    let blocks = op.regions(ir).into_iter().flat_map(|region| region.iter_blocks(ir));
    blocks.filter_map(|block| block.last_op(ir)?.cast(ir)).collect()
}

/// Forwards each result that is always one outer value, and drops the unused ones.
pub(super) fn simplify_results(b: &mut Builder<'_>, op: Op) -> bool {
    if op.num_results(b) == 0 {
        return false;
    }
    let (yields, results, mut changed) = (yields(b, op), op.results(b), false);
    for (at, &result) in results.iter().enumerate() {
        let Some(first) = yields.first().map(|exit| exit.operand(b, at)) else { break };
        if yields.iter().all(|exit| exit.operand(b, at) == first) && is_outside(b, op, first) {
            changed |= forward(b, result, first);
        }
    }
    let keep = List::from_iter(results.iter().map(|result| result.is_used(b)));
    if !keep.contains(&false) {
        return changed;
    }
    yields.into_iter().for_each(|exit| keep_operands(b, *exit, &keep));
    keep_results(b, op, &keep);
    true
}

impl Canonicalize for IndexSwitchOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if feeds_itself(b, *self) {
            return false;
        }
        let cases = self.cases(b);
        let position = match known_i64(b, self.arg(b)) {
            Some(known) => cases.iter().position(|&case| case == known).map_or(0, |case| case + 1),
            None if cases.is_empty() => 0,
            None => return simplify_results(b, *self),
        };
        // A region may have arguments, although nothing gives them a value.
        let taken = self.region(b, position);
        taken.arguments(b).is_empty() && replace_by_region(b, *self, taken, &[])
    }
}

impl Canonicalize for ExecuteRegionOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if feeds_itself(b, *self) {
            return false;
        }
        let region = self.region(b);
        if self.no_inline(b) {
            return simplify_results(b, *self);
        }
        if region.has_one_block(b) && exit(b, region).is::<YieldOp>(b) {
            return replace_by_region(b, *self, region, &[]);
        }
        self.inline_blocks(b) || simplify_results(b, *self)
    }
}

impl ExecuteRegionOp {
    /// Moves its blocks out, where the parent may have several.
    fn inline_blocks(self, b: &mut Builder<'_>) -> bool {
        let takes_blocks = |parent: Op| {
            (parent.is::<FunctionOpInterface>(b) || parent.is::<Self>(b))
                && !parent.has_trait(b, NativeTrait::SingleBlock)
        };
        let Some(block) = self.block(b).filter(|_| self.parent(b).is_some_and(takes_blocks)) else {
            return false;
        };
        // Those further on in the block go first, so that each split moves only the ops between two.
        let later = std::iter::successors(Some(*self), |op| op.next(b));
        let all = later.filter_map(|op| op.cast::<Self>(b)).filter(|op| !op.no_inline(b));
        for op in Vec::from_iter(all).into_iter().rev() {
            op.split_and_inline(&mut Builder::before(b, op), block);
        }
        true
    }

    fn split_and_inline(self, b: &mut Builder<'_>, block: Block) {
        let (region, location) = (self.region(b), self.location(b));
        let (entry, rest) = (block_of(b, region), block.split_before(b, *self));
        BranchOp::build(&mut b.in_block(block), &[], entry);
        for exit in yields(b, *self) {
            let results = exit.results(b);
            BranchOp::build(&mut Builder::before(b, exit), &results, rest);
            exit.erase(b);
        }
        region.inline_before(b, rest);
        let types = self.result_types(b);
        let results =
            List::from_iter(types.into_iter().map(|ty| rest.add_argument(b, ty, location)));
        b.replace(self, &results);
    }
}
