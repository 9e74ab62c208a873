//! Reads the constants of shaped types.

use super::number::{SmallIntegers, integer_bits};
use super::resource::decode_hex;
use super::{Delimiter, Parser};
use crate::attributes::{
    ApInt, Attribute, DenseElementsAttr, DenseResourceElementsAttr, ElementLayout,
    SparseElementsAttr,
};
use crate::context::Wraps;
use crate::diagnostic::Result;
use crate::ir::List;
use crate::text::lexer::{Token, TokenKind, lex, unescape};
use crate::types::{RankedTensorType, ShapedType, Type};

/// Elements whose syntax has been checked. Their type follows them, so their values are read in a
/// second pass over the same text, unless all are small integers.
#[derive(Default)]
struct Literal {
    start: usize,
    /// The number of literals. A complex element has two.
    scalars: usize,
    /// Empty unless it is a list.
    shape: List<i64>,
    /// The string, if that is all of it. For numbers it is their bytes in hex.
    lone_string: Option<Token>,
    integers: SmallIntegers,
}

impl Literal {
    /// Each literal, beside whether it has a minus sign.
    fn tokens(&self, source: &[u8]) -> impl Iterator<Item = (Token, bool)> {
        let mut offset = self.start;
        (0..self.scalars).map(move |_| {
            let mut negative = false;
            loop {
                while matches!(source[offset], b',' | b' ') {
                    offset += 1;
                }
                let token = lex(source, offset);
                offset = token.end;
                match token.kind {
                    TokenKind::Integer
                    | TokenKind::Float
                    | TokenKind::String
                    | TokenKind::BareIdent => {
                        return (token, negative);
                    }
                    kind => negative = kind == TokenKind::Minus,
                }
            }
        })
    }
}

