//! Reads numbers.

use num_bigint::BigInt;
use smallvec::SmallVec;

use super::Parser;
use crate::attributes::{ApFloat, ApInt, Attribute, FloatAttr, IntegerAttr};
use crate::diagnostic::Result;
use crate::text::lexer::{Token, TokenKind, hex_value};
use crate::types::{FloatKind, IntegerType, Type};

/// The digits of an integer literal, and their radix.
#[inline]
fn digits(literal: &[u8]) -> (&[u8], u32) {
    literal.strip_prefix(b"0x").map_or((literal, 10), |digits| (digits, 16))
}

/// The value of an integer literal, if it fits.
#[inline]
pub(super) fn literal_u64(literal: &[u8]) -> Option<u64> {
    let (digits, radix) = digits(literal);
    if radix == 10 && digits.len() <= u64::MAX.ilog10() as usize {
        return Some(digits.iter().fold(0, |value, &digit| value * 10 + u64::from(digit - b'0')));
    }
    digits.iter().try_fold(0u64, |value, &digit| {
        value.checked_mul(radix.into())?.checked_add(hex_value(digit).into())
    })
}

/// The bits of a literal of an integer type or `index`, if it is in range. A signless type takes
/// the values of the signed and of the unsigned one.
#[inline(always)]
pub(super) fn integer_bits(literal: &[u8], negative: bool, ty: Type) -> Option<ApInt> {
    match literal_u64(literal) {
        Some(magnitude) => magnitude_bits(magnitude, negative, ty),
        None => wide_bits(literal, negative, ty),
    }
}

#[inline(always)]
fn magnitude_bits(magnitude: u64, negative: bool, ty: Type) -> Option<ApInt> {
    let width = ty.bit_width().filter(|&width| 64 - magnitude.leading_zeros() <= width)?;
    let value = if negative { -i128::from(magnitude) } else { magnitude.into() };
    keeping_sign(ApInt::from_i128(width, value), negative, ty)
}

#[cold]
fn wide_bits(literal: &[u8], negative: bool, ty: Type) -> Option<ApInt> {
    let ((digits, radix), width) = (digits(literal), ty.bit_width()?);
    let magnitude = BigInt::from(ApInt::parse_magnitude(digits, radix, width)?);
    keeping_sign(
        ApInt::from_big(width, if negative { -magnitude } else { magnitude }),
        negative,
        ty,
    )
}

#[inline(always)]
fn keeping_sign(bits: ApInt, negative: bool, ty: Type) -> Option<ApInt> {
    let has_sign = negative || ty.is_signed_integer() || ty.is_index();
    (!has_sign || bits.is_negative() == negative).then_some(bits)
}

/// The values of short decimal literals. Large constants hold millions, so they are read in runs
/// and not as tokens.
#[derive(Default)]
pub(super) struct SmallIntegers(pub SmallVec<[i64; 8]>);

impl SmallIntegers {
    /// Reads as many as are next, with commas between them, and tells how many.
    pub fn read(&mut self, parser: &mut Parser<'_>) -> usize {
        let (source, before) = (parser.source, self.0.len());
        let (mut next, mut last_end) = (parser.offset(), None);
        while let Some((value, end)) = small_integer(source, next) {
            self.0.push(value);
            last_end = Some(end);
            next = match source[end..] {
                [b',', b' ', ..] => end + 2,
                [b',', ..] => end + 1,
                _ => break,
            };
        }
        if let Some(end) = last_end {
            parser.reset(end);
        }
        self.0.len() - before
    }

    /// Whether each is a literal of `ty`. If not, reading them as tokens finds the error.
    pub fn fit(&self, ty: Type) -> bool {
        let fits = |value: i64| magnitude_bits(value.unsigned_abs(), value < 0, ty).is_some();
        let least = self.0.iter().copied().fold(0, i64::min);
        let greatest = self.0.iter().copied().fold(0, i64::max);
        ty.is_int_or_index()
            && !(least < 0 && ty.is_unsigned_integer())
            && fits(least)
            && fits(greatest)
    }
}

/// The value and the end of the literal at `start`, if it is an integer of at most 18 decimal
/// digits other than `-0`.
#[inline]
fn small_integer(source: &[u8], start: usize) -> Option<(i64, usize)> {
    let negative = *source.get(start)? == b'-';
    let first = start + usize::from(negative);
    let (mut magnitude, mut end) = (0i64, first);
    while let digit @ ..10 = source.get(end)?.wrapping_sub(b'0') {
        magnitude = magnitude.wrapping_mul(10).wrapping_add(digit.into());
        end += 1;
    }
    let is_small = (1..=i64::MAX.ilog10() as usize).contains(&(end - first));
    (is_small && !matches!(source[end], b'.' | b'x') && !(negative & (magnitude == 0)))
        .then(|| (if negative { -magnitude } else { magnitude }, end))
}

