//! Reads the definitions and uses of aliases.

use std::sync::Arc;

use super::{MAX_VALUE_NESTING, Parser};
use crate::attributes::Attribute;
use crate::diagnostic::Result;
use crate::text::lexer::{Token, TokenKind};

impl Parser<'_> {
    /// Reads `#name = attribute`, `!name = type` or a `{-# ... #-}` section if one is next, and
    /// tells whether one was.
    pub(in crate::text) fn parse_top_level_definition(&mut self) -> Result<bool> {
        match self.peek() {
            TokenKind::HashIdent => self.define_alias("attribute", Self::parse_attribute)?,
            TokenKind::BangIdent => {
                self.define_alias("type", |parser| parser.parse_type().map(Into::into))?
            }
            TokenKind::MetadataBegin => self.parse_metadata()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What an alias stands for, by its name with the `#` or `!`. A type comes as a type attribute.
    pub(in crate::text) fn alias(&self, name: &[u8]) -> Option<Attribute> {
        self.aliases.get(name).copied()
    }

    fn define_alias(
        &mut self,
        what: &str,
        parse: fn(&mut Self) -> Result<Attribute>,
    ) -> Result<()> {
        let name = self.spelling();
        if self.aliases.contains_key(name) {
            let name = String::from_utf8_lossy(&name[1..]);
            return Err(self.fail(format_args!("redefinition of {what} alias id '{name}'")));
        }
        if name.contains(&b'.') {
            return Err(self.fail(format_args!(
                "{what} names with a '.' are reserved for dialect-defined names"
            )));
        }
        let start = self.bump().start;
        if !self.eat(TokenKind::Equal) {
            return Err(self.wrong_token(format_args!("expected '=' in {what} alias definition")));
        }
        let value = parse(self)?;
        let limit = Self::expansion_limit(self.source).min(u32::MAX as usize - 1);
        if value.extent(self.ctx).size as usize > limit {
            return Err(self.fail_at(
                start,
                format_args!("this alias stands for more than {limit} bytes of text"),
            ));
        }
        Arc::make_mut(&mut self.aliases).insert(name, value);
        Ok(())
    }

    /// The value of the alias that was just read as `name`.
    pub(super) fn use_alias(&self, name: Token) -> Result<Attribute> {
        let Some(value) = self.alias(self.text(name)) else {
            let name = String::from_utf8_lossy(&self.text(name)[1..]);
            return Err(self.wrong_token(format_args!("undefined symbol alias id '{name}'")));
        };
        // The use itself and the value's outermost level are one and the same.
        if self.nesting.saturating_add(value.extent(self.ctx).depth) > MAX_VALUE_NESTING + 2 {
            return Err(self.too_deep(name.start));
        }
        Ok(value)
    }
}
