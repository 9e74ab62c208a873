//! Floats to and from decimal text.

use std::fmt;
use std::io::Write;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::ApFloat;
use super::float::Magnitude;
use super::int::parse_digits;
use crate::types::FloatKind;

/// More digits than any format's halfway points have. Later ones only break a tie.
const DECISIVE_DIGITS: usize = 12_000;
/// A power of ten beyond the range of every format.
const OUT_OF_RANGE: i64 = 5_000;
/// The digits of the short form, `1.234560e+00`, whose last place is always 0.
const SHORT_DIGITS: u32 = 6;
/// The most zeros that the long form writes to avoid an exponent.
const MAX_PADDING: i64 = 3;

impl ApFloat {
    /// The value nearest to a decimal number such as `-1.5e3`. `None` if `text` is not one.
    pub fn parse(kind: FloatKind, text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return None;
        }
        if kind == FloatKind::F32 {
            return text.parse::<f32>().ok().map(Self::from);
        }
        let double = text.parse::<f64>().ok()?;
        // Rounding twice goes wrong only from a halfway point, whose low bits are zero.
        let rounds_alike = kind.width() < 64 && double.is_normal() && double.to_bits() as u32 != 0;
        if kind == FloatKind::F64 || rounds_alike {
            return Some(Self::from_f64(kind, double));
        }
        Some(Self::parse_exactly(kind, text.starts_with('-'), unsigned))
    }

    fn parse_exactly(kind: FloatKind, negative: bool, text: &str) -> Self {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let saturated = if exponent.starts_with('-') { i64::MIN } else { i64::MAX };
        let exponent = exponent.parse().unwrap_or(saturated).saturating_sub(fraction.len() as i64);
        let mut digits: Vec<u8> =
            whole.bytes().chain(fraction.bytes()).skip_while(|&c| c == b'0').collect();
        let leading_place =
            exponent.saturating_add(digits.len() as i64).clamp(-OUT_OF_RANGE, OUT_OF_RANGE);
        if digits.len() > DECISIVE_DIGITS {
            let more = digits.drain(DECISIVE_DIGITS..).any(|digit| digit != b'0');
            digits.push(b'0' + u8::from(more));
        }
        let exponent = leading_place - digits.len() as i64;
        let fives = BigUint::from(5u8).pow(exponent.unsigned_abs() as u32);
        let significand = parse_digits(&digits, 10);
        if exponent >= 0 {
            Self::round_wide(kind, negative, &(significand * fives), exponent, false)
        } else {
            Self::round_ratio(kind, negative, significand, &fives, exponent)
        }
    }

    /// Appends the literal that MLIR prints, and tells whether it is decimal. It is the short form
    /// if that keeps the value, else the long form if that has a point, else the bits in hex.
    pub(crate) fn write_literal(self, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        if let Magnitude::Finite(significand, exponent) = self.magnitude() {
            if self.is_negative() {
                out.push(b'-');
            }
            let after_sign = out.len();
            let short = Decimal::new(significand, exponent, SHORT_DIGITS);
            short.write_scientific(out, SHORT_DIGITS as usize, b'e', 2);
            let text = str::from_utf8(&out[start..]).expect("a number is ASCII");
            if Self::parse(self.kind(), text) == Some(self) {
                return true;
            }
            out.truncate(after_sign);
            let digits = 2 + self.kind().precision() * 59 / 196;
            if Decimal::new(significand, exponent, digits).write_long(out, digits) {
                return true;
            }
            out.truncate(start);
        }
        write!(out, "0x{:X}", self.to_bits()).expect("a vector accepts any write");
        false
    }
}

/// `digits * 10^exponent`, without trailing zeros in `digits`.
struct Decimal {
    digits: u128,
    exponent: i64,
}

