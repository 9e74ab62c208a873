//! Folds arithmetic on integers.

use std::cell::LazyCell;
use std::cmp::Ordering;

use opsmith::attributes::ApInt;
use opsmith::{Attribute, FoldResult, Folded, Ir, List, Op, OpCast, Value};

use super::{elements, folds};
use crate::arith::constant::{from_bits, uniform_int};
use crate::arith::matching::{complement_of, operands_of, other_than, width_of};
use crate::arith::*;

/// An op with two integer operands.
struct Binary<'a> {
    ir: &'a Ir,
    constants: &'a [Option<Attribute>],
    lhs: Value,
    rhs: Value,
}

impl<'a> Binary<'a> {
    fn new(op: Op, ir: &'a Ir, constants: &'a [Option<Attribute>]) -> Self {
        Self { ir, constants, lhs: op.operand(ir, 0), rhs: op.operand(ir, 1) }
    }

    fn rhs_is(&self, test: impl FnOnce(&ApInt) -> bool) -> bool {
        self.constants[1].and_then(|rhs| uniform_int(self.ir, rhs)).is_some_and(|rhs| test(&rhs))
    }

    fn lhs_if(&self, condition: bool) -> Option<Folded> {
        condition.then(|| self.lhs.into())
    }

    /// The left operand if the right one is neutral, and the right one if it is absorbing.
    fn by_rhs(
        &self,
        is_neutral: fn(&ApInt) -> bool,
        absorbs: fn(&ApInt) -> bool,
    ) -> Option<Folded> {
        self.lhs_if(self.rhs_is(is_neutral))
            .or_else(|| self.rhs_is(absorbs).then(|| self.rhs.into()))
    }

    fn filled(&self, bits: fn(u32) -> ApInt) -> Option<Attribute> {
        let ty = self.lhs.ty(self.ir);
        from_bits(self.ir, ty, bits(width_of(self.ir, self.lhs)))
    }

    fn filled_if(&self, condition: bool, bits: fn(u32) -> ApInt) -> Option<Folded> {
        condition.then(|| self.filled(bits))?.map(Into::into)
    }

    fn map(&self, compute: impl Fn(&ApInt, &ApInt) -> Option<ApInt>) -> Option<Attribute> {
        self.constants[0]?;
        elements::map(self.ir, self.constants, self.lhs.ty(self.ir), |[a, b]| compute(a, b))
    }

    fn compute(&self, compute: impl Fn(&ApInt, &ApInt) -> Option<ApInt>) -> Option<Folded> {
        elements::poison(self.ir, self.constants).or_else(|| self.map(compute)).map(Into::into)
    }

    /// What `find` gives for the operands in one order or the other.
    fn either(&self, find: impl Fn(Value, Value) -> Option<Value>) -> Option<Folded> {
        find(self.lhs, self.rhs).or_else(|| find(self.rhs, self.lhs)).map(Into::into)
    }

    fn are_complements(&self) -> bool {
        self.either(|a, b| complement_of(self.ir, a).filter(|&a| a == b)).is_some()
    }

    /// `(a op b) op a` is `a op b`, for an idempotent `T`.
    fn repeated<T: OpCast>(&self) -> Option<Folded> {
        self.either(|inner, a| other_than(operands_of::<T>(self.ir, inner)?, a).map(|_| inner))
    }

    fn wrapping(
        &self,
        flags: impl FnOnce() -> IntegerOverflowFlags,
        checked: fn(&ApInt, &ApInt, bool) -> Option<ApInt>,
        wrapping: fn(&ApInt, &ApInt) -> ApInt,
    ) -> Option<Folded> {
        let flags = LazyCell::new(flags);
        self.compute(|a, b| {
            keeps_promises(*flags, |signed| checked(a, b, signed).is_some()).then(|| wrapping(a, b))
        })
    }

    /// A divisor that is poison is undefined, so poison is not passed on.
    fn quotient(&self, divide: impl Fn(&ApInt, &ApInt) -> Option<ApInt>) -> Option<Folded> {
        self.lhs_if(self.rhs_is(ApInt::is_one)).or_else(|| self.map(divide).map(Into::into))
    }

