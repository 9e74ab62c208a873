//! Folds comparisons and `select`.

use std::cmp::Ordering;

use opsmith::attributes::{ApFloat, ApInt};
use opsmith::{Attribute, Fold, Folded, Ir, Value};

use super::elements;
use super::float::allows;
use crate::arith::constant::{from_bits, uniform_float, uniform_int};
use crate::arith::matching::{input_of, other_than};
use crate::arith::*;

fn bit(value: bool) -> ApInt {
    ApInt::from_u64(1, value.into())
}

impl Fold for CmpIOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (lhs, rhs) = (self.lhs(ir), self.rhs(ir));
        if lhs != rhs && constants == [None, None] {
            return None;
        }
        let (predicate, ty) = (self.predicate(ir), self.result(ir).ty(ir));
        if lhs == rhs {
            return from_bits(ir, ty, bit(predicate.accepts(Ordering::Equal))).map(Into::into);
        }
        if constants[1].is_none() {
            self.set_operands(ir, &[rhs, lhs]);
            self.set_predicate(ir, predicate.swapped());
            return Some(Folded::InPlace);
        }
        let computed = elements::poison(ir, constants).or_else(|| {
            elements::map(ir, constants, ty, |[a, b]| Some(bit(predicate.holds(a, b))))
        });
        computed.map(Into::into).or_else(|| self.tested_bit(ir).map(Into::into))
    }
}

impl CmpIOp {
    /// The `i1` that it only tests, perhaps after that was widened.
    fn tested_bit(self, ir: &Ir) -> Option<Value> {
        let (lhs, rhs) = (self.lhs(ir), known_int(ir, self.rhs(ir))?);
        let source = match self.predicate(ir) {
            CmpIPredicate::Ne if rhs.is_zero() => {
                input_of::<ExtSIOp>(ir, lhs).or_else(|| input_of::<ExtUIOp>(ir, lhs)).unwrap_or(lhs)
            }
            CmpIPredicate::Eq if rhs.is_one() => input_of::<ExtUIOp>(ir, lhs).unwrap_or(lhs),
            _ => return None,
        };
        (source.ty(ir) == self.result(ir).ty(ir)).then_some(source)
    }
}

impl Fold for CmpFOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        if constants == [None, None] {
            return None;
        }
        let types @ [_, ty] = [self.lhs(ir).ty(ir), self.result(ir).ty(ir)];
        let (predicate, flags) = (self.predicate(ir), self.fastmath(ir));
        let is_nan = |&constant: &Attribute| {
            uniform_float(ir, constant).is_some_and(|value| value.is_nan() && allows(flags, value))
        };
        let folded = if constants.iter().flatten().any(is_nan) {
            from_bits(ir, ty, bit(predicate.accepts(None)))
        } else {
            elements::map_floats(ir, constants, types, |[a, b]: [ApFloat; 2]| {
                (allows(flags, a) && allows(flags, b)).then(|| bit(predicate.holds(a, b)))
            })
        };
        folded.or_else(|| elements::poison(ir, constants)).map(Into::into)
    }
}

impl Fold for SelectOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (condition, yes, no) = (self.condition(ir), self.true_value(ir), self.false_value(ir));
        let known = |at: usize| uniform_int(ir, constants[at]?);
        let is_poison = |at: usize| elements::poison(ir, &constants[at..=at]).is_some();
        if let Some(known) = known(0) {
            return Some(if known.is_zero() { no } else { yes }.into());
        }
        if yes == no || is_poison(2) {
            return Some(yes.into());
        }
        if is_poison(1) {
            return Some(no.into());
        }
        let ty = yes.ty(ir);
        if condition.ty(ir) == ty && known(1) == Some(bit(true)) && known(2) == Some(bit(false)) {
            return Some(condition.into());
        }
        if let Some(test) = condition.defined_by::<CmpIOp>(ir)
            && other_than([test.lhs(ir), test.rhs(ir)], yes) == Some(no)
        {
            match test.predicate(ir) {
                CmpIPredicate::Eq => return Some(no.into()),
                CmpIPredicate::Ne => return Some(yes.into()),
                _ => {}
            }
        }
        constants[0]?;
        let choose = |[which, a, b]: &[ApInt; 3]| Some(if which.is_zero() { b } else { a }.clone());
        elements::map(ir, constants, ty, choose).map(Into::into)
    }
}
