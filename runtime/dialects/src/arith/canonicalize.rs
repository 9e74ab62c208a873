//! The simplifications that make new ops.

use opsmith::attributes::{ApFloat, ApInt};
use opsmith::{Builder, Canonicalize, Ir, Op, OpCast, Type, Value};

use super::constant::{from_bits, uniform_float};
use super::matching::{complement_of, input_of, operands_of, width_of};
use super::typing::bool_like;
use super::*;

/// Builds a constant with the type of `like`, unless its shape is not static.
fn constant_like(b: &mut Builder<'_>, like: Value, bits: ApInt) -> Option<Value> {
    from_bits(b, like.ty(b), bits).map(|value| constant(b, value))
}

/// Builds the complement of `value`, unless its shape is not static.
pub(crate) fn complement(b: &mut Builder<'_>, value: Value) -> Option<Value> {
    let ones = constant_like(b, value, ApInt::all_ones(width_of(b, value)))?;
    Some(XOrIOp::build(b, value, ones).result(b))
}

/// An addition or a subtraction with one constant operand.
struct Offset {
    form: Form,
    variable: Value,
    constant: ApInt,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plus,
    Minus,
    SubtractedFrom,
}

impl Offset {
    fn of(ir: &Ir, value: Value) -> Option<Self> {
        let with = |form, variable, constant| {
            Some(Self { form, variable, constant: known_int(ir, constant)? })
        };
        if let Some([x, c]) = operands_of::<AddIOp>(ir, value) {
            return with(Form::Plus, x, c);
        }
        let [lhs, rhs] = operands_of::<SubIOp>(ir, value)?;
        with(Form::Minus, lhs, rhs).or_else(|| with(Form::SubtractedFrom, rhs, lhs))
    }

    fn addend(&self) -> ApInt {
        if self.form == Form::Minus { self.constant.wrapping_neg() } else { self.constant.clone() }
    }
}

/// The flags that two ops share and that still hold once their constants are combined.
fn shared_flags(
    flags: [IntegerOverflowFlags; 2],
    fits: impl Fn(bool) -> bool,
) -> IntegerOverflowFlags {
    let kept = |flag, signed| if fits(signed) { flag } else { IntegerOverflowFlags::empty() };
    flags[0]
        & flags[1]
        & (kept(IntegerOverflowFlags::NSW, true) | kept(IntegerOverflowFlags::NUW, false))
}

/// Turns `(x + 1) - 3`, `5 - (2 - x)` and the like into one op.
fn join_offsets(b: &mut Builder<'_>, result: Value) -> Option<Op> {
    let outer = Offset::of(b, result)?;
    let inner = Offset::of(b, outer.variable)?;
    let [outer_negates, inner_negates] = [&outer, &inner].map(|it| it.form == Form::SubtractedFrom);
    let combine = if outer_negates { ApInt::wrapping_sub } else { ApInt::wrapping_add };
    let (x, sum) = (inner.variable, combine(&outer.addend(), &inner.addend()));
    if (outer.form, inner.form) == (Form::Minus, Form::Minus) {
        let subtrahend = constant_like(b, x, sum.wrapping_neg())?;
        return Some(*SubIOp::build(b, x, subtrahend));
    }
    let sum = constant_like(b, x, sum)?;
    if outer_negates != inner_negates {
        return Some(*SubIOp::build(b, sum, x));
    }
    let flags = [result, outer.variable]
        .map(|sum| sum.defined_by::<AddIOp>(b).map(|op| op.overflow_flags(b)).unwrap_or_default());
    let flags =
        shared_flags(flags, |signed| outer.constant.checked_add(&inner.constant, signed).is_some());
    Some(*AddIOp::build_with(b, x, sum, Some(flags)))
}

/// `x + y * -1` is `x - y`.
fn add_negated(op: AddIOp, b: &mut Builder<'_>) -> Option<Op> {
    let (lhs, rhs) = (op.lhs(b), op.rhs(b));
    let (x, y) = [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(x, product)| {
        let [y, factor] = operands_of::<MulIOp>(b, product)?;
        known_int(b, factor)?.is_all_ones().then_some((x, y))
    })?;
    Some(*SubIOp::build(b, x, y))
}

/// `(x - y) - x` is `0 - y`.
fn subtract_minuend(op: SubIOp, b: &mut Builder<'_>) -> Option<Op> {
    let [_, y] = operands_of::<SubIOp>(b, op.lhs(b)).filter(|&[x, _]| x == op.rhs(b))?;
    let zero = constant_like(b, y, ApInt::zero(width_of(b, y)))?;
    Some(*SubIOp::build(b, zero, y))
}

fn join_factors(op: MulIOp, b: &mut Builder<'_>) -> Option<Op> {
    let second = known_int(b, op.rhs(b))?;
    let [x, first] = operands_of::<MulIOp>(b, op.lhs(b))?;
    let first = known_int(b, first)?;
    let flags = [op, op.lhs(b).defined_by(b)?].map(|op| op.overflow_flags(b));
    let flags = shared_flags(flags, |signed| first.checked_mul(&second, signed).is_some());
    let factor = constant_like(b, x, first.wrapping_mul(&second))?;
    Some(*MulIOp::build_with(b, x, factor, Some(flags)))
}

