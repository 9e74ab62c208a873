//! Reads attributes.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::number::literal_u64;
use super::{Delimiter, Parser};
use crate::attributes::{
    ArrayAttr, Attribute, DictionaryAttr, DistinctAttr, NamedAttribute, StridedLayoutAttr,
    StringAttr, SymbolRefAttr,
};
use crate::context::Identifier;
use crate::diagnostic::Result;
use crate::ir::List;
use crate::text::lexer::TokenKind;
use crate::types::{DYNAMIC, Type};

/// The entries of an attribute dictionary, in the order of the text.
pub type NamedAttributes = List<NamedAttribute>;

/// Reads one kind of attribute, given the type that the text then leaves out.
type Reader<'a> = fn(&mut Parser<'a>, Option<Type>) -> Result<Attribute>;

/// Up to this many entries, a dictionary finds a repeated name by looking at each.
const SHORT_DICTIONARY: usize = 16;

impl<'a> Parser<'a> {
    /// Reads an attribute.
    #[inline]
    pub fn parse_attribute(&mut self) -> Result<Attribute> {
        self.parse_attribute_of(None)
    }

    /// Reads an attribute. If `ty` is given, a literal has that type and no `: type` after it.
    #[inline]
    pub fn parse_attribute_of(&mut self, ty: Option<Type>) -> Result<Attribute> {
        match self.attribute_reader() {
            Some(read) => self.nested_value(|parser| read(parser, ty)),
            None => Err(self.wrong_token("expected attribute value")),
        }
    }

    /// As [`Self::parse_attribute_of`], if an attribute is next.
    pub fn parse_optional_attribute(&mut self, ty: Option<Type>) -> Result<Option<Attribute>> {
        self.has_attribute().then(|| self.parse_attribute_of(ty)).transpose()
    }

    /// Whether an attribute is next.
    pub fn has_attribute(&self) -> bool {
        // These words alone are keywords of the op's own.
        let opens = || matches!(self.lookahead().kind, TokenKind::Less | TokenKind::LSquare);
        let is_word = matches!(self.spelling(), b"array" | b"strided" | b"distinct") && !opens();
        !is_word && self.attribute_reader().is_some()
    }

    /// Reads `{a = 1, b}`, and appends its entries. A name may occur in it once.
    pub fn parse_attr_dict(&mut self, entries: &mut NamedAttributes) -> Result<()> {
        let (mut first, mut later) = (SmallVec::<[_; SHORT_DICTIONARY]>::new(), None);
        self.parse_list(Delimiter::Braces, " in attribute dictionary", |parser| {
            let name = parser.parse_attribute_name(&mut first, &mut later)?;
            let value = if parser.eat(TokenKind::Equal) {
                parser.parse_attribute()?
            } else {
                Attribute::UNIT
            };
            entries.push(NamedAttribute { name, value });
            Ok(())
        })
    }

    fn parse_attribute_name(
        &mut self,
        first: &mut SmallVec<[u32; SHORT_DICTIONARY]>,
        later: &mut Option<Box<HashSet<u32>>>,
    ) -> Result<Identifier> {
        let start = self.offset();
        let text = self
            .parse_optional_keyword_or_string()
            .ok_or_else(|| self.wrong_token("expected attribute name"))?;
        if text.is_empty() {
            return Err(self.fail_at(start, "expected valid attribute name"));
        }
        let name = Identifier::from_bytes(self.ctx, &text);
        let raw = name.to_raw(self.ctx);
        if first.contains(&raw)
            || first.len() == SHORT_DICTIONARY && !later.get_or_insert_default().insert(raw)
        {
            let name = name.as_str(self.ctx);
            return Err(
                self.fail_at(start, format_args!("duplicate key '{name}' in dictionary attribute"))
            );
        }
        if first.len() < SHORT_DICTIONARY {
            first.push(raw);
        }
        Ok(name)
    }

    /// `ty` if given, else the type after a `:` if that is next, else `default`.
    #[inline]
    pub(super) fn type_or_annotation(&mut self, ty: Option<Type>, default: Type) -> Result<Type> {
        match ty {
            Some(ty) => Ok(ty),
            None if self.eat(TokenKind::Colon) => self.parse_type(),
            None => Ok(default),
        }
    }

