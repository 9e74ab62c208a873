//! Reads the `{-# ... #-}` section.

use super::Parser;
use crate::attributes::{Blob, Resource};
use crate::diagnostic::Result;
use crate::text::lexer::{TokenKind, hex_value, is_hex};

/// An entry of `external_resources`: data that a file carries for some tool, outside its IR.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExternalResource {
    /// The name of the group that it is in.
    pub group: String,
    /// Its name in the group.
    pub key: Vec<u8>,
    /// Its value.
    pub value: ExternalValue,
}

/// The value of an [`ExternalResource`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExternalValue {
    /// `true` or `false`.
    Bool(bool),
    /// A string that does not start with `0x`.
    String(Vec<u8>),
    /// Bytes in hex.
    Blob(Blob),
}

/// The bytes of a string literal such as `"0x00FF"`, with its quotes.
pub(super) fn decode_hex(literal: &[u8]) -> Option<Vec<u8>> {
    let (pairs, []) = literal.strip_prefix(b"\"0x")?.strip_suffix(b"\"")?.as_chunks() else {
        return None;
    };
    // Neither loop stops early, so both compile to vector instructions.
    let is_hex = pairs.as_flattened().iter().fold(true, |all, &digit| all & is_hex(digit));
    is_hex.then(|| pairs.iter().map(|&[high, low]| hex_value(high) << 4 | hex_value(low)).collect())
}

impl Parser<'_> {
    /// The external resources read so far.
    pub(in crate::text) fn take_external_resources(&mut self) -> Vec<ExternalResource> {
        std::mem::take(&mut self.external_resources)
    }

    /// Reads the name of a builtin resource. The first use of a name in the text makes one.
    pub(super) fn parse_resource_name(&mut self) -> Result<Resource> {
        self.refuse_in_fork()?;
        let ctx = self.ctx;
        let name = self
            .parse_optional_keyword_or_string()
            .ok_or_else(|| self.fail("expected identifier key for 'resource' entry"))?;
        Ok(*self.resources.entry(name).or_insert_with_key(|name| Resource::new(ctx, name, None)))
    }

    pub(super) fn parse_metadata(&mut self) -> Result<()> {
        self.bump();
        self.list_until(TokenKind::MetadataEnd, |parser| {
            let start = parser.offset();
            let key = parser.parse_optional_keyword().ok_or_else(|| {
                parser.fail("expected identifier key in file metadata dictionary")
            })?;
            parser.punct(TokenKind::Colon)?;
            let is_external = match key {
                "dialect_resources" => false,
                "external_resources" => true,
                _ => {
                    return Err(parser.fail_at(
                        start,
                        format_args!("unknown key '{key}' in file metadata dictionary"),
                    ));
                }
            };
            parser.punct(TokenKind::LBrace)?;
            parser.list_until(TokenKind::RBrace, |parser| parser.parse_resource_group(is_external))
        })
    }

    fn parse_resource_group(&mut self, is_external: bool) -> Result<()> {
        let start = self.offset();
        let group = self
            .parse_optional_keyword()
            .ok_or_else(|| self.fail("expected identifier key for 'resource' entry"))?;
        self.punct(TokenKind::Colon)?;
        self.punct(TokenKind::LBrace)?;
        if is_external {
            self.list_until(TokenKind::RBrace, |parser| parser.parse_external_entry(group))
        } else if group == "builtin" {
            self.list_until(TokenKind::RBrace, Self::parse_builtin_entry)
        } else if self.ctx.registry().dialect(group).is_some() {
            Err(self.fail(format_args!("unexpected 'resource' section for dialect '{group}'")))
        } else {
            Err(self.fail_at(start, format_args!("dialect '{group}' is unknown")))
        }
    }

    fn parse_builtin_entry(&mut self) -> Result<()> {
        let resource = self.parse_resource_name()?;
        self.punct(TokenKind::Colon)?;
        resource.set_blob(self.ctx, self.parse_blob(resource.name(self.ctx).as_bytes(self.ctx))?);
        Ok(())
    }

    fn parse_external_entry(&mut self, group: &str) -> Result<()> {
        let key = self.parse_optional_keyword_or_string();
        let key =
            key.ok_or_else(|| self.fail("expected identifier key for 'external_resources' entry"))?;
        self.punct(TokenKind::Colon)?;
        let value = if self.spelling().starts_with(b"\"0x") {
            ExternalValue::Blob(self.parse_blob(&key)?)
        } else if let Some(value) = self.parse_optional_bool() {
            ExternalValue::Bool(value)
        } else if let Some(text) = self.parse_optional_string() {
            ExternalValue::String(text.into())
        } else {
            return Err(self.fail(format_args!(
                "expected string value for key '{}'",
                String::from_utf8_lossy(&key)
            )));
        };
        self.external_resources.push(ExternalResource {
            group: group.to_owned(),
            key: key.into(),
            value,
        });
        Ok(())
    }

    /// The first four bytes are the alignment.
    fn parse_blob(&mut self, key: &[u8]) -> Result<Blob> {
        const ALIGNMENT: &str = " to encode alignment in first 4 bytes";
        let (start, key) = (self.offset(), String::from_utf8_lossy(key));
        let data = self.take(TokenKind::String).and_then(decode_hex);
        let error = |detail: &str| {
            self.fail_at(start, format_args!("expected hex string blob for key '{key}'{detail}"))
        };
        let mut data = data.ok_or_else(|| error(""))?;
        let alignment = u32::from_le_bytes(*data.first_chunk().ok_or_else(|| error(ALIGNMENT))?);
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(error(&format!("{ALIGNMENT}, but got non-power-of-2 value: {alignment}")));
        }
        data.drain(..4);
        Ok(Blob { alignment: if data.is_empty() { 0 } else { alignment }, data })
    }
}
