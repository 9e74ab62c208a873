//! Reads types.

use smallvec::SmallVec;

use super::Parser;
use super::number::literal_u64;
use crate::attributes::Attribute;
use crate::diagnostic::Result;
use crate::ir::List;
use crate::text::lexer::TokenKind;
use crate::types::{
    ComplexType, Container, DYNAMIC, FloatKind, FunctionType, IntegerType, Shaped, Signedness,
    TupleType, Type,
};

/// What the first token of a type says.
enum Start<'a> {
    Scalar(Type),
    /// An integer type that is too wide, with its width if that fits 32 bits.
    TooWide(Option<u32>),
    Compound(fn(&mut Parser<'a>) -> Result<Type>),
}

impl<'a> Parser<'a> {
    /// Reads a type.
    #[inline]
    pub fn parse_type(&mut self) -> Result<Type> {
        match self.type_start() {
            Some(start) => self.parse_type_from(start),
            None => Err(self.wrong_token("expected non-function type")),
        }
    }

    /// Reads a type if one is next.
    #[inline]
    pub fn parse_optional_type(&mut self) -> Result<Option<Type>> {
        self.type_start().map(|start| self.parse_type_from(start)).transpose()
    }

    /// Whether a type is next.
    pub fn has_type(&self) -> bool {
        self.type_start().is_some()
    }

    /// Reads one or more types, separated by commas.
    pub fn parse_type_list(&mut self) -> Result<List<Type>> {
        let mut types = List::new();
        self.parse_types_into(&mut types)?;
        Ok(types)
    }

    /// Reads any number of types in parentheses.
    pub fn parse_paren_type_list(&mut self) -> Result<List<Type>> {
        let mut types = List::new();
        self.parse_paren_types_into(&mut types)?;
        Ok(types)
    }

    /// Reads what follows `->`: one type, or any number in parentheses.
    pub fn parse_function_results(&mut self) -> Result<List<Type>> {
        let mut types = List::new();
        self.parse_results_into(&mut types)?;
        Ok(types)
    }

    /// Reads a function type into two lists, without making the type.
    #[inline]
    pub(in crate::text) fn parse_function_type_into(
        &mut self,
        inputs: &mut List<Type>,
        results: &mut List<Type>,
    ) -> Result<()> {
        self.parse_paren_types_into(inputs)?;
        self.punct_in(TokenKind::Arrow, " in function type")?;
        self.parse_results_into(results)
    }

    /// Reads sizes separated by `x`, such as `4x?x8`, and an `x` after the last if `trailing_x`.
    /// There may be none.
    pub fn parse_dimension_list(
        &mut self,
        allow_dynamic: bool,
        trailing_x: bool,
    ) -> Result<SmallVec<[i64; 6]>> {
        let mut shape = SmallVec::new();
        let mut required = false;
        while required || matches!(self.peek(), TokenKind::Integer | TokenKind::Question) {
            let (size, end) = match self.peek() {
                TokenKind::Question if allow_dynamic => (DYNAMIC, self.token.end),
                TokenKind::Question => return Err(self.fail("expected static shape")),
                _ => self.dimension()?,
            };
            shape.push(size);
            if trailing_x {
                self.expect_x_after(end)?;
            } else if self.eat_x_after(end) {
                required = true;
            } else {
                break;
            }
        }
        Ok(shape)
    }

    /// The size at the current token, and where it ends. `0x4` is a 0 before an `x`.
    fn dimension(&self) -> Result<(i64, usize)> {
        if self.spelling().starts_with(b"0x") {
            return Ok((0, self.offset() + 1));
        }
        let size =
            self.at(TokenKind::Integer).then(|| literal_u64(self.spelling())?.try_into().ok());
        Ok((size.flatten().ok_or_else(|| self.fail("invalid dimension"))?, self.token.end))
    }

    /// Moves to `offset`, and past an `x` if that is next. The lexer would take the rest of the
    /// shape with it as one name, once for each dimension.
    fn eat_x_after(&mut self, offset: usize) -> bool {
        let gap =
            self.source[offset..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let mut next = offset + gap;
        if self.source.get(next) != Some(&b'x') {
            self.reset(offset);
            next = self.offset();
        }
        let found = self.source.get(next) == Some(&b'x');
        if found {
            self.reset(next + 1);
        }
        found
    }

    fn expect_x_after(&mut self, offset: usize) -> Result<()> {
        if self.eat_x_after(offset) {
            Ok(())
        } else {
            Err(self.wrong_token("expected 'x' in dimension list"))
        }
    }

    #[inline]
    fn parse_types_into(&mut self, types: &mut List<Type>) -> Result<()> {
        loop {
            types.push(self.parse_type()?);
            if !self.eat(TokenKind::Comma) {
                return Ok(());
            }
        }
    }

    #[inline]
    fn parse_paren_types_into(&mut self, types: &mut List<Type>) -> Result<()> {
        self.punct(TokenKind::LParen)?;
        if !self.at(TokenKind::RParen) {
            self.parse_types_into(types)?;
        }
        self.punct(TokenKind::RParen)
    }

    #[inline]
    fn parse_results_into(&mut self, types: &mut List<Type>) -> Result<()> {
        if self.at(TokenKind::LParen) {
            return self.parse_paren_types_into(types);
        }
        types.push(self.parse_type()?);
        Ok(())
    }

    #[inline]
    fn type_start(&self) -> Option<Start<'a>> {
        let integer = |signedness, digits: &[u8]| {
            digits.iter().all(u8::is_ascii_digit).then(|| {
                match literal_u64(digits).and_then(|width| u32::try_from(width).ok()) {
                    Some(width @ ..=IntegerType::MAX_WIDTH) => {
                        Start::Scalar(Type::integer(width, signedness))
                    }
                    width => Start::TooWide(width),
                }
            })
        };
        let keyword = match self.peek() {
            TokenKind::BareIdent => self.spelling(),
            TokenKind::BangIdent => return Some(Start::Compound(Self::parse_dialect_type)),
            TokenKind::LParen => return Some(Start::Compound(Self::parse_function_type)),
            _ => return None,
        };
        Some(match keyword {
            b"i32" => Start::Scalar(Type::I32),
            b"i64" => Start::Scalar(Type::I64),
            b"f32" => Start::Scalar(Type::F32),
            b"index" => Start::Scalar(Type::INDEX),
            b"none" => Start::Scalar(Type::NONE),
            b"memref" => Start::Compound(Self::parse_memref_type),
            b"tensor" => Start::Compound(Self::parse_tensor_type),
            b"vector" => Start::Compound(Self::parse_vector_type),
            b"tuple" => Start::Compound(Self::parse_tuple_type),
            b"complex" => Start::Compound(Self::parse_complex_type),
            [b'i', _, ..] => integer(Signedness::Signless, &keyword[1..])?,
            [b's', b'i', _, ..] => integer(Signedness::Signed, &keyword[2..])?,
            [b'u', b'i', _, ..] => integer(Signedness::Unsigned, &keyword[2..])?,
            _ => Start::Scalar(Type::float(FloatKind::from_name(keyword)?)),
        })
    }

    #[inline]
    fn parse_type_from(&mut self, start: Start<'a>) -> Result<Type> {
        match start {
            Start::Scalar(ty) => {
                self.bump();
                Ok(ty)
            }
            Start::Compound(parse) if self.at(TokenKind::LParen) => self.nested_value(parse),
            Start::Compound(parse) => self.parse_unless_repeated(parse),
            Start::TooWide(Some(_)) => {
                Err(self.fail("integer bitwidth is limited to 16777215 bits"))
            }
            Start::TooWide(None) => Err(self.fail("invalid integer width")),
        }
    }

    fn parse_function_type(&mut self) -> Result<Type> {
        let (mut inputs, mut results) = (List::new(), List::new());
        self.parse_function_type_into(&mut inputs, &mut results)?;
        Ok(*FunctionType::new(self.ctx, &inputs, &results))
    }

    /// Reads a keyword and the `<` after it, and gives the keyword's offset.
    pub(super) fn open_angle(&mut self, context: &str) -> Result<usize> {
        let start = self.bump().start;
        self.punct_in(TokenKind::Less, context)?;
        Ok(start)
    }

    fn parse_complex_type(&mut self) -> Result<Type> {
        self.open_angle(" in complex type")?;
        let start = self.offset();
        let element = self.parse_type()?;
        self.punct_in(TokenKind::Greater, " in complex type")?;
        Ok(*self.checked(start, ComplexType::try_new(self.ctx, element))?)
    }

    fn parse_tuple_type(&mut self) -> Result<Type> {
        self.open_angle(" in tuple type")?;
        let mut types = List::new();
        if !self.at(TokenKind::Greater) {
            self.parse_types_into(&mut types)?;
        }
        self.punct_in(TokenKind::Greater, " in tuple type")?;
        Ok(*TupleType::new(self.ctx, &types))
    }

    fn parse_vector_type(&mut self) -> Result<Type> {
        let start = self.open_angle(" in vector type")?;
        let (mut shape, mut scalable) = (List::new(), List::new());
        while matches!(self.peek(), TokenKind::Integer | TokenKind::LSquare) {
            scalable.push(self.at(TokenKind::LSquare));
            shape.push(self.parse_vector_dimension()?);
        }
        let element = self.parse_type()?;
        self.punct_in(TokenKind::Greater, " in vector type")?;
        let shaped = Shaped {
            scalable: scalable[..].into(),
            ..Shaped::new(Container::Vector, Some(&shape), element)
        };
        self.checked(start, shaped.build(self.ctx))
    }

    fn parse_vector_dimension(&mut self) -> Result<i64> {
        let scalable = self.eat(TokenKind::LSquare);
        let (size, mut end) = self.dimension()?;
        if scalable {
            self.reset(end);
            if !self.at(TokenKind::RSquare) {
                return Err(self.wrong_token("missing ']' closing scalable dimension"));
            }
            end = self.token.end;
        }
        self.expect_x_after(end)?;
        Ok(size)
    }

    /// Reads `4x?x`, or `*x` for which it gives `None`.
    fn parse_shape(&mut self) -> Result<Option<SmallVec<[i64; 6]>>> {
        match self.peek() {
            TokenKind::Star => self.expect_x_after(self.token.end).map(|()| None),
            _ => self.parse_dimension_list(true, true).map(Some),
        }
    }

    fn parse_tensor_type(&mut self) -> Result<Type> {
        self.open_angle(" in tensor type")?;
        let shape = self.parse_shape()?;
        let start = self.offset();
        let element = self.parse_type()?;
        let encoding =
            if self.eat(TokenKind::Comma) { self.parse_optional_attribute(None)? } else { None };
        self.finish_tensor_type(start, shape.as_deref(), element, encoding)
    }

    fn finish_tensor_type(
        &mut self,
        start: usize,
        shape: Option<&[i64]>,
        element: Type,
        encoding: Option<Attribute>,
    ) -> Result<Type> {
        self.punct_in(TokenKind::Greater, " in tensor type")?;
        if !Container::Tensor.accepts(self.ctx, element) {
            return Err(self.fail_at(start, "invalid tensor element type"));
        }
        if shape.is_none() && encoding.is_some() {
            return Err(self.fail("cannot apply encoding to unranked tensor"));
        }
        self.checked(
            start,
            Shaped { layout: encoding, ..Shaped::new(Container::Tensor, shape, element) }
                .build(self.ctx),
        )
    }

    fn parse_memref_type(&mut self) -> Result<Type> {
        let start = self.open_angle(" in memref type")?;
        let shape = self.parse_shape()?;
        let element_start = self.offset();
        let element = self.parse_type()?;
        if !Container::MemRef.accepts(self.ctx, element) {
            return Err(self.fail_at(element_start, "invalid memref element type"));
        }
        let mut shaped = Shaped::new(Container::MemRef, shape.as_deref(), element);
        if !self.eat(TokenKind::Greater) {
            self.expect(TokenKind::Comma, "expected ',' or '>' in memref type")?;
            if self.at(TokenKind::Greater) {
                return Err(self.wrong_token("expected list element"));
            }
            self.list_until(TokenKind::Greater, |parser| {
                parser.parse_layout_or_space(&mut shaped)
            })?;
        }
        self.checked(start, shaped.build(self.ctx))
    }

    fn parse_layout_or_space(&mut self, shaped: &mut Shaped<'_>) -> Result<()> {
        let attr = self.parse_attribute()?;
        match (attr.is_memref_layout(self.ctx), shaped.memory_space) {
            (false, None) => shaped.memory_space = Some(attr),
            (false, Some(_)) => {
                return Err(self.fail("multiple memory spaces specified in memref type"));
            }
            (true, _) if !shaped.ranked => {
                return Err(self.fail("cannot have affine map for unranked memref type"));
            }
            (true, Some(_)) => {
                return Err(self.fail("expected memory space to be last in memref type"));
            }
            (true, None) => shaped.layout = Some(attr),
        }
        Ok(())
    }
}
