//! Floats of any format: their encodings, rounding and conversions.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::ApInt;
use crate::types::{FloatKind, NonFinite};

/// A value of any [`FloatKind`]. `==` compares format and bits; [`Self::compare`] compares numbers.
///
/// Results are correctly rounded, to the nearest with ties to even unless a [`Rounding`] is given.
/// Where a format has no infinity it gives NaN instead, and where it has neither, its largest
/// value for infinity and zero for NaN. Operations on two values panic if the formats differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ApFloat {
    kind: FloatKind,
    /// Low and high half. A `u128` would double the alignment of everything that holds one.
    bits: [u64; 2],
}

/// Which neighbour to take for a number that a format does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// The nearer, or the even one on a tie.
    #[default]
    NearestEven,
    /// The nearer, or the one farther from zero on a tie.
    NearestAway,
    /// The one nearer to zero.
    TowardZero,
    /// The greater.
    Upward,
    /// The lesser.
    Downward,
}

/// A value without its sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Magnitude {
    Nan,
    Infinite,
    /// The significand and the power of two that scales it.
    Finite(u128, i64),
}

const fn mask(bits: u32) -> u128 {
    if bits == 0 { 0 } else { u128::MAX >> (128 - bits) }
}

// A "code" is the exponent field above the fraction, without a sign and without the explicit
// leading bit of f80. Codes rise with the magnitudes that they stand for.
impl FloatKind {
    const fn code_bits(self) -> u32 {
        self.exponent_bits() + self.fraction_bits()
    }

    const fn largest_code(self) -> u128 {
        match self.non_finite() {
            NonFinite::Ieee => (mask(self.exponent_bits()) << self.fraction_bits()) - 1,
            NonFinite::NanAllOnes => mask(self.code_bits()) - 1,
            NonFinite::NanNegativeZero | NonFinite::Absent => mask(self.code_bits()),
        }
    }

    /// The power of two of the smallest positive value.
    const fn least_exponent(self) -> i64 {
        self.is_signed() as i64 - self.bias() - self.fraction_bits() as i64
    }
}

impl Rounding {
    /// `magnitude >> shift`, rounded, and whether that is exact. The magnitude is below 2^127.
    pub(super) fn shift(self, negative: bool, magnitude: u128, shift: i64) -> (u128, bool) {
        let shift = shift.min(128) as u32;
        let (kept, lost) = (magnitude.checked_shr(shift).unwrap_or(0), magnitude & mask(shift));
        if lost == 0 {
            return (kept, true);
        }
        let half = 1 << (shift - 1);
        let up = match self {
            Self::NearestEven => lost > half || lost == half && kept & 1 == 1,
            Self::NearestAway => lost >= half,
            _ => !self.truncates(negative),
        };
        (kept + u128::from(up), false)
    }

    fn truncates(self, negative: bool) -> bool {
        self == Self::TowardZero || self == if negative { Self::Upward } else { Self::Downward }
    }
}

impl ApFloat {
    /// The value whose encoding is the low bits of `bits`.
    #[inline]
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        let mut bits = bits & mask(kind.width());
        if kind == FloatKind::F80 {
            // A leading bit that contradicts the exponent is read as the x87 reads it.
            match (bits >> 64 & 0x7fff, bits >> 63 & 1) {
                (0, 1) => bits |= 1 << 64,
                (1.., 0) => bits |= 0x7fff << 64,
                _ => {}
            }
        }
        Self { kind, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The value that `bits` encode.
    ///
    /// # Panics
    /// If the format has another width.
    #[inline]
    #[track_caller]
    pub fn bitcast_from_int(kind: FloatKind, bits: &ApInt) -> Self {
        assert!(
            bits.width() == kind.width(),
            "{} does not have {} bits",
            kind.name(),
            bits.width()
        );
        Self::from_bits(kind, bits.to_u128().expect("no format has over 128 bits"))
    }

    /// `value` in the format `kind`.
    #[inline]
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        Self::from(value).convert(kind).0
    }

    /// The signed or unsigned `value` in the format `kind`.
    pub fn from_int(kind: FloatKind, value: &ApInt, signed: bool) -> Self {
        let magnitude = value.wide(signed).into_parts().1;
        Self::round_wide(kind, signed && value.is_negative(), &magnitude, 0, false)
    }

    /// Zero, or the smallest value of the format that has none.
    pub fn zero(kind: FloatKind, negative: bool) -> Self {
        Self::from_code(kind, negative, 0)
    }

    /// The finite value farthest from zero.
    pub fn largest(kind: FloatKind, negative: bool) -> Self {
        Self::from_code(kind, negative, kind.largest_code())
    }

    /// An infinity.
    pub fn infinity(kind: FloatKind, negative: bool) -> Self {
        match kind.non_finite() {
            NonFinite::Ieee => Self::from_code(kind, negative, kind.largest_code() + 1),
            NonFinite::Absent => Self::largest(kind, negative),
            _ => Self::quiet_nan(kind, negative, 0),
        }
    }

