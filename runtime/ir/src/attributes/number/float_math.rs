//! Arithmetic on floats of any format: compute exactly, then round once.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, BigUint, Sign};

use super::float::Magnitude::{Finite, Infinite, Nan};
use super::{ApFloat, Rounding};
use crate::types::FloatKind;

/// A finite number: sign, significand and power of two.
struct Exact(bool, BigUint, i64);

impl Exact {
    fn of(value: ApFloat) -> Option<Self> {
        let Finite(significand, exponent) = value.magnitude() else { return None };
        Some(Self(value.is_negative(), significand.into(), exponent))
    }

    fn times(self, rhs: Self) -> Self {
        Self(self.0 != rhs.0, self.1 * rhs.1, self.2 + rhs.2)
    }

    fn plus(self, rhs: Self) -> Self {
        let (exponent, both_negative) = (self.2.min(rhs.2), self.0 && rhs.0);
        let signed = |term: Self| {
            let sign = if term.0 { Sign::Minus } else { Sign::Plus };
            BigInt::from_biguint(sign, term.1 << (term.2 - exponent))
        };
        let (sign, magnitude) = (signed(self) + signed(rhs)).into_parts();
        Self(sign == Sign::Minus || both_negative, magnitude, exponent)
    }

    fn round(self, kind: FloatKind) -> ApFloat {
        ApFloat::round_wide(kind, self.0, &self.1, self.2, false)
    }
}

/// The first NaN among the operands, made quiet.
fn first_nan(operands: &[ApFloat]) -> Option<ApFloat> {
    let nan = operands.iter().find(|operand| operand.is_nan())?;
    Some(nan.convert_with(nan.kind(), Rounding::NearestEven).0)
}

fn sum(lhs: ApFloat, rhs: ApFloat, subtract: bool) -> ApFloat {
    let rhs_negative = rhs.is_negative() != subtract;
    match (Exact::of(lhs), Exact::of(rhs)) {
        (Some(a), Some(b)) => a.plus(Exact(rhs_negative, b.1, b.2)).round(lhs.kind()),
        (None, None) if lhs.is_negative() != rhs_negative => ApFloat::nan(lhs.kind()),
        (None, _) => lhs,
        (_, None) => rhs.with_sign(rhs_negative),
    }
}

fn product(lhs: ApFloat, rhs: ApFloat) -> ApFloat {
    match (Exact::of(lhs), Exact::of(rhs)) {
        (Some(a), Some(b)) => a.times(b).round(lhs.kind()),
        _ if lhs.is_zero() || rhs.is_zero() => ApFloat::nan(lhs.kind()),
        _ => ApFloat::infinity(lhs.kind(), lhs.is_negative() != rhs.is_negative()),
    }
}

fn quotient(lhs: ApFloat, rhs: ApFloat) -> ApFloat {
    let (kind, negative) = (lhs.kind(), lhs.is_negative() != rhs.is_negative());
    match (lhs.magnitude(), rhs.magnitude()) {
        (Infinite, Infinite) | (Finite(0, _), Finite(0, _)) | (Nan, _) | (_, Nan) => {
            ApFloat::nan(kind)
        }
        (Infinite, _) | (_, Finite(0, _)) => ApFloat::infinity(kind, negative),
        (_, Infinite) => ApFloat::zero(kind, negative),
        (Finite(a, a_exponent), Finite(b, b_exponent)) => {
            ApFloat::round_ratio(kind, negative, a.into(), &b.into(), a_exponent - b_exponent)
        }
    }
}

fn remainder(lhs: ApFloat, rhs: ApFloat) -> ApFloat {
    match (Exact::of(lhs), Exact::of(rhs)) {
        (Some(a), Some(b)) if !rhs.is_zero() => {
            let exponent = a.2.min(b.2);
            let rest = (a.1 << (a.2 - exponent)) % (b.1 << (b.2 - exponent));
            Exact(a.0, rest, exponent).round(lhs.kind())
        }
        (Some(_), None) => lhs,
        _ => ApFloat::nan(lhs.kind()),
    }
}