impl Decimal {
    /// `significand * 2^exponent` in at most `precision` digits, as MLIR gets them. It first cuts
    /// off as many digits as the bit length guarantees to be spare, and then rounds half up. The
    /// cut may leave no digit to round by, so the result is not always the nearest.
    fn new(significand: u128, exponent: i64, precision: u32) -> Self {
        if significand == 0 {
            return Self { digits: 0, exponent: 0 };
        }
        let zeros = significand.trailing_zeros();
        let (odd, exponent) = (significand >> zeros, exponent + i64::from(zeros));
        // The value is the whole number `odd * 2^twos * 5^fives`, over `10^fives`.
        let (twos, fives) = (exponent.max(0), (-exponent).max(0));
        let needed_bits = (i64::from(precision) * 196 + 58) / 59;
        let cut = (bit_length(odd, fives) + twos - needed_bits).max(0) * 59 / 196;
        let mut digits = scale(odd, twos - cut, fives - cut);
        let mut exponent = cut - fives;
        let spare = (digits.ilog10() + 1).saturating_sub(precision);
        if spare > 0 {
            digits = (digits + 5 * 10u128.pow(spare - 1)) / 10u128.pow(spare);
            exponent += i64::from(spare);
        }
        while digits & 1 == 0 && digits.is_multiple_of(5) {
            digits /= 10;
            exponent += 1;
        }
        Self { digits, exponent }
    }

    fn write_scientific(&self, out: &mut Vec<u8>, places: usize, mark: u8, exponent_digits: usize) {
        let mut buffer = itoa::Buffer::new();
        let (first, rest) = buffer.format(self.digits).as_bytes().split_at(1);
        let exponent = self.exponent + rest.len() as i64;
        out.extend_from_slice(&[first[0], b'.']);
        out.extend_from_slice(rest);
        out.resize(out.len() + places.saturating_sub(rest.len()), b'0');
        out.extend_from_slice(&[mark, if exponent < 0 { b'-' } else { b'+' }]);
        let exponent = buffer.format(exponent.unsigned_abs());
        out.resize(out.len() + exponent_digits.saturating_sub(exponent.len()), b'0');
        out.extend_from_slice(exponent.as_bytes());
    }

    /// Gives `false` for a number whose long form would have no point.
    fn write_long(&self, out: &mut Vec<u8>, precision: u32) -> bool {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits).as_bytes();
        let whole_digits = digits.len() as i64 + self.exponent;
        if (0..=MAX_PADDING).contains(&self.exponent) && whole_digits <= precision.into() {
            return false;
        }
        if self.exponent >= 0 || whole_digits <= -MAX_PADDING {
            self.write_scientific(out, 1, b'E', 1);
        } else {
            let (whole, fraction) = digits.split_at(whole_digits.max(0) as usize);
            out.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
            out.push(b'.');
            out.resize(out.len() + (-whole_digits).max(0) as usize, b'0');
            out.extend_from_slice(fraction);
        }
        true
    }
}

/// The number of bits in `odd * 5^fives`.
fn bit_length(odd: u128, fives: i64) -> i64 {
    if let Some(product) = power_of_five(fives).and_then(|power| power.checked_mul(odd)) {
        return i64::from(product.ilog2()) + 1;
    }
    let log = (odd as f64).log2() + fives as f64 * (std::f64::consts::LOG2_10 - 1.0);
    if (1e-6..1.0 - 1e-6).contains(&log.fract()) {
        return log as i64 + 1;
    }
    (BigUint::from(5u8).pow(fives as u32) * odd).bits() as i64
}

/// `value * 2^twos * 5^fives` rounded down, which must fit.
fn scale(value: u128, twos: i64, fives: i64) -> u128 {
    let narrow = || {
        let raised = value.checked_mul(power_of_five(fives.max(0))?)?;
        let shifted = match u32::try_from(twos) {
            Ok(twos) => raised.checked_mul(1u128.checked_shl(twos)?)?,
            Err(_) => raised.checked_shr(-twos as u32)?,
        };
        Some(if fives < 0 { shifted / power_of_five(-fives)? } else { shifted })
    };
    narrow().unwrap_or_else(|| {
        let power = |exponent: i64| BigUint::from(5u8).pow(exponent.max(0) as u32);
        let shifted = (power(fives) * value) << twos.max(0) >> (-twos).max(0);
        (shifted / power(-fives)).to_u128().expect("the cut leaves at most 38 digits")
    })
}

fn power_of_five(exponent: i64) -> Option<u128> {
    const POWERS: [u128; 56] = {
        let mut powers = [1; 56];
        let mut exponent = 1;
        while exponent < powers.len() {
            powers[exponent] = powers[exponent - 1] * 5;
            exponent += 1;
        }
        powers
    };
    POWERS.get(exponent as usize).copied()
}

/// Shows the literal that MLIR prints.
impl fmt::Display for ApFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_literal(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for ApFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.kind().name())
    }
}
