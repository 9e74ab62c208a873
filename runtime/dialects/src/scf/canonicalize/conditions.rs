//! Simplifies `scf.if`.

use std::collections::HashMap;
use std::iter::successors;

use opsmith::{
    Attribute, Builder, Canonicalize, InsertPoint, Ir, Op, Region, Type, Use, Value, Walk,
};

use super::branches::simplify_results;
use super::*;
use crate::arith::{SelectOp, complement, complement_of, constant_bool};
use crate::cf::{assume, uses_by};
use crate::scf::IfOp;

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
            || self.join_following(b)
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
            changed |= assume(b, truth, &uses_inside(b, condition, region));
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

    /// `op` with its regions in the order of ours, if it is an `scf.if` on the same condition or on
    /// its negation.
    fn align(self, ir: &Ir, op: Op) -> Option<Aligned> {
        let other: Self = op.cast(ir)?;
        let (ours, theirs, mut regions) =
            (self.condition(ir), other.condition(ir), other.branches(ir));
        if complement_of(ir, ours) == Some(theirs) || complement_of(ir, theirs) == Some(ours) {
            regions.reverse();
        } else if ours != theirs {
            return None;
        }
        Some(Aligned { op, regions })
    }

    /// Joins a run of `scf.if`s on one condition. Its first does that for all, so that no op moves
    /// twice.
    fn join_following(self, b: &mut Builder<'_>) -> bool {
        let is_aligned = |op: Option<Op>| op.and_then(|op| self.align(b, op)).is_some();
        if !is_aligned(self.next(b)) || is_aligned(self.prev(b)) {
            return false;
        }
        let later = successors(self.next(b), |op| op.next(b)).map_while(|op| self.align(b, op));
        let first = Aligned { op: *self, regions: self.branches(b) };
        let run = Vec::from_iter(std::iter::once(first).chain(later));
        use_yielded_values(b, &run);

        let types = run.iter().flat_map(|member| member.op.result_types(b)).collect();
        let joined = with_results(b, *self, types);
        for (side, target) in joined.regions(b).into_iter().enumerate() {
            append_bodies(b, target, run[1..].iter().map(|member| member.regions[side]));
        }
        let mut results = &joined.results(b)[..];
        for Aligned { op, .. } in run {
            let own;
            (own, results) = results.split_at(op.num_results(b));
            b.replace(op, own);
        }
        true
    }

    /// Two conditions, one directly inside the other and with no `else`, become one.
    fn join_nested(self, b: &mut Builder<'_>) -> bool {
        let then = self.then_region(b);
        let Some(inner) = only_op::<Self>(b, then) else { return false };
        if !self.else_region(b).is_empty(b) || !inner.else_region(b).is_empty(b) {
            return false;
        }
        // The inner condition may be poison where the outer one is false, and `andi` would be too.
        let never = constant_bool(b, false);
        let both = SelectOp::build(b, self.condition(b), inner.condition(b), never).result(b);
        self.set_condition(b, both);
        replace_by_region(b, *inner, inner.then_region(b), &[])
    }
}

fn regions_around(ir: &Ir, op: Op) -> impl Iterator<Item = Region> {
    successors(op.parent_region(ir), |region| region.parent_region(ir))
}

/// The uses of an outer `value` inside `region`, at the cost of the ops there or of its uses, whichever are
/// fewer.
fn uses_inside(ir: &Ir, value: Value, region: Region) -> Vec<Use> {
    let (mut budget, mut found) = (value.iter_uses(ir), Vec::new());
    let walk = region.walk(ir, |op: Op| {
        found.extend(uses_by(ir, op, value));
        if budget.next().is_some() { Walk::Advance } else { Walk::Interrupt }
    });
    if !walk.was_interrupted() {
        return found;
    }
    let home = value.region(ir);
    let is_inside = |user: Op| {
        regions_around(ir, user)
            .take_while(|&outer| Some(outer) != home)
            .any(|outer| outer == region)
    };
    value.iter_uses(ir).filter(|used| is_inside(used.user)).collect()
}

/// An `scf.if` of a run, and its regions for when the run's condition holds and when it does not.
struct Aligned {
    op: Op,
    regions: [Region; 2],
}

/// Makes each region of a run use what the earlier ones on its side yield, and not their results.
fn use_yielded_values(ir: &mut Ir, run: &[Aligned]) {
    let mut later_sides: HashMap<Region, usize> =
        run.iter().flat_map(|member| member.regions.into_iter().zip(0..)).collect();
    for Aligned { op, regions } in run {
        for region in regions {
            later_sides.remove(region);
        }
        for (at, result) in op.results(ir).into_iter().enumerate() {
            for Use { user, position } in result.uses(ir) {
                let side = regions_around(ir, user).find_map(|region| later_sides.get(&region));
                if let Some(&side) = side {
                    user.set_operand(ir, position, exit(ir, regions[side]).operand(ir, at));
                }
            }
        }
    }
}

/// Moves the ops of `sources` to the end of `target`, which then yields what they all did. Any of
/// the regions may be empty.
fn append_bodies(ir: &mut Ir, target: Region, sources: impl Iterator<Item = Region>) {
    let mut yielded = Vec::new();
    for source in sources {
        match exit_of(ir, target) {
            None => target.append(ir, source),
            Some(_) if source.is_empty(ir) => {}
            Some(terminator) => {
                yielded.extend(inline(ir, source, InsertPoint::Before(terminator), &[]));
            }
        }
    }
    if let Some(terminator) = exit_of(ir, target) {
        let end = terminator.num_operands(ir);
        terminator.splice_operands(ir, end..end, &yielded);
    }
}