impl Parser<'_> {
    /// Reads an integer, with a minus sign if `T` has one. `true` and `false` are 1 and 0.
    pub fn parse_integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        self.parse_optional_integer()?.ok_or_else(|| self.error("expected integer value"))
    }

    /// Reads an integer if one is next.
    pub fn parse_optional_integer<T: TryFrom<i128>>(&mut self) -> Result<Option<T>> {
        let start = self.offset();
        let Some(value) = self.optional_i128()? else { return Ok(None) };
        T::try_from(value).map(Some).map_err(|_| self.error_at(start, "integer value too large"))
    }

    /// Reads an integer of `width` bits, at most 64. As in MLIR, an unsigned one may be given by
    /// the negative number with its bits.
    pub(in crate::text) fn parse_sized_integer(&mut self, width: u32, signed: bool) -> Result<i64> {
        let (start, value) = (self.offset(), self.parse_integer::<i128>()?);
        let half = 1i128 << (width.min(64) - 1);
        if value < -half || value >= if signed { half } else { 2 * half } {
            return Err(self.error_at(start, "integer value too large"));
        }
        Ok(value as i64)
    }

    fn optional_i128(&mut self) -> Result<Option<i128>> {
        if let Some(value) = self.parse_optional_bool() {
            return Ok(Some(value.into()));
        }
        if !matches!(self.peek(), TokenKind::Integer | TokenKind::Minus) {
            return Ok(None);
        }
        let start = self.offset();
        let negative = self.eat(TokenKind::Minus);
        let token = self.expect(TokenKind::Integer, "expected integer value")?;
        let (digits, radix) = digits(self.text(token));
        let magnitude =
            str::from_utf8(digits).ok().and_then(|digits| i128::from_str_radix(digits, radix).ok());
        let magnitude = magnitude.ok_or_else(|| self.error_at(start, "integer value too large"))?;
        Ok(Some(if negative { -magnitude } else { magnitude }))
    }

    /// Reads `true` or `false` if one is next.
    pub fn parse_optional_bool(&mut self) -> Option<bool> {
        [false, true]
            .into_iter()
            .find(|&value| self.eat_keyword(if value { "true" } else { "false" }))
    }

    /// Reads a float of the given format: a decimal literal with a point, or its bits in hex.
    pub fn parse_float(&mut self, kind: FloatKind) -> Result<ApFloat> {
        let negative = self.eat(TokenKind::Minus);
        let value = self.float_value(self.token, negative, kind)?;
        self.bump();
        Ok(value)
    }

    pub(super) fn float_value(
        &self,
        token: Token,
        negative: bool,
        kind: FloatKind,
    ) -> Result<ApFloat> {
        let text = self.text(token);
        let problem = match (token.kind, digits(text)) {
            (TokenKind::Float, _) if negative && !kind.is_signed() && !is_zero(text) => {
                "floating point type has no negative values"
            }
            (TokenKind::Float, _) => {
                let value = str::from_utf8(text).ok().and_then(|text| ApFloat::parse(kind, text));
                let value = value.expect("the lexer has checked the literal");
                return Ok(if negative && kind.is_signed() { -value } else { value });
            }
            (TokenKind::Integer, (_, 10)) => {
                let error = self.fail_at(
                    token.start,
                    "unexpected decimal integer literal for a floating point value",
                );
                let location = error.location();
                return Err(error.with_note(
                    self.ctx,
                    location,
                    "add a trailing dot to make the literal a float",
                ));
            }
            (TokenKind::Integer, _) if negative => {
                "hexadecimal float literal should not have a leading minus"
            }
            (TokenKind::Integer, _) => {
                match integer_bits(text, false, *IntegerType::new(kind.width())) {
                    Some(bits) => return Ok(ApFloat::bitcast_from_int(kind, &bits)),
                    None => "hexadecimal float constant out of range for type",
                }
            }
            _ => "expected floating point literal",
        };
        Err(self.fail_at(token.start, problem))
    }

    /// Reads a number and, unless `ty` is given, the type that may follow it.
    pub(super) fn parse_number_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let negative = self.eat(TokenKind::Minus);
        let default = match self.peek() {
            TokenKind::Integer => Type::I64,
            TokenKind::Float => Type::F64,
            _ => return Err(self.wrong_token("expected constant integer or floating point value")),
        };
        let token = self.bump();
        let ty = self.type_or_annotation(ty, default)?;
        self.number_attribute(token, negative, ty)
    }

    fn number_attribute(&self, token: Token, negative: bool, ty: Type) -> Result<Attribute> {
        if let Some(kind) = ty.float_kind() {
            return Ok(FloatAttr::from_ap_float(
                self.ctx,
                self.float_value(token, negative, kind)?,
            )
            .into());
        }
        let problem = if token.kind == TokenKind::Float {
            return Err(self.fail("floating point value not valid for specified type"));
        } else if !ty.is_int_or_index() {
            "integer literal not valid for specified type"
        } else if negative && ty.is_unsigned_integer() {
            "negative integer literal not valid for unsigned integer type"
        } else if let Some(bits) = integer_bits(self.text(token), negative, ty) {
            return Ok(IntegerAttr::from_ap_int(self.ctx, ty, bits).into());
        } else {
            "integer constant out of range for attribute"
        };
        Err(self.fail_at(token.start, problem))
    }
}

/// Whether a decimal float literal has only zeros before its exponent.
fn is_zero(literal: &[u8]) -> bool {
    let mut significand = literal.iter().take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
    significand.all(|byte| b"0.".contains(byte))
}