    fn truncated_quotient(&self, signed: bool, is_exact: bool) -> Option<Folded> {
        let divide = if signed { ApInt::signed_div } else { ApInt::unsigned_div };
        let promise = if signed { IntegerOverflowFlags::NSW } else { IntegerOverflowFlags::NUW };
        let other_factor = || {
            let product: MulIOp = self.lhs.defined_by(self.ir)?;
            let other = other_than([product.lhs(self.ir), product.rhs(self.ir)], self.rhs)?;
            product.overflow_flags(self.ir).contains(promise).then(|| other.into())
        };
        self.quotient(|a, b| divide(a, b).filter(|q| !is_exact || q.wrapping_mul(b) == *a))
            .or_else(other_factor)
    }

    fn remainder(&self, remainder: fn(&ApInt, &ApInt) -> Option<ApInt>) -> Option<Folded> {
        self.filled_if(self.rhs_is(ApInt::is_one), ApInt::zero)
            .or_else(|| self.map(remainder).map(Into::into))
    }

    fn shift(&self, shift: impl Fn(&ApInt, u32) -> Option<ApInt>) -> Option<Folded> {
        self.lhs_if(self.rhs_is(ApInt::is_zero)).or_else(|| {
            self.compute(|a, count| {
                shift(a, u32::try_from(count.to_u64()?).ok().filter(|&count| count < a.width())?)
            })
        })
    }

    fn shift_right(&self, signed: bool, is_exact: bool) -> Option<Folded> {
        self.shift(|a, count| {
            (!is_exact || a.trailing_zeros() >= count).then(|| a.shift_right(count, signed))
        })
    }

    fn extreme(&self, signed: bool, wanted: Ordering) -> Option<Folded> {
        let [mut neutral, mut absorbing]: [fn(&ApInt) -> bool; 2] = match signed {
            true => {
                [|n| *n == ApInt::signed_min(n.width()), |n| *n == ApInt::signed_max(n.width())]
            }
            false => [ApInt::is_zero, ApInt::is_all_ones],
        };
        if wanted == Ordering::Less {
            std::mem::swap(&mut neutral, &mut absorbing);
        }
        let compare = if signed { ApInt::signed_cmp } else { ApInt::unsigned_cmp };
        self.lhs_if(self.lhs == self.rhs).or_else(|| self.by_rhs(neutral, absorbing)).or_else(
            || self.compute(|a, b| Some(if compare(a, b) == wanted { a } else { b }.clone())),
        )
    }

    fn extended_product(&self, signed: bool) -> Option<Folded> {
        if self.rhs_is(ApInt::is_zero) {
            return Some(pair(self.rhs, self.rhs));
        }
        if !signed && self.rhs_is(ApInt::is_one) {
            return Some(pair(self.lhs, self.filled(ApInt::zero)?));
        }
        let high = self.map(|a, b| {
            let (width, extend) = (a.width(), if signed { ApInt::sext } else { ApInt::zext });
            let product = extend(a, 2 * width).wrapping_mul(&extend(b, 2 * width));
            Some(product.shift_right(width, false).trunc(width))
        })?;
        Some(pair(self.map(|a, b| Some(a.wrapping_mul(b)))?, high))
    }
}

fn pair(first: impl Into<FoldResult>, second: impl Into<FoldResult>) -> Folded {
    Folded::Results(List::from_slice(&[first.into(), second.into()]))
}

/// Whether a result `fits`, as signed and as unsigned, wherever the flags promise that.
pub(super) fn keeps_promises(flags: IntegerOverflowFlags, fits: impl Fn(bool) -> bool) -> bool {
    (!flags.contains(IntegerOverflowFlags::NSW) || fits(true))
        && (!flags.contains(IntegerOverflowFlags::NUW) || fits(false))
}

/// Each rule gets the op and its [`Binary`].
macro_rules! binary_folds {
    ($($name:ident: |$op:pat_param, $it:ident| $rule:expr;)*) => {
        folds! {$($name: |op, ir, constants| {
            let ($op, $it) = (op, Binary::new(*op, ir, constants));
            $rule
        };)*}
    };
}