    /// The default quiet NaN.
    pub fn nan(kind: FloatKind) -> Self {
        Self::quiet_nan(kind, false, 0)
    }

    fn quiet_nan(kind: FloatKind, negative: bool, payload: u128) -> Self {
        let first_code = kind.largest_code() + 1;
        match kind.non_finite() {
            NonFinite::Ieee => Self::from_code(
                kind,
                negative,
                first_code | 1 << (kind.fraction_bits() - 1) | payload,
            ),
            NonFinite::NanAllOnes => Self::from_code(kind, negative, first_code),
            NonFinite::NanNegativeZero => Self::from_bits(kind, 1 << kind.code_bits()),
            NonFinite::Absent => Self::zero(kind, false),
        }
    }

    fn from_code(kind: FloatKind, negative: bool, code: u128) -> Self {
        let is_nan_pattern = code == 0 && kind.non_finite() == NonFinite::NanNegativeZero;
        let sign =
            u128::from(negative && kind.is_signed() && !is_nan_pattern) << (kind.width() - 1);
        if kind == FloatKind::F80 {
            let exponent = code >> 63;
            return Self::from_bits(
                kind,
                sign | exponent << 64 | exponent.min(1) << 63 | code & mask(63),
            );
        }
        Self::from_bits(kind, sign | code)
    }

    fn code(self) -> u128 {
        let bits = self.to_bits();
        match self.kind {
            FloatKind::F80 => (bits >> 64 & 0x7fff) << 63 | bits & mask(63),
            kind => bits & mask(kind.code_bits()),
        }
    }

    pub(super) fn magnitude(self) -> Magnitude {
        let (kind, code) = (self.kind, self.code());
        let (field, fraction) = (code >> kind.fraction_bits(), code & mask(kind.fraction_bits()));
        let least = kind.least_exponent();
        match kind.non_finite() {
            NonFinite::NanNegativeZero if code == 0 && self.is_negative() => Magnitude::Nan,
            NonFinite::Ieee if code == kind.largest_code() + 1 => {
                let lacks_leading_bit = kind == FloatKind::F80 && self.bits[0] == 0;
                if lacks_leading_bit { Magnitude::Nan } else { Magnitude::Infinite }
            }
            _ if code > kind.largest_code() => Magnitude::Nan,
            _ if !kind.is_signed() => Magnitude::Finite(1, least + field as i64),
            _ if field == 0 => Magnitude::Finite(fraction, least),
            _ => Magnitude::Finite(fraction | 1 << kind.fraction_bits(), least + field as i64 - 1),
        }
    }

    /// Rounds `significand * 2^exponent`, and tells whether that is exact. The significand is
    /// below 2^127.
    pub(super) fn round(
        kind: FloatKind,
        negative: bool,
        significand: u128,
        exponent: i64,
        rounding: Rounding,
    ) -> (Self, bool) {
        if significand == 0 {
            return (Self::zero(kind, negative), kind.is_signed());
        }
        if negative && !kind.is_signed() {
            return (Self::nan(kind), false);
        }
        let excess = i64::from(significand.ilog2()) - i64::from(kind.fraction_bits());
        let last_place = (exponent + excess).max(kind.least_exponent());
        let (kept, exact) = match last_place - exponent {
            shift @ 1.. => rounding.shift(negative, significand, shift),
            shift => (significand << -shift, true),
        };
        // The leading bit of `kept` adds one to the exponent field, and a carry one more.
        let field = ((last_place - kind.least_exponent()) as u128).min(1 << kind.exponent_bits());
        let code =
            ((field << kind.fraction_bits()) + kept).saturating_sub((!kind.is_signed()).into());
        match code <= kind.largest_code() {
            true => (Self::from_code(kind, negative, code), exact),
            false if rounding.truncates(negative) => (Self::largest(kind, negative), false),
            false => (Self::infinity(kind, negative), false),
        }
    }

    /// Rounds `significand * 2^exponent`, or a little more than that if `more`. The significand
    /// then has at least two bits beyond the format's.
    pub(super) fn round_wide(
        kind: FloatKind,
        negative: bool,
        significand: &BigUint,
        exponent: i64,
        more: bool,
    ) -> Self {
        let dropped = significand.bits().saturating_sub(120);
        let more = more || significand.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let top = (significand >> dropped).to_u128().expect("120 bits fit") | u128::from(more);
        Self::round(kind, negative, top, exponent + dropped as i64, Rounding::NearestEven).0
    }

    /// Rounds `numerator / denominator * 2^exponent`.
    pub(super) fn round_ratio(
        kind: FloatKind,
        negative: bool,
        numerator: BigUint,
        denominator: &BigUint,
        exponent: i64,
    ) -> Self {
        let scale = (denominator.bits() + 120).saturating_sub(numerator.bits());
        let numerator = numerator << scale;
        let quotient = &numerator / denominator;
        let more = &quotient * denominator != numerator;
        Self::round_wide(kind, negative, &quotient, exponent - scale as i64, more)
    }