/// The inputs of the two `T`s that make the operands of `op`, if they have one type.
fn both_inputs<T: OpCast>(ir: &Ir, op: Op) -> Option<[Value; 2]> {
    let (x, y) = (input_of::<T>(ir, op.operand(ir, 0))?, input_of::<T>(ir, op.operand(ir, 1))?);
    (x.ty(ir) == y.ty(ir)).then_some([x, y])
}

/// Builds `op` again on other operands, whose type its result gets.
fn with_operands(b: &mut Builder<'_>, op: Op, operands: [Value; 2]) -> Op {
    let mut state = op.state(b);
    (state.operands, state.results[0]) = (operands[..].into(), operands[0].ty(b));
    b.create(&state)
}

/// Does a bitwise op before its operands are widened.
fn narrow_bitwise(b: &mut Builder<'_>, op: Op) -> Option<Op> {
    let signed = both_inputs::<ExtSIOp>(b, op);
    let inputs = signed.or_else(|| both_inputs::<ExtUIOp>(b, op))?;
    let (narrow, ty) = (with_operands(b, op, inputs).result(b, 0), op.result(b, 0).ty(b));
    Some(if signed.is_some() {
        *ExtSIOp::build(b, ty, narrow)
    } else {
        *ExtUIOp::build(b, ty, narrow)
    })
}

fn invert_comparison(op: XOrIOp, b: &mut Builder<'_>) -> Option<Op> {
    let test: CmpIOp = complement_of(b, op.result(b))?.defined_by(b)?;
    Some(*CmpIOp::build(b, test.predicate(b).inverse(), test.lhs(b), test.rhs(b)))
}

/// The signs cancel in `-x * -y` and `-x / -y`.
fn cancel_signs(b: &mut Builder<'_>, op: Op) -> Option<Op> {
    both_inputs::<NegFOp>(b, op).map(|inputs| with_operands(b, op, inputs))
}

/// Widening both sides alike does not change whether they are equal.
fn narrow_equality(op: CmpIOp, b: &mut Builder<'_>) -> Option<Op> {
    let [x, y] = both_inputs::<ExtSIOp>(b, *op).or_else(|| both_inputs::<ExtUIOp>(b, *op))?;
    let predicate = op.predicate(b);
    matches!(predicate, CmpIPredicate::Eq | CmpIPredicate::Ne)
        .then(|| *CmpIOp::build(b, predicate, x, y))
}

/// Compares an integer itself, where it was exactly converted to be compared with a whole number.
fn compare_as_integers(op: CmpFOp, b: &mut Builder<'_>) -> Option<Op> {
    let bound = uniform_float(b, op.rhs(b).constant(b)?)?;
    let signed = input_of::<SIToFPOp>(b, op.lhs(b));
    let x = signed.or_else(|| input_of::<UIToFPOp>(b, op.lhs(b)))?;
    let (signed, width, kind) = (signed.is_some(), width_of(b, x), bound.kind());
    let is_exact =
        |n: &ApInt| ApFloat::from_int(kind, n, signed).to_int(width, signed).as_ref() == Some(n);
    let extremes = [ApInt::all_ones(width), ApInt::signed_min(width), ApInt::signed_max(width)];
    let whole = bound.to_int(width, signed)?;
    let is_whole = ApFloat::from_int(kind, &whole, signed).compare(bound)?.is_eq();
    if !(is_whole && kind.is_signed() && extremes.iter().all(is_exact)) {
        return None;
    }
    let predicate = CmpIPredicate::find(!signed, |order| op.predicate(b).accepts(Some(order)))?;
    let whole = constant_like(b, x, whole)?;
    Some(*CmpIOp::build(b, predicate, x, whole))
}