binary_folds! {
    AddIOp: |op, it| it
        .lhs_if(it.rhs_is(ApInt::is_zero))
        .or_else(|| it.either(|difference, addend| {
            let [a, b] = operands_of::<SubIOp>(it.ir, difference)?;
            (b == addend).then_some(a)
        }))
        .or_else(|| it.wrapping(|| op.overflow_flags(it.ir), ApInt::checked_add, ApInt::wrapping_add));
    SubIOp: |op, it| it
        .filled_if(it.lhs == it.rhs, ApInt::zero)
        .or_else(|| it.lhs_if(it.rhs_is(ApInt::is_zero)))
        .or_else(|| Some(other_than(operands_of::<AddIOp>(it.ir, it.lhs)?, it.rhs)?.into()))
        .or_else(|| operands_of::<SubIOp>(it.ir, it.rhs).and_then(|[a, b]| (a == it.lhs).then(|| b.into())))
        .or_else(|| it.wrapping(|| op.overflow_flags(it.ir), ApInt::checked_sub, ApInt::wrapping_sub));
    MulIOp: |op, it| it
        .by_rhs(ApInt::is_one, ApInt::is_zero)
        .or_else(|| it.wrapping(|| op.overflow_flags(it.ir), ApInt::checked_mul, ApInt::wrapping_mul));

    DivSIOp: |op, it| it.truncated_quotient(true, op.is_exact(it.ir));
    DivUIOp: |op, it| it.truncated_quotient(false, op.is_exact(it.ir));
    CeilDivSIOp: |_, it| it.quotient(ApInt::signed_ceil_div);
    CeilDivUIOp: |_, it| it.quotient(ApInt::unsigned_ceil_div);
    FloorDivSIOp: |_, it| it.quotient(ApInt::signed_floor_div);
    RemSIOp: |_, it| it.remainder(ApInt::signed_rem);
    RemUIOp: |_, it| it.remainder(ApInt::unsigned_rem);

    AndIOp: |_, it| it
        .by_rhs(ApInt::is_all_ones, ApInt::is_zero)
        .or_else(|| it.filled_if(it.are_complements(), ApInt::zero))
        .or_else(|| it.repeated::<AndIOp>())
        .or_else(|| it.compute(|a, b| Some(a & b)));
    OrIOp: |_, it| it
        .by_rhs(ApInt::is_zero, ApInt::is_all_ones)
        .or_else(|| it.filled_if(it.are_complements(), ApInt::all_ones))
        .or_else(|| it.repeated::<OrIOp>())
        .or_else(|| it.compute(|a, b| Some(a | b)));
    XOrIOp: |_, it| it
        .lhs_if(it.rhs_is(ApInt::is_zero))
        .or_else(|| it.filled_if(it.lhs == it.rhs, ApInt::zero))
        .or_else(|| it.either(|inner, a| other_than(operands_of::<XOrIOp>(it.ir, inner)?, a)))
        .or_else(|| it.compute(|a, b| Some(a ^ b)));

    ShLIOp: |op, it| it.shift(|a, count| {
        let shifted = a.shift_left(count);
        let fits = |signed| shifted.shift_right(count, signed) == *a;
        keeps_promises(op.overflow_flags(it.ir), fits).then_some(shifted)
    });
    ShRSIOp: |op, it| it.shift_right(true, op.is_exact(it.ir));
    ShRUIOp: |op, it| it.shift_right(false, op.is_exact(it.ir));

    MaxSIOp: |_, it| it.extreme(true, Ordering::Greater);
    MaxUIOp: |_, it| it.extreme(false, Ordering::Greater);
    MinSIOp: |_, it| it.extreme(true, Ordering::Less);
    MinUIOp: |_, it| it.extreme(false, Ordering::Less);

    MulSIExtendedOp: |_, it| it.extended_product(true);
    MulUIExtendedOp: |_, it| it.extended_product(false);
    AddUIExtendedOp: |op, it| {
        let carry_type = op.overflow(it.ir).ty(it.ir);
        if it.rhs_is(ApInt::is_zero) {
            return Some(pair(it.lhs, from_bits(it.ir, carry_type, ApInt::zero(1))?));
        }
        let carry = elements::map(it.ir, it.constants, carry_type, |[a, b]| {
            Some(ApInt::from_u64(1, a.checked_add(b, false).is_none().into()))
        })?;
        Some(pair(it.map(|a, b| Some(a.wrapping_add(b)))?, carry))
    };
}
