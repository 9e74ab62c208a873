//! Integers of any fixed width.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{One, Signed, ToPrimitive};

/// A string of bits of any width, with two's complement arithmetic. Each operation says whether
/// it reads the bits as signed or unsigned; those on two values panic if the widths differ.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ApInt {
    width: u32,
    value: Value,
}

/// The bits read as signed, so that a small number takes no more room in a wide type.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Value {
    Small(i64),
    /// Only what does not fit an `i64`.
    Big(Box<BigInt>),
}

/// Evaluates an expression on the exact values of two operands, and wraps the result.
macro_rules! exactly {
    ($lhs:ident, $rhs:ident, $signed:expr, |$a:ident, $b:ident| $value:expr) => {{
        $lhs.check_width($rhs);
        if $lhs.width <= 64 {
            let ($a, $b) = ($lhs.narrow($signed), $rhs.narrow($signed));
            Self::from_i64($lhs.width, ($value) as i64)
        } else {
            let ($a, $b) = ($lhs.wide($signed), $rhs.wide($signed));
            Self::from_big($lhs.width, $value)
        }
    }};
}

impl ApInt {
    /// `value`, truncated or sign-extended to `width` bits.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        let value = match width {
            0 => 0,
            1..64 => value << (64 - width) >> (64 - width),
            _ => value,
        };
        Self { width, value: Value::Small(value) }
    }

    /// `value`, truncated or zero-extended to `width` bits.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self::from_u128(width, value.into())
    }

    /// `value`, truncated or sign-extended to `width` bits.
    #[inline]
    pub fn from_i128(width: u32, value: i128) -> Self {
        if width <= 64 {
            Self::from_i64(width, value as i64)
        } else {
            Self::from_big(width, value.into())
        }
    }

    /// `value`, truncated or zero-extended to `width` bits.
    #[inline]
    pub fn from_u128(width: u32, value: u128) -> Self {
        if width <= 64 {
            Self::from_i64(width, value as i64)
        } else {
            Self::from_big(width, value.into())
        }
    }

    /// Little-endian `bytes`, truncated or zero-extended to `width` bits.
    #[inline]
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() <= 8 {
            Self::from_u64(
                width,
                bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
            )
        } else {
            Self::from_big(width, BigInt::from_bytes_le(Sign::Plus, bytes))
        }
    }

    /// No bit set.
    pub fn zero(width: u32) -> Self {
        Self::from_i64(width, 0)
    }

    /// Every bit set: -1, and the largest unsigned value.
    pub fn all_ones(width: u32) -> Self {
        Self::from_i64(width, -1)
    }

    /// The smallest signed value.
    pub fn signed_min(width: u32) -> Self {
        Self::all_ones(width).shift_left(width.saturating_sub(1))
    }

    /// The largest signed value.
    pub fn signed_max(width: u32) -> Self {
        !&Self::signed_min(width)
    }

    pub(crate) fn from_big(width: u32, mut value: BigInt) -> Self {
        if value.bits() >= u64::from(width) {
            let modulus = BigInt::one() << width;
            value &= &modulus - 1;
            if width > 0 && value.bit(u64::from(width) - 1) {
                value -= modulus;
            }
        }
        Self { width, value: value.to_i64().map_or_else(|| Value::Big(value.into()), Value::Small) }
    }

    /// The number that ASCII `digits` spell, unless it needs more than `width` bits.
    pub(crate) fn parse_magnitude(digits: &[u8], radix: u32, width: u32) -> Option<BigUint> {
        let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
        // Each digit after the first takes over three bits, so a long one need not be read.
        let value =
            (digits.len() <= width as usize / 3 + 1).then(|| parse_digits(digits, radix))?;
        (value.bits() <= u64::from(width)).then_some(value)
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.value {
            Value::Small(value) => Some(value),
            Value::Big(_) => None,
        }
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        self.to_u128()?.try_into().ok()
    }

    /// The signed value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        self.to_i64().map(i128::from).or_else(|| self.wide(true).to_i128())
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        match self.width {
            ..=64 => Some(self.narrow(false) as u128),
            129.. if self.is_negative() => None,
            _ => self.wide(false).to_u128(),
        }
    }

    /// The low 64 bits of the signed value.
    #[inline]
    pub(crate) fn low_i64(&self) -> i64 {
        self.to_i64().unwrap_or_else(|| self.trunc(64).low_i64())
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.value {
            Value::Small(_) => 0,
            Value::Big(value) => value.bits() as usize / 8,
        }
    }

    /// Appends the bits as little-endian bytes, with zeros in the rest of the last byte.
    #[inline]
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.width.div_ceil(8) as usize;
        if self.width <= 64 {
            out.extend_from_slice(&(self.narrow(false) as u64).to_le_bytes());
        } else {
            out.extend(self.wide(false).magnitude().to_bytes_le());
        }
        out.resize(end, 0);
    }

    /// The decimal digits of the signed or the unsigned value.
    pub fn to_decimal(&self, signed: bool) -> String {
        self.wide(signed).to_string()
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    /// Whether the unsigned value is 1.
    #[inline]
    pub fn is_one(&self) -> bool {
        self.to_i64() == Some(if self.width == 1 { -1 } else { 1 })
    }

    /// Whether every bit is set.
    #[inline]
    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1) || self.width == 0
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.value {
            Value::Small(value) => *value < 0,
            Value::Big(value) => value.is_negative(),
        }
    }

    /// The number of bits that are set.
    pub fn count_ones(&self) -> u32 {
        if self.is_negative() {
            return self.width - (!self).count_ones();
        }
        self.wide(true).magnitude().count_ones() as u32
    }

    /// The number of zeros above the highest set bit.
    pub fn leading_zeros(&self) -> u32 {
        if self.is_negative() { 0 } else { self.width - self.wide(true).bits() as u32 }
    }

    /// The number of zeros below the lowest set bit.
    pub fn trailing_zeros(&self) -> u32 {
        self.wide(true).trailing_zeros().map_or(self.width, |count| count as u32)
    }

    /// The same signed value in `width` bits, truncated if they are fewer.
    pub fn sext(&self, width: u32) -> Self {
        match &self.value {
            Value::Small(value) => Self::from_i64(width, *value),
            Value::Big(value) => Self::from_big(width, (**value).clone()),
        }
    }

    /// The same unsigned value in `width` bits, truncated if they are fewer.
    pub fn zext(&self, width: u32) -> Self {
        match self.width {
            ..=64 => Self::from_i128(width, self.narrow(false)),
            _ => Self::from_big(width, self.wide(false)),
        }
    }

    /// The low `width` bits.
    ///
    /// # Panics
    /// If there are fewer.
    #[track_caller]
    pub fn trunc(&self, width: u32) -> Self {
        assert!(width <= self.width, "cannot truncate {} bits to {width}", self.width);
        self.sext(width)
    }

    /// The sum, modulo the width.
    #[track_caller]
    pub fn wrapping_add(&self, rhs: &Self) -> Self {
        exactly!(self, rhs, true, |a, b| a + b)
    }

    /// The difference, modulo the width.
    #[track_caller]
    pub fn wrapping_sub(&self, rhs: &Self) -> Self {
        exactly!(self, rhs, true, |a, b| a - b)
    }

    /// The product, modulo the width.
    #[track_caller]
    pub fn wrapping_mul(&self, rhs: &Self) -> Self {
        exactly!(self, rhs, true, |a, b| a * b)
    }

    /// The negation, modulo the width.
    pub fn wrapping_neg(&self) -> Self {
        Self::zero(self.width).wrapping_sub(self)
    }

    /// The absolute value, modulo the width.
    pub fn wrapping_abs(&self) -> Self {
        if self.is_negative() { self.wrapping_neg() } else { self.clone() }
    }

    /// The sum, unless it overflows as a signed or an unsigned value.
    #[track_caller]
    pub fn checked_add(&self, rhs: &Self, signed: bool) -> Option<Self> {
        self.checked(rhs, signed, Self::wrapping_add)
    }

    /// The difference, unless it overflows as a signed or an unsigned value.
    #[track_caller]
    pub fn checked_sub(&self, rhs: &Self, signed: bool) -> Option<Self> {
        self.checked(rhs, signed, Self::wrapping_sub)
    }

    /// The product, unless it overflows as a signed or an unsigned value.
    #[track_caller]
    pub fn checked_mul(&self, rhs: &Self, signed: bool) -> Option<Self> {
        self.checked(rhs, signed, Self::wrapping_mul)
    }

    /// The signed quotient, rounded toward zero. `None` on a zero divisor or an overflow.
    #[track_caller]
    pub fn signed_div(&self, rhs: &Self) -> Option<Self> {
        if rhs.is_zero() {
            return None;
        }
        let quotient = exactly!(self, rhs, true, |a, b| a / b);
        (!(self.is_negative() && rhs.is_negative() && quotient.is_negative())).then_some(quotient)
    }

    /// The signed quotient, rounded down. `None` on a zero divisor or an overflow.
    #[track_caller]
    pub fn signed_floor_div(&self, rhs: &Self) -> Option<Self> {
        let down = self.is_negative() != rhs.is_negative() && !self.signed_rem(rhs)?.is_zero();
        Some(self.signed_div(rhs)?.wrapping_sub(&Self::from_i64(self.width, down.into())))
    }

    /// The signed quotient, rounded up. `None` on a zero divisor or an overflow.
    #[track_caller]
    pub fn signed_ceil_div(&self, rhs: &Self) -> Option<Self> {
        let up = self.is_negative() == rhs.is_negative() && !self.signed_rem(rhs)?.is_zero();
        Some(self.signed_div(rhs)?.wrapping_add(&Self::from_i64(self.width, up.into())))
    }

    /// The signed remainder, with the sign of `self`. `None` on a zero divisor.
    #[track_caller]
    pub fn signed_rem(&self, rhs: &Self) -> Option<Self> {
        if rhs.is_zero() { None } else { Some(exactly!(self, rhs, true, |a, b| a % b)) }
    }

    /// The unsigned quotient, rounded down. `None` on a zero divisor.
    #[track_caller]
    pub fn unsigned_div(&self, rhs: &Self) -> Option<Self> {
        if rhs.is_zero() { None } else { Some(exactly!(self, rhs, false, |a, b| a / b)) }
    }

    /// The unsigned quotient, rounded up. `None` on a zero divisor.
    #[track_caller]
    pub fn unsigned_ceil_div(&self, rhs: &Self) -> Option<Self> {
        let up = !self.unsigned_rem(rhs)?.is_zero();
        Some(self.unsigned_div(rhs)?.wrapping_add(&Self::from_i64(self.width, up.into())))
    }

    /// The unsigned remainder. `None` on a zero divisor.
    #[track_caller]
    pub fn unsigned_rem(&self, rhs: &Self) -> Option<Self> {
        if rhs.is_zero() { None } else { Some(exactly!(self, rhs, false, |a, b| a % b)) }
    }

    /// Shifts left. Shifting by the width or more gives zero.
    pub fn shift_left(&self, count: u32) -> Self {
        match self.width {
            width if count >= width => Self::zero(width),
            width @ ..=64 => Self::from_i64(width, self.low_i64() << count),
            width => Self::from_big(width, self.wide(true) << count),
        }
    }

    /// Shifts right, filling with the sign if `signed` and with zeros if not.
    pub fn shift_right(&self, count: u32, signed: bool) -> Self {
        match self.width {
            width @ ..=64 => Self::from_i128(width, self.narrow(signed) >> count.min(64)),
            width => Self::from_big(width, self.wide(signed) >> count),
        }
    }

    /// Compares the signed values.
    #[track_caller]
    pub fn signed_cmp(&self, rhs: &Self) -> Ordering {
        self.check_width(rhs);
        match (self.to_i64(), rhs.to_i64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.wide(true).cmp(&rhs.wide(true)),
        }
    }

    /// Compares the unsigned values.
    #[track_caller]
    pub fn unsigned_cmp(&self, rhs: &Self) -> Ordering {
        self.is_negative().cmp(&rhs.is_negative()).then(self.signed_cmp(rhs))
    }

    #[track_caller]
    fn checked(&self, rhs: &Self, signed: bool, op: fn(&Self, &Self) -> Self) -> Option<Self> {
        self.check_width(rhs);
        let extend = if signed { Self::sext } else { Self::zext };
        let double = self.width * 2;
        let exact = op(&extend(self, double), &extend(rhs, double));
        let result = exact.trunc(self.width);
        (extend(&result, double) == exact).then_some(result)
    }

    #[inline]
    #[track_caller]
    fn check_width(&self, rhs: &Self) {
        assert!(self.width == rhs.width, "the operands have {} and {} bits", self.width, rhs.width);
    }

    /// The value of an integer of at most 64 bits.
    #[inline]
    fn narrow(&self, signed: bool) -> i128 {
        let value = i128::from(self.low_i64());
        if signed { value } else { value & ((1 << self.width) - 1) }
    }

    pub(crate) fn wide(&self, signed: bool) -> BigInt {
        let value = match &self.value {
            Value::Small(value) => BigInt::from(*value),
            Value::Big(value) => (**value).clone(),
        };
        if signed || !value.is_negative() { value } else { value + (BigInt::one() << self.width) }
    }
}

/// Splits a long decimal number in halves, since reading it digit by digit takes quadratic time.
pub(super) fn parse_digits(digits: &[u8], radix: u32) -> BigUint {
    if radix != 10 || digits.len() <= 4096 {
        return BigUint::parse_bytes(digits, radix).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    parse_digits(high, 10) * BigUint::from(10u8).pow(low.len() as u32) + parse_digits(low, 10)
}

macro_rules! bitwise {
    ($($op:ident $method:ident),*) => {$(
        impl $op for &ApInt {
            type Output = ApInt;

            #[track_caller]
            fn $method(self, rhs: Self) -> ApInt {
                self.check_width(rhs);
                match (self.to_i64(), rhs.to_i64()) {
                    (Some(a), Some(b)) => ApInt::from_i64(self.width, a.$method(b)),
                    _ => ApInt::from_big(self.width, self.wide(true).$method(rhs.wide(true))),
                }
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for &ApInt {
    type Output = ApInt;

    fn not(self) -> ApInt {
        self ^ &ApInt::all_ones(self.width)
    }
}

/// Shows the signed value.
impl fmt::Display for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wide(true).fmt(f)
    }
}

impl fmt::Debug for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : i{}", self.width)
    }
}
