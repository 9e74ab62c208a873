//! Folds conversions.

use opsmith::attributes::{ApFloat, ApInt};
use opsmith::{Attribute, Folded, Ir, Op, OpCast, Type, Value};

use super::float::allows;
use super::integer::keeps_promises;
use super::{elements, folds};
use crate::arith::matching::{input_of, width, width_of};
use crate::arith::*;

/// Folds a constant by `convert`, which gets the bits of an element and the new element type.
fn convert(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attribute>],
    convert: impl Fn(&ApInt, Type) -> Option<ApInt>,
) -> Option<Folded> {
    constants[0]?;
    let ty = op.result(ir, 0).ty(ir);
    let element = ty.element_type_or_self(ir);
    let converted = || elements::map(ir, constants, ty, |[bits]| convert(bits, element));
    elements::poison(ir, constants).or_else(converted).map(Into::into)
}

fn convert_float(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attribute>],
    to: impl Fn(ApFloat, Type) -> Option<ApInt>,
) -> Option<Folded> {
    let kind = op.operand(ir, 0).ty(ir).element_type_or_self(ir).float_kind()?;
    convert(op, ir, constants, |bits, element| to(ApFloat::bitcast_from_int(kind, bits), element))
}

fn resize(op: Op, ir: &Ir, constants: &[Option<Attribute>], signed: bool) -> Option<Folded> {
    convert(op, ir, constants, |bits, element| {
        Some(match width(element) {
            width if width <= bits.width() => bits.trunc(width),
            width if signed => bits.sext(width),
            width => bits.zext(width),
        })
    })
}

fn to_float(op: Op, ir: &Ir, constants: &[Option<Attribute>], signed: bool) -> Option<Folded> {
    convert(op, ir, constants, |bits, element| {
        let kind = element.float_kind()?;
        let is_positive = !(bits.is_zero() || signed && bits.is_negative());
        (kind.is_signed() || is_positive)
            .then(|| ApFloat::from_int(kind, bits, signed).bitcast_to_int())
    })
}

/// How a float is rounded depends on the target, so only what needs no rounding is folded.
fn to_other_float(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attribute>],
    flags: Option<FastMathFlags>,
) -> Option<Folded> {
    convert_float(op, ir, constants, |value, element| {
        let (converted, is_exact) = value.convert(element.float_kind()?);
        (is_exact && allows(flags.unwrap_or_default(), value)).then(|| converted.bitcast_to_int())
    })
}

/// Makes the cast start from `source`, or folds it to that if the type is right.
fn start_from(op: Op, ir: &mut Ir, source: Value) -> Option<Folded> {
    if source.ty(ir) == op.result(ir, 0).ty(ir) {
        return Some(source.into());
    }
    (source != op.operand(ir, 0)).then(|| {
        op.set_operand(ir, 0, source);
        Folded::InPlace
    })
}

/// Joins two casts of the kind `T`, where the first loses nothing.
fn join<T: OpCast>(op: Op, ir: &mut Ir) -> Option<Folded> {
    start_from(op, ir, input_of::<T>(ir, op.operand(ir, 0))?)
}

/// Undoes a cast to or from `index` that lost no bits.
fn round_trip<T: OpCast>(op: Op, ir: &Ir) -> Option<Folded> {
    let middle = op.operand(ir, 0);
    let source = input_of::<T>(ir, middle)?;
    let is_same = source.ty(ir) == op.result(ir, 0).ty(ir);
    (is_same && width_of(ir, middle) >= width_of(ir, source)).then(|| source.into())
}