impl Parser<'_> {
    pub(super) fn parse_dense_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.open_angle(" after 'dense'")?;
        let literal =
            if self.at(TokenKind::Greater) { Literal::default() } else { self.scan_literal(true)? };
        self.punct(TokenKind::Greater)?;
        let ty = self.parse_literal_type(start, ty)?;
        Ok(self.dense_attribute(start, &literal, ty)?.into())
    }

    pub(super) fn parse_sparse_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.bump().start;
        self.expect(TokenKind::Less, "Expected '<' after 'sparse'")?;
        let mut literals = [Literal::default(), Literal::default()];
        if !self.at(TokenKind::Greater) {
            literals[0] = self.scan_literal(false)?;
            self.punct(TokenKind::Comma)?;
            literals[1] = self.scan_literal(true)?;
        }
        self.punct(TokenKind::Greater)?;
        let ty = self.parse_literal_type(start, ty)?;
        self.sparse_attribute(start, &literals, ty)
    }

    fn sparse_attribute(
        &mut self,
        start: usize,
        [indices, values]: &[Literal; 2],
        ty: ShapedType,
    ) -> Result<Attribute> {
        let ctx = self.ctx;
        let lone_row = [indices.scalars.min(1) as i64, ty.rank(ctx) as i64];
        let index_shape = if indices.shape.is_empty() { &lone_row } else { &indices.shape[..] };
        let value_shape =
            if values.shape.is_empty() { &index_shape[..1] } else { &values.shape[..] };
        let index_type = RankedTensorType::new(ctx, index_shape, Type::I64);
        let value_type = self.checked(
            start,
            RankedTensorType::try_new(ctx, value_shape, ty.element_type(ctx), None),
        )?;
        let indices = self.dense_attribute(indices.start, indices, *index_type)?;
        let values = self.dense_attribute(values.start, values, *value_type)?;
        Ok(self
            .checked(
                start,
                SparseElementsAttr::try_new(ctx, ty, Wraps::wrap(indices.into()), values),
            )?
            .into())
    }

    pub(super) fn parse_resource_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        self.open_angle(" after 'dense_resource'")?;
        let resource = self.parse_resource_name()?;
        self.punct(TokenKind::Greater)?;
        let start = self.offset();
        let ty = self.type_or_required_annotation(ty)?.cast::<ShapedType>(self.ctx);
        let ty =
            ty.ok_or_else(|| self.fail_at(start, "`dense_resource` expected a shaped type"))?;
        Ok(DenseResourceElementsAttr::new(self.ctx, ty, resource).into())
    }

    fn type_or_required_annotation(&mut self, ty: Option<Type>) -> Result<Type> {
        match ty {
            Some(ty) => Ok(ty),
            None => self.punct(TokenKind::Colon).and_then(|()| self.parse_type()),
        }
    }

    fn parse_literal_type(&mut self, start: usize, ty: Option<Type>) -> Result<ShapedType> {
        match self.type_or_required_annotation(ty)?.cast::<ShapedType>(self.ctx) {
            Some(ty) if ty.has_static_shape(self.ctx) => Ok(ty),
            Some(_) => Err(self.fail_at(start, "elements literal type must have static shape")),
            None => Err(self.fail_at(start, "elements literal must be a shaped type")),
        }
    }

    fn scan_literal(&mut self, allow_hex: bool) -> Result<Literal> {
        let lone_string =
            Some(self.token).filter(|token| allow_hex && token.kind == TokenKind::String);
        let mut literal = Literal { start: self.offset(), lone_string, ..Literal::default() };
        if self.at(TokenKind::LSquare) {
            literal.shape = self.scan_list(&mut literal)?;
        } else {
            self.scan_element(&mut literal.scalars)?;
        }
        Ok(literal)
    }

    /// Gives the list's shape.
    fn scan_list(&mut self, literal: &mut Literal) -> Result<List<i64>> {
        let (mut length, mut shape) = (0, List::new());
        self.parse_list(Delimiter::Square, "", |parser| {
            if shape.is_empty()
                && literal.integers.0.len() == literal.scalars
                && let run @ 1.. = literal.integers.read(parser)
            {
                literal.scalars += run;
                length += run as i64;
                return Ok(());
            }
            let is_like_the_first = if parser.at(TokenKind::LSquare) {
                let inner = parser.nested(|parser| parser.scan_list(literal))?;
                if length == 0 {
                    shape.clone_from(&inner);
                }
                shape == inner
            } else {
                parser.scan_element(&mut literal.scalars)?;
                shape.is_empty()
            };
            if !is_like_the_first {
                return Err(parser
                    .fail("tensor literal is invalid; ranks are not consistent between elements"));
            }
            length += 1;
            Ok(())
        })?;
        shape.insert(0, length);
        Ok(shape)
    }

    #[inline(always)]
    fn scan_element(&mut self, scalars: &mut usize) -> Result<()> {
        *scalars += 1;
        if !self.eat(TokenKind::LParen) {
            return self.scan_scalar();
        }
        *scalars += 1;
        self.scan_scalar()?;
        self.punct_in(TokenKind::Comma, " between complex elements")?;
        self.scan_scalar()?;
        self.punct_in(TokenKind::RParen, " after complex elements")
    }

    #[inline(always)]
    fn scan_scalar(&mut self) -> Result<()> {
        let negative = self.eat(TokenKind::Minus);
        match self.peek() {
            TokenKind::Integer | TokenKind::Float => {}
            _ if negative => return Err(self.fail("expected integer or floating point literal")),
            TokenKind::String => {}
            _ if self.at_keyword("true") || self.at_keyword("false") => {}
            _ => return Err(self.fail("expected element literal of primitive type")),
        }
        self.bump();
        Ok(())
    }

    fn dense_attribute(
        &mut self,
        start: usize,
        literal: &Literal,
        ty: ShapedType,
    ) -> Result<DenseElementsAttr> {
        let ctx = self.ctx;
        let layout = ElementLayout::of(ctx, ty.element_type(ctx));
        if let (Some(token), Some(layout)) = (literal.lone_string, layout) {
            return self.hex_attribute(start, token, ty, layout);
        }
        self.check_count(start, literal, ty, layout.map_or(1, |layout| layout.parts))?;
        let Some(layout) = layout else {
            let strings = literal.tokens(self.source).map(|(token, _)| match token.kind {
                TokenKind::String => Ok(unescape(self.text(token))),
                _ => {
                    let text = String::from_utf8_lossy(self.text(token));
                    Err(self.fail_at(start, format_args!("expected string token, got {text}")))
                }
            });
            return self.checked(
                start,
                DenseElementsAttr::try_from_texts(ctx, ty, strings.collect::<Result<_>>()?),
            );
        };
        let size = literal.scalars.saturating_mul(layout.scalar_bytes());
        if !self.afford(size) {
            let scalar = layout.scalar.display(ctx);
            return Err(self.fail_at(
                start,
                format_args!("elements of type '{scalar}' are too wide to store this many"),
            ));
        }
        let mut bytes = Vec::with_capacity(size + 8);
        let integers = &literal.integers;
        if integers.0.len() == literal.scalars && layout.width <= 64 && integers.fit(layout.scalar)
        {
            layout.append_words(integers.0.iter().map(|&value| value as u64), &mut bytes);
        } else {
            for (token, negative) in literal.tokens(self.source) {
                layout.append(&self.scalar_bits(token, negative, layout.scalar)?, &mut bytes);
            }
        }
        self.checked(start, DenseElementsAttr::try_from_bytes(ctx, ty, bytes))
    }

    fn check_count(
        &self,
        start: usize,
        literal: &Literal,
        ty: ShapedType,
        parts: usize,
    ) -> Result<()> {
        let (ctx, found) = (self.ctx, literal.scalars);
        let (shape, count) = (ty.shape(ctx), ty.num_elements(ctx));
        let (whole, expected) = match literal.shape[..] {
            [] => (ty.element_type(ctx), parts),
            _ => (*ty, count.unwrap_or_default() as usize * parts),
        };
        let message = if !literal.shape.is_empty() && literal.shape[..] != *shape {
            format!(
                "inferred shape of elements literal ({:?}) does not match type ({shape:?})",
                literal.shape
            )
        } else if found == 0 && count != Some(0) {
            format!("parsed zero elements, but type ('{}') expected at least 1", ty.display(ctx))
        } else if found != 0 && found != expected {
            format!(
                "parsed {found} elements, but type ('{}') expected {expected} elements",
                whole.display(ctx)
            )
        } else {
            return Ok(());
        };
        Err(self.fail_at(start, message))
    }

    #[inline]
    fn scalar_bits(&self, token: Token, negative: bool, ty: Type) -> Result<ApInt> {
        if let Some(kind) = ty.float_kind() {
            return Ok(self.float_value(token, negative, kind)?.bitcast_to_int());
        }
        let text = self.text(token);
        let problem = match token.kind {
            _ if negative && ty.is_unsigned_integer() => {
                "expected unsigned integer elements, but parsed negative value"
            }
            TokenKind::Float => "expected integer elements, but parsed floating-point",
            TokenKind::BareIdent if ty.bit_width() == Some(1) => {
                return Ok(ApInt::from_u64(1, (text == b"true").into()));
            }
            TokenKind::BareIdent => "expected i1 type for 'true' or 'false' values",
            TokenKind::Integer if let Some(bits) = integer_bits(text, negative, ty) => {
                return Ok(bits);
            }
            _ => "integer constant out of range for type",
        };
        Err(self.fail_at(token.start, problem))
    }

    fn hex_attribute(
        &self,
        start: usize,
        token: Token,
        ty: ShapedType,
        layout: ElementLayout,
    ) -> Result<DenseElementsAttr> {
        let bytes = decode_hex(self.text(token)).ok_or_else(|| {
            self.fail_at(token.start, "expected string containing hex digits starting with `0x`")
        })?;
        let count = ty.num_elements(self.ctx).and_then(|count| usize::try_from(count).ok());
        // Hex has eight booleans to the byte, and a whole byte of one value for a splat.
        let bytes = match (layout.is_packed_in_hex(), &bytes[..], count) {
            (false, ..) | (true, [0 | 0xff], _) => Some(bytes),
            (true, packed, Some(count)) if packed.len() == count.div_ceil(8) => {
                Some((0..count).map(|index| packed[index / 8] >> (index % 8)).collect())
            }
            _ => None,
        };
        bytes
            .and_then(|bytes| DenseElementsAttr::try_from_bytes(self.ctx, ty, bytes).ok())
            .ok_or_else(|| {
                self.fail_at(
                    start,
                    format_args!(
                        "elements hex data size is invalid for provided type: '{}'",
                        ty.display(self.ctx)
                    ),
                )
            })
    }
}
