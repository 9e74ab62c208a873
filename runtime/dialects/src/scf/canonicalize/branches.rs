//! Simplifies the ops that run one region once.

use opsmith::interfaces::FunctionOpInterface;
use opsmith::{
    Attribute, Block, Builder, Canonicalize, InsertPoint, Ir, List, NativeTrait, Op, Region, Type,
    Value,
};

use super::*;
use crate::arith::{AndIOp, SelectOp, assume, complement, complement_of};
use crate::cf::BranchOp;
use crate::scf::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp, known_i64};

fn yields(ir: &Ir, op: Op) -> List<YieldOp> {
    let blocks = op.regions(ir).into_iter().flat_map(|region| region.iter_blocks(ir));
    blocks.filter_map(|block| block.last_op(ir)?.cast(ir)).collect()
}

/// Forwards each result that is always one outer value, and drops the unused ones.
fn simplify_results(b: &mut Builder<'_>, op: Op) -> bool {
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

impl Canonicalize for IfOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if feeds_itself(b, *self) {
            return false;
        }
        if let Some(known) = known_int(b, self.condition(b)) {
            let taken = self.region(b, known.is_zero().into());
            if taken.is_empty(b) {
                b.erase(self);
                return true;
            }
            return replace_by_region(b, *self, taken, &[]);
        }
        self.drop_empty_else(b)
            || self.drop_negation(b)
            || self.propagate_condition(b)
            || self.select_results(b)
            || simplify_results(b, *self)
            || self.join_previous(b)
            || self.join_nested(b)
    }
}

impl IfOp {
    fn branches(self, ir: &Ir) -> [Region; 2] {
        [self.then_region(ir), self.else_region(ir)]
    }

    fn drop_empty_else(self, ir: &mut Ir) -> bool {
        let otherwise = self.else_region(ir);
        let is_idle =
            self.num_results(ir) == 0 && !otherwise.is_empty(ir) && does_nothing(ir, otherwise);
        is_idle.then(|| otherwise.clear(ir)).is_some()
    }

    fn drop_negation(self, ir: &mut Ir) -> bool {
        let [then, otherwise] = self.branches(ir);
        let (Some(positive), Some(second)) =
            (complement_of(ir, self.condition(ir)), otherwise.entry(ir))
        else {
            return false;
        };
        let first = block_of(ir, then);
        self.set_condition(ir, positive);
        then.push(ir, second);
        otherwise.push(ir, first);
        true
    }

    /// The condition is known inside each branch.
    fn propagate_condition(self, b: &mut Builder<'_>) -> bool {
        let (condition, mut changed) = (self.condition(b), false);
        if condition.has_one_use(b) {
            return false;
        }
        for (region, truth) in self.branches(b).into_iter().zip([true, false]) {
            let users = region.walker().collect(b);
            changed |= assume(b, condition, truth, users);
        }
        changed
    }

    /// A result that only chooses between outer values needs no region.
    fn select_results(self, b: &mut Builder<'_>) -> bool {
        let (condition, mut changed) = (self.condition(b), false);
        for (at, result) in self.results(b).into_iter().enumerate() {
            let [yes, no] = self.branches(b).map(|region| exit(b, region).operand(b, at));
            if !result.is_used(b) || yes == no {
                continue;
            }
            let chosen = match [yes, no]
                .map(|value| value.constant(b).filter(|_| value.ty(b) == Type::I1))
            {
                [Some(Attribute::TRUE), Some(Attribute::FALSE)] => Some(condition),
                [Some(Attribute::FALSE), Some(Attribute::TRUE)] => complement(b, condition),
                _ => (is_outside(b, *self, yes) && is_outside(b, *self, no))
                    .then(|| SelectOp::build(b, condition, yes, no).result(b)),
            };
            changed |= chosen.is_some_and(|chosen| forward(b, result, chosen));
        }
        changed
    }

    /// Joins it to an `scf.if` just before it on the same condition, or on its negation.
    fn join_previous(self, b: &mut Builder<'_>) -> bool {
        let Some(first) = self.prev(b).and_then(|op| op.cast::<Self>(b)) else { return false };
        let (theirs, ours, mut regions) = (first.condition(b), self.condition(b), self.branches(b));
        if complement_of(b, ours) == Some(theirs) || complement_of(b, theirs) == Some(ours) {
            regions.reverse();
        } else if ours != theirs {
            return false;
        }
        let types = first.result_types(b).into_iter().chain(self.result_types(b)).collect();
        let joined = with_results(b, *first, types);
        let earlier = first.results(b);
        for (target, source) in joined.regions(b).into_iter().zip(regions) {
            if source.is_empty(b) {
                continue;
            }
            if target.is_empty(b) {
                target.append(b, source);
                continue;
            }
            let terminator = exit(b, target);
            let mut yielded = terminator.operands(b);
            for (&result, &value) in earlier.iter().zip(&yielded) {
                result.replace_uses_if(b, value, |ir, used| {
                    used.user.parent_region(ir).is_some_and(|inner| source.contains(ir, inner))
                });
            }
            yielded.extend(inline(b, source, InsertPoint::Before(terminator), &[]));
            terminator.set_operands(b, &yielded);
        }
        let results = joined.results(b);
        b.replace(self, &results[earlier.len()..]);
        b.replace(first, &results[..earlier.len()]);
        true
    }

    /// Two conditions, one directly inside the other and with no `else`, become one.
    fn join_nested(self, b: &mut Builder<'_>) -> bool {
        let then = self.then_region(b);
        let only_op = exit(b, then).prev(b).filter(|op| op.prev(b).is_none());
        let Some(inner) = only_op.and_then(|op| op.cast::<Self>(b)) else { return false };
        if !self.else_region(b).is_empty(b) || !inner.else_region(b).is_empty(b) {
            return false;
        }
        let [outer_test, inner_test]: [Value; 2] = [self, inner].map(|op| op.condition(b));
        let both = AndIOp::build(b, outer_test, inner_test).result(b);
        self.set_condition(b, both);
        let body = inner.then_region(b);
        replace_by_region(b, *inner, body, &[])
    }
}