    #[inline]
    fn attribute_reader(&self) -> Option<Reader<'a>> {
        Some(match (self.peek(), self.spelling()) {
            (TokenKind::Integer | TokenKind::Float | TokenKind::Minus, _) => {
                Self::parse_number_attribute
            }
            (TokenKind::String, _) => Self::parse_string_attribute,
            (TokenKind::HashIdent, _) => Self::parse_dialect_attribute,
            (TokenKind::AtIdent, _) => |parser, _| parser.parse_symbol_ref().map(Into::into),
            (TokenKind::LSquare, _) => Self::parse_array,
            (TokenKind::LBrace, _) => Self::parse_dictionary,
            (TokenKind::BareIdent, b"true") => |parser, _| Ok(parser.skip_to_give(Attribute::TRUE)),
            (TokenKind::BareIdent, b"false") => {
                |parser, _| Ok(parser.skip_to_give(Attribute::FALSE))
            }
            (TokenKind::BareIdent, b"unit") => |parser, _| Ok(parser.skip_to_give(Attribute::UNIT)),
            (TokenKind::BareIdent, b"array") => Self::parse_dense_array,
            (TokenKind::BareIdent, b"dense") => Self::parse_dense_elements,
            (TokenKind::BareIdent, b"sparse") => Self::parse_sparse_elements,
            (TokenKind::BareIdent, b"dense_resource") => Self::parse_resource_elements,
            (TokenKind::BareIdent, b"affine_map") => Self::parse_affine_map_attribute,
            (TokenKind::BareIdent, b"affine_set") => Self::parse_integer_set_attribute,
            (TokenKind::BareIdent, b"strided") => Self::parse_strided_layout,
            (TokenKind::BareIdent, b"distinct") => Self::parse_distinct,
            (TokenKind::BareIdent, b"loc") => Self::parse_location_attribute,
            _ if self.has_type() => |parser, _| parser.parse_type().map(Into::into),
            _ => return None,
        })
    }

    fn skip_to_give(&mut self, attr: Attribute) -> Attribute {
        self.bump();
        attr
    }

    fn parse_string_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let text = Identifier::from_bytes(self.ctx, &self.parse_string()?);
        let ty = self.type_or_annotation(ty, Type::NONE)?;
        Ok(*StringAttr::with_type(self.ctx, text, ty))
    }

    /// Reads `@name` or `@outer::@inner`.
    pub fn parse_symbol_ref(&mut self) -> Result<SymbolRefAttr> {
        let (root, mut nested) = (self.parse_symbol_name()?, List::new());
        while self.at(TokenKind::Colon)
            && matches!(self.lookahead().kind, TokenKind::Colon | TokenKind::Error)
        {
            self.bump();
            self.bump();
            let name = self.parse_optional_symbol_name();
            nested.push(name.ok_or_else(|| {
                self.fail_at(self.offset(), "expected nested symbol reference identifier")
            })?);
        }
        Ok(SymbolRefAttr::new(self.ctx, root, &nested))
    }

    fn parse_array(&mut self, _: Option<Type>) -> Result<Attribute> {
        self.bump();
        let mut elements = List::new();
        self.list_until(TokenKind::RSquare, |parser| {
            elements.push(parser.parse_attribute()?);
            Ok(())
        })?;
        Ok(*ArrayAttr::new(self.ctx, &elements))
    }

    fn parse_dictionary(&mut self, _: Option<Type>) -> Result<Attribute> {
        let mut entries = NamedAttributes::new();
        self.parse_attr_dict(&mut entries)?;
        Ok(*DictionaryAttr::new(self.ctx, &entries))
    }

    fn parse_strided_layout(&mut self, _: Option<Type>) -> Result<Attribute> {
        self.open_angle(" after 'strided'")?;
        let (mut strides, mut offset) = (List::new(), 0);
        self.parse_list(Delimiter::Square, "", |parser| {
            strides.push(parser.parse_stride()?);
            Ok(())
        })?;
        if !self.at(TokenKind::Greater) {
            self.punct(TokenKind::Comma)?;
            if !self.eat_keyword("offset") {
                return Err(self.wrong_token("expected 'offset' after comma"));
            }
            self.punct_in(TokenKind::Colon, " after 'offset'")?;
            offset = self.parse_stride()?;
        }
        self.punct(TokenKind::Greater)?;
        Ok(*StridedLayoutAttr::new(self.ctx, offset, &strides))
    }

    fn parse_stride(&mut self) -> Result<i64> {
        let start = self.offset();
        if self.eat(TokenKind::Question) {
            return Ok(DYNAMIC);
        }
        let sign = if self.eat(TokenKind::Minus) { -1 } else { 1 };
        let magnitude = self
            .take(TokenKind::Integer)
            .and_then(literal_u64)
            .and_then(|value| i64::try_from(value).ok());
        Ok(sign
            * magnitude
                .ok_or_else(|| self.fail_at(start, "expected a 64-bit signed integer or '?'"))?)
    }

    fn parse_distinct(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.bump().start;
        let id = self.parse_distinct_id()?;
        let referenced = if self.at(TokenKind::Greater) {
            Attribute::UNIT
        } else {
            self.parse_attribute_of(ty)?
        };
        self.punct_in(TokenKind::Greater, " to close distinct attribute")?;
        self.distinct_attribute(start, id, referenced)
    }

    fn parse_distinct_id(&mut self) -> Result<u64> {
        self.refuse_in_fork()?;
        self.punct_in(TokenKind::LSquare, " after 'distinct'")?;
        let token = self.expect(TokenKind::Integer, "expected distinct ID")?;
        let id = literal_u64(self.text(token))
            .ok_or_else(|| self.fail("expected an unsigned 64-bit integer"))?;
        self.punct_in(TokenKind::RSquare, " to close distinct ID")?;
        self.punct_in(TokenKind::Less, " after distinct ID")?;
        Ok(id)
    }

    fn distinct_attribute(
        &mut self,
        start: usize,
        id: u64,
        referenced: Attribute,
    ) -> Result<Attribute> {
        let ctx = self.ctx;
        let attr = *self.distinct.entry(id).or_insert_with(|| DistinctAttr::new(ctx, referenced));
        if attr.referenced(ctx) != referenced {
            let earlier = attr.referenced(ctx).display(ctx);
            return Err(self.fail_at(
                start,
                format_args!("referenced attribute does not match previous definition: {earlier}"),
            ));
        }
        Ok(*attr)
    }
}
