//! Simplifies `scf.parallel` and `scf.forall`.

use opsmith::attributes::ApInt;
use opsmith::interfaces::LoopLikeOpInterfaceMethods;
use opsmith::types::DYNAMIC;
use opsmith::{Builder, Canonicalize, InsertPoint, Ir, List, Value};

use super::*;
use crate::arith::constant_index;
use crate::scf::{ForallOp, ParallelOp, known_i64};

impl Canonicalize for ParallelOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if feeds_itself(b, *self) {
            return false;
        }
        let lists = self.bounds(b);
        let turns = |at: usize| Turns::between(b, lists.each_ref().map(|list| list[at]), true);
        let turns = List::from_iter((0..lists[0].len()).map(turns));
        if turns.contains(&Some(Turns::None)) {
            let inits = self.init_vals(b);
            b.replace(self, &inits);
            return true;
        }
        let keep = List::from_iter(turns.iter().map(|&turns| turns != Some(Turns::One)));
        if !keep.contains(&true) {
            return self.run_once(b, &lists[0]);
        }
        if !keep.contains(&false) {
            return self.join_nested(b);
        }
        let body = self.region(b);
        for (at, counter) in body.arguments(b).into_iter().enumerate().filter(|&(at, _)| !keep[at])
        {
            forward(b, counter, lists[0][at]);
        }
        keep_arguments(b, body, &keep);
        self.set_bounds(b, lists.map(|list| kept(list, &keep)));
        true
    }
}

impl ParallelOp {
    /// The lower bounds, upper bounds and steps.
    fn bounds(self, ir: &Ir) -> [List<Value>; 3] {
        [self.lower_bound(ir), self.upper_bound(ir), self.step(ir)]
    }

    fn set_bounds(self, ir: &mut Ir, [lower, upper, step]: [List<Value>; 3]) {
        self.set_lower_bound(ir, &lower);
        self.set_upper_bound(ir, &upper);
        self.set_step(ir, &step);
    }

    fn run_once(self, b: &mut Builder<'_>, counters: &[Value]) -> bool {
        let (body, here) = (self.region(b), InsertPoint::Before(*self));
        let reduce = exit(b, body);
        self.region_block(b).inline(b, here, counters);
        let mut results = List::new();
        for (at, init) in self.init_vals(b).into_iter().enumerate() {
            let (region, value) = (reduce.region(b, at), reduce.operand(b, at));
            results.extend(inline(b, region, here, &[init, value]));
        }
        b.erase(reduce);
        b.replace(self, &results);
        true
    }

    /// Takes over the loops of a nest that is all of its body, if neither has results.
    fn join_nested(self, b: &mut Builder<'_>) -> bool {
        let block = self.region_block(b);
        let Some(inner) = only_op::<Self>(b, self.region(b)) else { return false };
        let is_fixed = inner.iter_operands(b).all(|bound| bound.block(b) != Some(block));
        if !is_fixed || self.num_results(b) > 0 || inner.num_results(b) > 0 {
            return false;
        }
        let mut bounds = self.bounds(b);
        bounds.iter_mut().zip(inner.bounds(b)).for_each(|(ours, theirs)| ours.extend(theirs));
        self.set_bounds(b, bounds);
        let body = inner.region(b);
        let counters = body.arguments(b).into_iter().map(|counter| {
            let (ty, location) = (counter.ty(b), counter.location(b));
            block.add_argument(b, ty, location)
        });
        let counters = List::from_iter(counters);
        replace_by_region(b, *inner, body, &counters)
    }
}

/// A bound or a step of an `scf.forall`.
#[derive(Clone, Copy, PartialEq)]
enum Bound {
    Static(i64),
    Dynamic(Value),
}

impl Bound {
    fn known(self) -> Option<ApInt> {
        if let Self::Static(known) = self { Some(ApInt::from_i64(64, known)) } else { None }
    }
}

/// Puts `values` where `integers` has a gap, except that a constant counts as static.
fn join(ir: &Ir, integers: &[i64], values: List<Value>) -> List<Bound> {
    let mut values = values.into_iter();
    let bound = |&integer: &i64| match (integer == DYNAMIC).then(|| values.next()).flatten() {
        None => Bound::Static(integer),
        Some(value) => known_i64(ir, value)
            .filter(|&known| known != DYNAMIC)
            .map_or(Bound::Dynamic(value), Bound::Static),
    };
    integers.iter().map(bound).collect()
}

fn split(bounds: List<Bound>) -> (Vec<i64>, Vec<Value>) {
    let (mut integers, mut values) = (Vec::new(), Vec::new());
    for bound in bounds {
        integers.push(match bound {
            Bound::Static(integer) => integer,
            Bound::Dynamic(value) => {
                values.push(value);
                DYNAMIC
            }
        });
    }
    (integers, values)
}

impl ForallOp {
    /// The lower bounds, upper bounds and steps.
    fn bounds(self, ir: &Ir) -> [List<Bound>; 3] {
        [
            join(ir, self.static_lower_bound(ir), self.dynamic_lower_bound(ir)),
            join(ir, self.static_upper_bound(ir), self.dynamic_upper_bound(ir)),
            join(ir, self.static_step(ir), self.dynamic_step(ir)),
        ]
    }

    fn set_bounds(self, ir: &mut Ir, bounds: [List<Bound>; 3]) {
        let [lower, upper, step] = bounds.map(split);
        self.set_static_lower_bound(ir, &lower.0);
        self.set_dynamic_lower_bound(ir, &lower.1);
        self.set_static_upper_bound(ir, &upper.0);
        self.set_dynamic_upper_bound(ir, &upper.1);
        self.set_static_step(ir, &step.0);
        self.set_dynamic_step(ir, &step.1);
    }
}

impl Canonicalize for ForallOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if feeds_itself(b, *self) {
            return false;
        }
        let (bounds, outputs, body) = (self.bounds(b), self.outputs(b), self.region(b));
        let [lower, upper, step] = &bounds;
        let turns =
            |at: usize| Turns::of(&lower[at].known()?, &upper[at].known()?, step[at].known(), true);
        let turns = List::from_iter((0..lower.len()).map(turns));
        if turns.contains(&Some(Turns::None)) {
            b.replace(self, &outputs);
            return true;
        }
        let mut changed = false;
        for (at, counter) in self.induction_vars(b).into_iter().enumerate() {
            if let (Some(Turns::One), Bound::Static(only)) = (turns[at], lower[at])
                && counter.is_used(b)
            {
                let only = constant_index(b, only);
                changed |= forward(b, counter, only);
            }
        }
        // A mapping ties each loop to processors, so then every loop stays.
        let is_mapped = self.mapping(b).is_some_and(|mapping| !mapping.is_empty());
        let mut keep =
            List::from_iter(turns.iter().map(|&turns| is_mapped || turns != Some(Turns::One)));
        let dynamic = bounds.iter().flatten().filter(|bound| bound.known().is_none()).count();
        if keep.contains(&false) || dynamic + outputs.len() != self.num_operands(b) {
            self.set_bounds(b, bounds.map(|list| kept(list, &keep)));
            keep.extend(outputs.iter().map(|_| true));
            keep_arguments(b, body, &keep);
            return true;
        }
        let updates_nothing = exit(b, body).region(b, 0).iter_ops(b).next().is_none();
        if keep.is_empty() && updates_nothing {
            inline(b, body, InsertPoint::Before(*self), &outputs);
            b.replace(self, &outputs);
            return true;
        }
        changed
    }
}