/// Widens straight to the final type. A narrower one is a fold.
fn truncate_extension(op: TruncIOp, b: &mut Builder<'_>) -> Option<Op> {
    let (middle, ty) = (op.r#in(b), op.out(b).ty(b));
    let is_narrower = |&x: &Value| width_of(b, x) < width_of(b, op.out(b));
    if let Some(x) = input_of::<ExtSIOp>(b, middle).filter(is_narrower) {
        return Some(*ExtSIOp::build(b, ty, x));
    }
    input_of::<ExtUIOp>(b, middle).filter(is_narrower).map(|x| *ExtUIOp::build(b, ty, x))
}

/// What a shift fills in does not matter if just those bits are cut off.
fn truncate_shift(op: TruncIOp, b: &mut Builder<'_>) -> Option<Op> {
    let [x, count] = operands_of::<ShRSIOp>(b, op.r#in(b))?;
    let (cut, ty) = (width_of(b, x) - width_of(b, op.out(b)), op.out(b).ty(b));
    (known_int(b, count)?.to_u64()? == u64::from(cut)).then(|| {
        let shifted = ShRUIOp::build(b, x, count).result(b);
        *TruncIOp::build(b, ty, shifted)
    })
}

/// Converts straight to the final type, where the first conversion does not round.
fn truncate_conversion(op: TruncFOp, b: &mut Builder<'_>) -> Option<Op> {
    let (middle, ty) = (op.r#in(b), op.out(b).ty(b));
    let signed = input_of::<SIToFPOp>(b, middle);
    let x = signed.or_else(|| input_of::<UIToFPOp>(b, middle))?;
    let kind = middle.ty(b).element_type_or_self(b).float_kind()?;
    let width = width_of(b, x);
    let is_exact = kind.is_signed()
        && ApFloat::from_int(kind, &ApInt::all_ones(width), false).to_int(width, false)
            == Some(ApInt::all_ones(width));
    (is_exact && op.roundingmode(b).is_none()).then(|| {
        if signed.is_some() { *SIToFPOp::build(b, ty, x) } else { *UIToFPOp::build(b, ty, x) }
    })
}

/// Builds a cast by `build` from the input of the `T` that makes the operand of `op`.
fn skip<T: OpCast, C: Into<Op>>(
    b: &mut Builder<'_>,
    op: Op,
    build: fn(&mut Builder<'_>, Type, Value) -> C,
) -> Option<Op> {
    let (x, ty) = (input_of::<T>(b, op.operand(b, 0))?, op.result(b, 0).ty(b));
    Some(build(b, ty, x).into())
}

/// Makes a `select` between 1 and 0 a use of its condition.
fn select_bit(op: SelectOp, b: &mut Builder<'_>) -> Option<Op> {
    let (yes, no) = (known_int(b, op.true_value(b))?, known_int(b, op.false_value(b))?);
    let (mut condition, ty) = (op.condition(b), op.result(b).ty(b));
    if condition.ty(b) != bool_like(b, ty) || !ty.element_type_or_self(b).is_signless_integer() {
        return None;
    }
    if yes.is_zero() && no.is_one() {
        condition = complement(b, condition)?;
    } else if !(yes.is_one() && no.is_zero() && yes.width() > 1) {
        return None;
    }
    if yes.width() == 1 {
        condition.defining_op(b)
    } else {
        Some(*ExtUIOp::build(b, ty, condition))
    }
}

/// Drops a negation of the condition, and inner `select`s that the condition has decided.
fn select_directly(op: SelectOp, b: &mut Builder<'_>) -> Option<Op> {
    let (condition, yes, no) = (op.condition(b), op.true_value(b), op.false_value(b));
    if let Some(positive) = complement_of(b, condition) {
        return Some(*SelectOp::build(b, positive, no, yes));
    }
    let decided = |value: Value| {
        value
            .defined_by::<SelectOp>(b)
            .filter(|&inner| inner != op && inner.condition(b) == condition)
    };
    let chosen = (
        decided(yes).map_or(yes, |inner| inner.true_value(b)),
        decided(no).map_or(no, |inner| inner.false_value(b)),
    );
    (chosen != (yes, no)).then(|| *SelectOp::build(b, condition, chosen.0, chosen.1))
}

/// Each rule builds the op whose result stands for the first result. No other may be in use.
macro_rules! rules {
    ($($($name:ident)+: $rule:expr;)*) => {$($(
        impl Canonicalize for $name {
            fn canonicalize(self, b: &mut Builder<'_>) -> bool {
                let rule: fn(Self, &mut Builder<'_>) -> Option<Op> = $rule;
                let Some(new) = rule(self, b) else { return false };
                let (old, new) = (Op::result(*self, b, 0), new.result(b, 0));
                old.replace_all_uses_with(b, new);
                b.erase(self);
                true
            }
        }
    )+)*};
}

rules! {
    AddIOp: |op, b| join_offsets(b, op.result(b)).or_else(|| add_negated(op, b));
    SubIOp: |op, b| join_offsets(b, op.result(b)).or_else(|| subtract_minuend(op, b));
    MulIOp: join_factors;
    AndIOp OrIOp: |op, b| narrow_bitwise(b, *op);
    XOrIOp: |op, b| invert_comparison(op, b).or_else(|| narrow_bitwise(b, *op));
    MulFOp DivFOp: |op, b| cancel_signs(b, *op);
    AddUIExtendedOp: |op, b| {
        (!op.overflow(b).is_used(b)).then(|| *AddIOp::build(b, op.lhs(b), op.rhs(b)))
    };
    MulSIExtendedOp MulUIExtendedOp: |op, b| {
        (!op.high(b).is_used(b)).then(|| *MulIOp::build(b, op.lhs(b), op.rhs(b)))
    };
    CmpIOp: narrow_equality;
    CmpFOp: compare_as_integers;
    SelectOp: |op, b| select_directly(op, b).or_else(|| select_bit(op, b));
    ExtSIOp: |op, b| skip::<ExtUIOp, _>(b, *op, ExtUIOp::build);
    IndexCastOp: |op, b| skip::<ExtSIOp, _>(b, *op, IndexCastOp::build);
    IndexCastUIOp: |op, b| skip::<ExtUIOp, _>(b, *op, IndexCastUIOp::build);
    TruncIOp: |op, b| truncate_extension(op, b).or_else(|| truncate_shift(op, b));
    TruncFOp: truncate_conversion;
}
