//! Reads dense arrays.

use super::number::{SmallIntegers, integer_bits};
use super::{Delimiter, Parser};
use crate::attributes::{ApInt, Attribute, DenseArrayAttr};
use crate::diagnostic::Result;
use crate::ir::List;
use crate::text::lexer::TokenKind;
use crate::types::Type;

impl Parser<'_> {
    /// Reads `[1, 2]` as a dense array of `element`.
    pub fn parse_dense_array_body(&mut self, element: Type) -> Result<DenseArrayAttr> {
        let start = self.offset();
        self.checked(start, DenseArrayAttr::element_width(self.ctx, element))?;
        let mut values = List::new();
        self.parse_list(Delimiter::Square, "", |parser| {
            // Here a signless type is C++'s signed one, and the errors are those of `integer`.
            let value = match element.bit_width() {
                Some(width @ 2..=64) if element.is_signless_integer() => {
                    ApInt::from_i64(width, parser.parse_sized_integer(width, false)?)
                }
                _ => parser.parse_array_element(element)?,
            };
            values.push(value);
            Ok(())
        })?;
        self.checked(start, DenseArrayAttr::try_new(self.ctx, element, &values))
    }

    pub(super) fn parse_dense_array(&mut self, _: Option<Type>) -> Result<Attribute> {
        self.open_angle(" after 'array'")?;
        let start = self.offset();
        let element = self.parse_type()?;
        self.finish_dense_array(start, element)
    }

    fn finish_dense_array(&mut self, start: usize, element: Type) -> Result<Attribute> {
        self.checked(start, DenseArrayAttr::element_width(self.ctx, element))?;
        let mut values = List::new();
        if !self.at(TokenKind::Greater) {
            self.punct_in(TokenKind::Colon, " after dense array type")?;
            if let Some(array) = self.parse_small_integer_array(element) {
                return Ok(*array);
            }
            self.parse_list(Delimiter::None, "", |parser| {
                values.push(parser.parse_array_element(element)?);
                Ok(())
            })?;
        }
        self.punct_in(TokenKind::Greater, " to close an array attribute")?;
        Ok(*self.checked(start, DenseArrayAttr::try_new(self.ctx, element, &values))?)
    }

    /// Reads the elements and the `>`, if they are all small integers, or else nothing.
    fn parse_small_integer_array(&mut self, element: Type) -> Option<DenseArrayAttr> {
        let (start, mut integers) = (self.previous_end(), SmallIntegers::default());
        let width = element.bit_width().filter(|&width| width > 1)?;
        while integers.read(self) > 0 {
            if self.at(TokenKind::Greater) && integers.fit(element) {
                self.bump();
                let bits = integers.0.iter().map(|&value| ApInt::from_i64(width, value));
                return Some(DenseArrayAttr::from_bits(self.ctx, element, bits));
            }
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.reset(start);
        None
    }

    fn parse_array_element(&mut self, element: Type) -> Result<ApInt> {
        if let Some(kind) = element.float_kind() {
            return Ok(self.parse_float(kind)?.bitcast_to_int());
        }
        let negative = self.eat(TokenKind::Minus);
        let is_bool = element.bit_width() == Some(1);
        let problem = match (self.peek(), self.spelling()) {
            (TokenKind::BareIdent, b"true" | b"false") if is_bool => {
                return Ok(ApInt::from_u64(1, (self.parse_optional_bool() == Some(true)).into()));
            }
            (TokenKind::BareIdent, b"true" | b"false") => {
                "expected i1 type for 'true' or 'false' values"
            }
            (TokenKind::Integer, literal) => {
                self.bump();
                match integer_bits(literal, negative, element) {
                    _ if is_bool => "expected 'true' or 'false' values for i1 type",
                    // Printed as unsigned, it would have all the digits of its width.
                    Some(bits)
                        if negative && element.is_unsigned_integer() && bits.width() > 1024 =>
                    {
                        "integer constant out of range"
                    }
                    Some(bits) => return Ok(bits),
                    None => "integer constant out of range",
                }
            }
            _ => "expected integer literal",
        };
        Err(self.fail(problem))
    }
}
