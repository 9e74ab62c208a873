//! Simplifies `scf.for` and `scf.while`.

use std::collections::HashMap;

use opsmith::interfaces::LoopLikeOpInterfaceMethods;
use opsmith::{Attribute, Builder, Canonicalize, InsertPoint, Ir, List, Value};

use super::*;
use crate::arith::constant_bool;
use crate::scf::{ForOp, WhileOp};

/// Keeps some of the values that the terminator of a region passes on.
fn keep_passed(ir: &mut Ir, region: Region, keep: &[bool]) {
    let terminator = exit(ir, region);
    keep_operands(ir, terminator, keep);
}

impl Canonicalize for ForOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if feeds_itself(b, *self) {
            return false;
        }
        let (body, inits) = (self.region(b), self.init_args(b));
        let bounds = [self.lower_bound(b), self.upper_bound(b), self.step(b)];
        let turns = Turns::between(b, bounds, !self.unsigned_cmp(b));
        match turns {
            Some(Turns::None) => {
                b.replace(self, &inits);
                true
            }
            Some(Turns::One) => replace_by_region(b, *self, body, &[&bounds[..1], &inits].concat()),
            _ => self.forward_carried(b, turns.is_some()) | self.drop_unused(b),
        }
    }
}

impl ForOp {
    /// Replaces the carried values that never change, or that are always equal to another.
    fn forward_carried(self, ir: &mut Ir, is_entered: bool) -> bool {
        let (inits, arguments, results) =
            (self.init_args(ir), self.region_iter_args(ir), self.results(ir));
        let (terminator, mut changed) = (exit(ir, self.region(ir)), false);
        let mut first_with = HashMap::new();
        for (at, init) in inits.iter().copied().enumerate() {
            let next = terminator.operand(ir, at);
            let twin =
                if inits.len() > 1 { *first_with.entry((init, next)).or_insert(at) } else { at };
            let (inside, after) = if next == init || next == arguments[at] {
                (init, init)
            } else if is_entered && is_outside(ir, *self, next) {
                (arguments[twin], next)
            } else {
                (arguments[twin], results[twin])
            };
            changed |= forward(ir, arguments[at], inside) | forward(ir, results[at], after);
        }
        changed
    }

    fn drop_unused(self, b: &mut Builder<'_>) -> bool {
        let body = self.region(b);
        let pairs = self.region_iter_args(b).into_iter().zip(self.results(b));
        let keep =
            List::from_iter(pairs.map(|(inside, after)| inside.is_used(b) || after.is_used(b)));
        if !keep.contains(&false) {
            return false;
        }
        keep_operands(b, *self, &keep);
        keep_passed(b, body, &keep);
        keep_arguments(b, body, &keep);
        keep_results(b, *self, &keep);
        true
    }
}

impl Canonicalize for WhileOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if feeds_itself(b, *self) {
            return false;
        }
        let before = self.before(b);
        if exit(b, before).operand(b, 0).constant(b) == Some(Attribute::FALSE) {
            let inits = self.operands(b);
            let passed = inline(b, before, InsertPoint::Before(*self), &inits);
            b.replace(self, &passed[1..]);
            return true;
        }
        self.forward_passed(b) | self.forward_carried(b) | self.drop_unused(b)
    }
}

impl WhileOp {
    /// Replaces what `scf.condition` passes on, where that is the condition itself, an outer value
    /// or a repeat.
    fn forward_passed(self, b: &mut Builder<'_>) -> bool {
        let (test, arguments, results) =
            (exit(b, self.before(b)), self.after(b).arguments(b), self.results(b));
        let (mut first_with, mut changed) = (HashMap::new(), false);
        for at in 0..results.len() {
            if !arguments[at].is_used(b) && !results[at].is_used(b) {
                continue;
            }
            let passed = test.operand(b, at + 1);
            let twin = *first_with.entry(passed).or_insert(at);
            let (inside, after) = if is_outside(b, *self, passed) {
                (passed, passed)
            } else if passed == test.operand(b, 0) {
                (constant_bool(b, true), constant_bool(b, false))
            } else {
                (arguments[twin], results[twin])
            };
            changed |= forward(b, arguments[at], inside) | forward(b, results[at], after);
        }
        changed
    }

    /// Replaces the carried values that never change.
    fn forward_carried(self, ir: &mut Ir) -> bool {
        let [test, repeat] = [self.before(ir), self.after(ir)].map(|region| exit(ir, region));
        let (received, mut changed) = (self.after(ir).arguments(ir), false);
        for (at, argument) in self.before(ir).arguments(ir).into_iter().enumerate() {
            let (init, next): (Value, Value) = (self.operand(ir, at), repeat.operand(ir, at));
            let position = received.iter().position(|&received| received == next);
            let source = position.map_or(next, |position| test.operand(ir, position + 1));
            changed |= (source == init || source == argument) && forward(ir, argument, init);
        }
        changed
    }

    fn drop_unused(self, b: &mut Builder<'_>) -> bool {
        let (before, after) = (self.before(b), self.after(b));
        let carried =
            List::from_iter(before.arguments(b).iter().map(|argument| argument.is_used(b)));
        let pairs = after.arguments(b).into_iter().zip(self.results(b));
        let passed =
            List::from_iter(pairs.map(|(inside, out)| inside.is_used(b) || out.is_used(b)));
        if !carried.contains(&false) && !passed.contains(&false) {
            return false;
        }
        keep_operands(b, *self, &carried);
        keep_passed(b, after, &carried);
        keep_arguments(b, before, &carried);
        keep_passed(b, before, &passed);
        keep_arguments(b, after, &passed);
        keep_results(b, *self, &passed);
        true
    }
}
