//! Simplifies `scf.for` and `scf.while`.

use std::collections::HashMap;

use opsmith::{Attribute, Builder, Canonicalize, InsertPoint};

use super::carried::{Edge, drop_unneeded, forward_all};
use super::*;
use crate::arith::constant_bool;
use crate::scf::{ForOp, WhileOp};

impl Canonicalize for ForOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if feeds_itself(b, *self) {
            return false;
        }
        let (body, inits) = (self.region(b), self.init_args(b));
        let bounds @ [lower, ..] = [self.lower_bound(b), self.upper_bound(b), self.step(b)];
        let turns = Turns::between(b, bounds, !self.unsigned_cmp(b));
        match turns {
            Some(Turns::None) => {
                b.replace(self, &inits);
                return true;
            }
            Some(Turns::One) => {
                return replace_by_region(b, *self, body, &[&[lower], &inits[..]].concat());
            }
            Some(Turns::Several) | None => {}
        }
        let edges = [Edge {
            terminator: exit(b, body),
            target: body,
            len: inits.len(),
            leaves: Some(*self),
        }];
        // A carried value may never change, or always be equal to another.
        let mut first_with = HashMap::new();
        let forwarded = forward_all(b, &edges, |b, edge, at| {
            let (init, next) = (inits[at], edge.passed(b, at));
            if next == init || next == edge.argument(b, at) {
                return (init, Some(init));
            }
            let twin =
                if edge.len > 1 { *first_with.entry((init, next)).or_insert(at) } else { at };
            let is_known = turns.is_some() && is_outside(b, *self, next);
            (edge.argument(b, twin), if is_known { Some(next) } else { edge.result(b, twin) })
        });
        forwarded | drop_unneeded(b, *self, &edges, lower)
    }
}

impl Canonicalize for WhileOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        if feeds_itself(b, *self) {
            return false;
        }
        let (before, after, inits) = (self.before(b), self.after(b), self.operands(b));
        let (test, repeat) = (exit(b, before), exit(b, after));
        if test.operand(b, 0).constant(b) == Some(Attribute::FALSE) {
            let passed = inline(b, before, InsertPoint::Before(*self), &inits);
            b.replace(self, &passed[1..]);
            return true;
        }
        let back = Edge { terminator: repeat, target: before, len: inits.len(), leaves: None };
        let onward =
            Edge { terminator: test, target: after, len: self.num_results(b), leaves: Some(*self) };
        let mut first_with = HashMap::new();
        let forwarded = forward_all(b, &[onward, back], |b, edge, at| {
            let (passed, argument) = (edge.passed(b, at), edge.argument(b, at));
            if edge.terminator == repeat {
                // A carried value may never change.
                let received = onward.position_of_argument(b, passed);
                let source = received.map_or(passed, |at| onward.passed(b, at));
                let is_fixed = source == inits[at] || source == argument;
                (if is_fixed { inits[at] } else { argument }, None)
            } else if is_outside(b, *self, passed) {
                (passed, Some(passed))
            } else if passed == test.operand(b, 0) {
                (constant_bool(b, true), Some(constant_bool(b, false)))
            } else {
                let twin = *first_with.entry(passed).or_insert(at);
                (edge.argument(b, twin), edge.result(b, twin))
            }
        });
        forwarded | drop_unneeded(b, *self, &[back, onward], test.operand(b, 0))
    }
}