fn truncate_again(op: TruncIOp, ir: &mut Ir) -> Option<Folded> {
    let middle = op.r#in(ir);
    if let Some(inner) = middle.defined_by::<TruncIOp>(ir) {
        let (source, flags) = (inner.r#in(ir), op.overflow_flags(ir) & inner.overflow_flags(ir));
        op.set_overflow_flags(ir, flags);
        return start_from(*op, ir, source);
    }
    let source = input_of::<ExtSIOp>(ir, middle).or_else(|| input_of::<ExtUIOp>(ir, middle))?;
    (width_of(ir, source) >= width_of(ir, op.out(ir))).then(|| start_from(*op, ir, source))?
}

/// Skips an `extf` that loses nothing. A wider format may still have less precision or range.
fn truncate_extended(op: TruncFOp, ir: &mut Ir) -> Option<Folded> {
    let (middle, out) = (op.r#in(ir), op.out(ir));
    let source = input_of::<ExtFOp>(ir, middle)?;
    let kind = |value: Value| value.ty(ir).element_type_or_self(ir).float_kind();
    let (narrow, wide) = (kind(source)?, kind(middle)?);
    let extremes = [ApFloat::largest(narrow, false), ApFloat::from_bits(narrow, 1)];
    let is_lossless = extremes.iter().all(|value| value.convert(wide).1)
        && (wide.is_signed() || !narrow.is_signed())
        && (ApFloat::nan(wide).is_nan() || !ApFloat::nan(narrow).is_nan())
        && (ApFloat::infinity(wide, false).is_infinite()
            || !ApFloat::infinity(narrow, false).is_infinite());
    let stays_valid = source.ty(ir) == out.ty(ir) || width_of(ir, source) > width_of(ir, out);
    (is_lossless && stays_valid).then(|| start_from(*op, ir, source))?
}

/// With `contract` on both, an `extf` undoes a `truncf`.
fn extend_truncated(op: ExtFOp, ir: &Ir) -> Option<Folded> {
    let inner: TruncFOp = op.r#in(ir).defined_by(ir)?;
    let may_contract = (op.fastmath(ir)? & inner.fastmath(ir)?).contains(FastMathFlags::CONTRACT);
    let source = inner.r#in(ir);
    (may_contract && source.ty(ir) == op.out(ir).ty(ir)).then(|| source.into())
}

folds! {
    ExtSIOp: |op, ir, known| resize(*op, ir, known, true).or_else(|| join::<ExtSIOp>(*op, ir));
    ExtUIOp: |op, ir, known| resize(*op, ir, known, false).or_else(|| join::<ExtUIOp>(*op, ir));
    IndexCastOp: |op, ir, known| {
        resize(*op, ir, known, true).or_else(|| round_trip::<IndexCastOp>(*op, ir))
    };
    IndexCastUIOp: |op, ir, known| {
        resize(*op, ir, known, false).or_else(|| round_trip::<IndexCastUIOp>(*op, ir))
    };
    TruncIOp: |op, ir, known| {
        let truncated = convert(*op, ir, known, |bits, element| {
            let (low, width) = (bits.trunc(element.bit_width()?), bits.width());
            let fits = |signed| *bits == if signed { low.sext(width) } else { low.zext(width) };
            keeps_promises(op.overflow_flags(ir), fits).then_some(low)
        });
        truncated.or_else(|| truncate_again(op, ir))
    };
    BitcastOp: |op, ir, known| {
        convert(*op, ir, known, |bits, _| Some(bits.clone())).or_else(|| join::<BitcastOp>(*op, ir))
    };
    SIToFPOp: |op, ir, known| to_float(*op, ir, known, true);
    UIToFPOp: |op, ir, known| to_float(*op, ir, known, false);
    FPToSIOp: |op, ir, known| convert_float(*op, ir, known, |x, to| x.to_int(to.bit_width()?, true));
    FPToUIOp: |op, ir, known| convert_float(*op, ir, known, |x, to| x.to_int(to.bit_width()?, false));
    ExtFOp: |op, ir, known| {
        to_other_float(*op, ir, known, op.fastmath(ir)).or_else(|| extend_truncated(op, ir))
    };
    TruncFOp: |op, ir, known| {
        to_other_float(*op, ir, known, op.fastmath(ir)).or_else(|| truncate_extended(op, ir))
    };
}