macro_rules! operators {
    ($($op:ident $method:ident $general:expr;)*) => {$(
        impl $op for ApFloat {
            type Output = Self;

            #[track_caller]
            fn $method(self, rhs: Self) -> Self {
                self.check_kind(rhs);
                // The processor's NaNs differ from one machine to the next, so they are not used.
                let native = match self.kind() {
                    FloatKind::F32 => Some(self.to_f32().$method(rhs.to_f32())).filter(|x| !x.is_nan()).map(Self::from),
                    FloatKind::F64 => Some(self.to_f64().$method(rhs.to_f64())).filter(|x| !x.is_nan()).map(Self::from),
                    _ => None,
                };
                native.or_else(|| first_nan(&[self, rhs])).unwrap_or_else(|| $general(self, rhs))
            }
        }
    )*};
}

operators! {
    Add add |lhs, rhs| sum(lhs, rhs, false);
    Sub sub |lhs, rhs| sum(lhs, rhs, true);
    Mul mul product;
    Div div quotient;
    Rem rem remainder;
}

impl Neg for ApFloat {
    type Output = Self;

    fn neg(self) -> Self {
        self.with_sign(!self.is_negative())
    }
}

impl ApFloat {
    /// The value without its sign.
    pub fn abs(self) -> Self {
        self.with_sign(false)
    }

    /// `self * factor + addend`, rounded once.
    #[track_caller]
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        self.check_kind(factor);
        self.check_kind(addend);
        first_nan(&[self, factor, addend]).unwrap_or_else(|| {
            match [self, factor, addend].map(Exact::of) {
                [Some(a), Some(b), Some(c)] => a.times(b).plus(c).round(self.kind()),
                [Some(_), Some(_), None] => addend,
                _ => self * factor + addend,
            }
        })
    }

    /// The square root.
    pub fn sqrt(self) -> Self {
        match Exact::of(self) {
            _ if self.is_nan() || self.is_zero() => first_nan(&[self]).unwrap_or(self),
            _ if self.is_negative() => Self::nan(self.kind()),
            None => self,
            Some(Exact(_, significand, exponent)) => {
                let scale = 240 + (exponent & 1);
                let square = significand << scale;
                let root = square.sqrt();
                let more = &root * &root != square;
                Self::round_wide(self.kind(), false, &root, (exponent - scale) / 2, more)
            }
        }
    }

    /// The value rounded to a whole number.
    pub fn round_to_integral(self, rounding: Rounding) -> Self {
        match self.magnitude() {
            Finite(significand, exponent @ ..0) => {
                let whole = rounding.shift(self.is_negative(), significand, -exponent).0;
                Self::round(self.kind(), self.is_negative(), whole, 0, rounding).0
            }
            _ => first_nan(&[self]).unwrap_or(self),
        }
    }

    /// The lesser value, or a NaN if either is one. Negative zero is less than zero.
    #[track_caller]
    pub fn minimum(self, rhs: Self) -> Self {
        first_nan(&[self, rhs]).unwrap_or_else(|| self.min_num(rhs))
    }

    /// The greater value, or a NaN if either is one. Negative zero is less than zero.
    #[track_caller]
    pub fn maximum(self, rhs: Self) -> Self {
        first_nan(&[self, rhs]).unwrap_or_else(|| self.max_num(rhs))
    }

    /// The lesser value, or the other if one is a NaN.
    #[track_caller]
    pub fn min_num(self, rhs: Self) -> Self {
        self.extreme(rhs, Ordering::Less)
    }

    /// The greater value, or the other if one is a NaN.
    #[track_caller]
    pub fn max_num(self, rhs: Self) -> Self {
        self.extreme(rhs, Ordering::Greater)
    }

    #[track_caller]
    fn extreme(self, rhs: Self, wanted: Ordering) -> Self {
        let keeps_self = match self.compare(rhs) {
            Some(order) => order.then(rhs.is_negative().cmp(&self.is_negative())) == wanted,
            None => !self.is_nan(),
        };
        if keeps_self { self } else { rhs }
    }
}