    /// The format.
    #[inline]
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// The encoding.
    #[inline]
    pub fn to_bits(self) -> u128 {
        u128::from(self.bits[1]) << 64 | u128::from(self.bits[0])
    }

    /// The encoding, as an integer of the same width.
    pub fn bitcast_to_int(self) -> ApInt {
        ApInt::from_u128(self.kind.width(), self.to_bits())
    }

    /// The nearest `f64`, which is exact unless the format is `f80` or `f128`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(FloatKind::F64).0.bits[0])
    }

    /// The nearest `f32`.
    #[inline]
    pub fn to_f32(self) -> f32 {
        f32::from_bits(self.convert(FloatKind::F32).0.bits[0] as u32)
    }

    /// The value rounded toward zero, if a signed or unsigned integer of `width` bits has that.
    pub fn to_int(self, width: u32, signed: bool) -> Option<ApInt> {
        let Magnitude::Finite(significand, exponent) = self.magnitude() else { return None };
        let magnitude = BigInt::from(significand) << exponent.max(0) >> (-exponent).max(0);
        let exact = if self.is_negative() { -magnitude } else { magnitude };
        let value = ApInt::from_big(width, exact.clone());
        (value.wide(signed) == exact).then_some(value)
    }

    /// The nearest value of another format, and whether nothing was lost.
    #[inline]
    pub fn convert(self, kind: FloatKind) -> (Self, bool) {
        if kind == self.kind {
            (self, true)
        } else {
            self.convert_with(kind, Rounding::NearestEven)
        }
    }

    /// The value in another format, and whether nothing was lost. A NaN becomes quiet, and keeps
    /// as much of its payload as fits.
    pub fn convert_with(self, kind: FloatKind, rounding: Rounding) -> (Self, bool) {
        let negative = self.is_negative();
        match self.magnitude() {
            Magnitude::Finite(significand, exponent) => {
                let (value, exact) = Self::round(kind, negative, significand, exponent, rounding);
                (value, exact && value.is_negative() == negative)
            }
            Magnitude::Infinite => {
                (Self::infinity(kind, negative), kind.non_finite() == NonFinite::Ieee)
            }
            Magnitude::Nan if self.kind.non_finite() != NonFinite::Ieee => {
                let negative = negative && self.kind.non_finite() == NonFinite::NanAllOnes;
                (Self::quiet_nan(kind, negative, 0), kind.non_finite() != NonFinite::Absent)
            }
            Magnitude::Nan => {
                let aligned = self.code() << (128 - self.kind.fraction_bits());
                let payload = aligned.checked_shr(128 - kind.fraction_bits()).unwrap_or(0);
                let exact =
                    aligned << kind.fraction_bits() == 0 && kind.non_finite() != NonFinite::Absent;
                (Self::quiet_nan(kind, negative, payload), exact)
            }
        }
    }

    /// Whether the sign bit is set.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.kind.is_signed() && self.to_bits() >> (self.kind.width() - 1) == 1
    }

    /// Whether it is zero of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite(0, _))
    }

    /// Whether it is a NaN.
    pub fn is_nan(self) -> bool {
        self.magnitude() == Magnitude::Nan
    }

    /// Whether it is an infinity.
    pub fn is_infinite(self) -> bool {
        self.magnitude() == Magnitude::Infinite
    }

    /// Whether it is neither an infinity nor a NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite(..))
    }

    /// The same magnitude with the given sign, where the format has such a value.
    pub fn with_sign(self, negative: bool) -> Self {
        match self.kind.non_finite() {
            NonFinite::NanNegativeZero if self.is_nan() => self,
            _ if negative && !self.kind.is_signed() => Self::nan(self.kind),
            _ => Self::from_code(self.kind, negative, self.code()),
        }
    }

    /// Compares the numbers: the zeros are equal, and a NaN is unordered.
    #[track_caller]
    pub fn compare(self, rhs: Self) -> Option<std::cmp::Ordering> {
        self.check_kind(rhs);
        let rank = |value: Self| {
            let code = value.code() as i128;
            (!value.is_nan()).then_some(if value.is_negative() { -code } else { code })
        };
        Some(rank(self)?.cmp(&rank(rhs)?))
    }

    #[inline]
    #[track_caller]
    pub(super) fn check_kind(self, rhs: Self) {
        assert!(
            self.kind == rhs.kind,
            "the operands are {} and {}",
            self.kind.name(),
            rhs.kind.name()
        );
    }
}

impl From<f32> for ApFloat {
    #[inline]
    fn from(value: f32) -> Self {
        Self::from_bits(FloatKind::F32, value.to_bits().into())
    }
}

impl From<f64> for ApFloat {
    #[inline]
    fn from(value: f64) -> Self {
        Self::from_bits(FloatKind::F64, value.to_bits().into())
    }
}
