//! Folds arithmetic on floats.

use std::cmp::Ordering;

use opsmith::attributes::ApFloat;
use opsmith::{Attribute, Folded, Ir, Op};

use super::{elements, folds};
use crate::arith::constant::uniform_float;
use crate::arith::*;

/// Whether the flags allow an op to take or give `value`.
pub(super) fn allows(flags: FastMathFlags, value: ApFloat) -> bool {
    !(flags.contains(FastMathFlags::NNAN) && value.is_nan()
        || flags.contains(FastMathFlags::NINF) && value.is_infinite())
}

fn compute<const N: usize>(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attribute>],
    flags: impl FnOnce() -> FastMathFlags,
    compute: impl Fn([ApFloat; N]) -> Option<ApFloat>,
) -> Option<Folded> {
    let computed = || {
        constants[0]?;
        let flags = flags();
        elements::map_floats(ir, constants, [op.result(ir, 0).ty(ir); 2], |operands| {
            let result = compute(operands)?;
            let is_allowed = flags == FastMathFlags::empty()
                || operands.iter().chain([&result]).all(|&value| allows(flags, value));
            is_allowed.then(|| result.bitcast_to_int())
        })
    };
    elements::poison(ir, constants).or_else(computed).map(Into::into)
}

fn is_one(value: ApFloat) -> bool {
    value == ApFloat::from_f64(value.kind(), 1.0)
}

/// A format with no NaN has no answer for a zero divisor.
fn if_defined(result: ApFloat, divisor: ApFloat) -> Option<ApFloat> {
    (!divisor.is_zero() || !result.is_finite()).then_some(result)
}

/// Each op has a test for a neutral right operand, and its arithmetic.
macro_rules! binary_folds {
    ($($name:ident: $is_neutral:expr, $arithmetic:expr $(, $further:expr)?;)*) => {
        folds! {$($name: |op, ir, constants| {
            let is_neutral: fn(ApFloat) -> bool = $is_neutral;
            let arithmetic: fn(ApFloat, ApFloat) -> Option<ApFloat> = $arithmetic;
            if constants[1].and_then(|rhs| uniform_float(ir, rhs)).is_some_and(is_neutral) {
                return Some(op.lhs(ir).into());
            }
            $(if let Some(folded) = $further(*op, ir) {
                return Some(folded);
            })?
            compute(*op, ir, constants, || op.fastmath(ir), |[a, b]| arithmetic(a, b))
        };)*}
    };
}

fn same_operands(op: Op, ir: &Ir) -> Option<Folded> {
    Some(op.operand(ir, 0)).filter(|&lhs| lhs == op.operand(ir, 1)).map(Into::into)
}

/// `x * 0` is 0 where NaNs and the sign of zero do not matter.
fn times_zero(op: Op, ir: &Ir) -> Option<Folded> {
    let (product, rhs) = (op.cast::<MulFOp>(ir)?, op.operand(ir, 1));
    let applies = uniform_float(ir, rhs.constant(ir)?)?.is_zero()
        && product.fastmath(ir).contains(FastMathFlags::NNAN | FastMathFlags::NSZ);
    applies.then(|| rhs.into())
}

// The format without a sign has only powers of two: no zero, and nothing below it.
binary_folds! {
    AddFOp: |b| b.is_zero() && b.is_negative(), |a, b| Some(a + b);
    SubFOp: |b| b.is_zero() && !b.is_negative(), |a, b| {
        (a.kind().is_signed() || a.compare(b).is_none_or(Ordering::is_gt)).then(|| a - b)
    };
    MulFOp: is_one, |a, b| Some(a * b), times_zero;
    DivFOp: is_one, |a, b| if_defined(a / b, b);
    RemFOp: |_| false, |a, b| {
        (a.kind().is_signed() || a.compare(b).is_none_or(Ordering::is_lt))
            .then(|| if_defined(a % b, b))?
    };
    MaximumFOp: |b| b.is_infinite() && b.is_negative(), |a, b| Some(a.maximum(b)), same_operands;
    MinimumFOp: |b| b.is_infinite() && !b.is_negative(), |a, b| Some(a.minimum(b)), same_operands;
    MaxNumFOp: ApFloat::is_nan, |a, b| Some(a.max_num(b)), same_operands;
    MinNumFOp: ApFloat::is_nan, |a, b| Some(a.min_num(b)), same_operands;
}

folds! {
    NegFOp: |op, ir, constants| match op.operand(ir).defined_by::<NegFOp>(ir) {
        Some(inner) => Some(inner.operand(ir).into()),
        None => compute(*op, ir, constants, || op.fastmath(ir), |[a]| a.kind().is_signed().then(|| -a)),
    };
}
