//! Reads locations.

use super::number::literal_u64;
use super::{Delimiter, Parser};
use crate::attributes::{Attribute, CallSiteLoc, FileLineColLoc, FusedLoc, Location, NameLoc};
use crate::context::Identifier;
use crate::diagnostic::Result;
use crate::ir::List;
use crate::text::lexer::{TokenKind, lex};
use crate::types::Type;

/// The `loc(...)` after an op or an argument.
#[derive(Clone, Copy, Debug)]
pub enum TrailingLocation {
    /// It is spelled out, or names an alias defined earlier.
    Known(Location),
    /// It names an alias that is not defined yet.
    Deferred(DeferredLocation),
}

/// A use of a location alias before its definition. It is resolved at the end of the file.
#[derive(Clone, Copy, Debug)]
pub struct DeferredLocation {
    offset: usize,
}

impl Parser<'_> {
    /// Reads what stands inside `loc(...)`.
    pub fn parse_location(&mut self) -> Result<Location> {
        let read = match (self.peek(), self.spelling()) {
            (TokenKind::String, _) => Self::parse_name_or_position,
            (TokenKind::HashIdent, _) => Self::parse_aliased_location,
            (TokenKind::BareIdent, b"callsite") => Self::parse_call_site,
            (TokenKind::BareIdent, b"fused") => Self::parse_fused,
            _ if self.eat_keyword("unknown") => return Ok(Location::UNKNOWN),
            _ => return Err(self.wrong_token("expected location instance")),
        };
        self.nested_value(read)
    }

    /// Reads `loc(...)` if it is next. Only here may an alias be used before its definition.
    #[inline]
    pub(in crate::text) fn parse_trailing_location(&mut self) -> Result<Option<TrailingLocation>> {
        if self.eat_keyword("loc") {
            self.parse_trailing_location_body().map(Some)
        } else {
            Ok(None)
        }
    }

    fn parse_trailing_location_body(&mut self) -> Result<TrailingLocation> {
        self.punct_in(TokenKind::LParen, " in location")?;
        let location = if self.at(TokenKind::HashIdent) && !self.spelling().contains(&b'.') {
            let token = self.bump();
            match self.aliases.get(self.text(token)) {
                Some(&attr) => TrailingLocation::Known(self.alias_as_location(token.start, attr)?),
                None => TrailingLocation::Deferred(DeferredLocation { offset: token.start }),
            }
        } else {
            TrailingLocation::Known(self.parse_location()?)
        };
        self.punct_in(TokenKind::RParen, " in location")?;
        Ok(location)
    }

    /// The location that a deferred alias stands for, once the whole text is read.
    pub(in crate::text) fn resolve_location(
        &self,
        DeferredLocation { offset }: DeferredLocation,
    ) -> Result<Location> {
        match self.aliases.get(self.text(lex(self.source, offset))) {
            Some(&attr) => self.alias_as_location(offset, attr),
            None => Err(self.fail_at(offset, "operation location alias was never defined")),
        }
    }

    fn alias_as_location(&self, offset: usize, attr: Attribute) -> Result<Location> {
        attr.cast(self.ctx).ok_or_else(|| {
            self.fail_at(
                offset,
                format_args!("expected location, but found '{}'", attr.display(self.ctx)),
            )
        })
    }

    pub(super) fn parse_location_attribute(&mut self, _: Option<Type>) -> Result<Attribute> {
        self.bump();
        self.punct_in(TokenKind::LParen, " in inline location")?;
        let location = self.parse_location()?;
        self.punct_in(TokenKind::RParen, " in inline location")?;
        Ok(*location)
    }

    fn parse_aliased_location(&mut self) -> Result<Location> {
        let attr = self.parse_dialect_attribute(None)?;
        attr.cast(self.ctx).ok_or_else(|| {
            self.fail(format_args!(
                "expected location attribute, but got{}",
                attr.display(self.ctx)
            ))
        })
    }

    fn parse_name_or_position(&mut self) -> Result<Location> {
        let name = Identifier::from_bytes(self.ctx, &self.parse_string()?);
        if self.eat(TokenKind::Colon) {
            return self.parse_position(name);
        }
        let mut child = Location::UNKNOWN;
        if self.eat(TokenKind::LParen) {
            child = self.parse_location()?;
            self.punct_in(TokenKind::RParen, " after child location of NameLoc")?;
        }
        Ok(*NameLoc::new(self.ctx, name, child))
    }

    /// Reads `1`, `1:2`, `1:2 to :4` or `1:2 to 3:4`.
    fn parse_position(&mut self, file: Identifier) -> Result<Location> {
        const LINE: &str = "expected integer line number in FileLineColRange";
        const COLUMN: &str = "expected integer column number in FileLineColRange";
        let line = self.parse_coordinate(LINE)?;
        if !self.eat(TokenKind::Colon) {
            return Ok(*FileLineColLoc::new(self.ctx, file, line, 0));
        }
        let start = (line, self.parse_coordinate(COLUMN)?);
        let mut end = start;
        if !self.at_keyword("to") && file.as_bytes(self.ctx).is_empty() {
            // MLIR takes a place without a file to be in standard input.
            return Ok(*FileLineColLoc::new(self.ctx, "-", line, start.1));
        }
        if self.eat_keyword("to") {
            if self.at(TokenKind::Integer) {
                end.0 = self.parse_coordinate(LINE)?;
            }
            self.expect(
                TokenKind::Colon,
                "expected either integer or `:` post `to` in FileLineColRange",
            )?;
            end.1 = self.parse_coordinate(COLUMN)?;
        }
        Ok(*FileLineColLoc::range(self.ctx, file, start, end))
    }

    fn parse_coordinate(&mut self, message: &str) -> Result<u32> {
        let value =
            self.at(TokenKind::Integer).then(|| literal_u64(self.spelling())?.try_into().ok());
        let value = value.flatten().ok_or_else(|| self.wrong_token(message))?;
        self.bump();
        Ok(value)
    }

    fn parse_call_site(&mut self) -> Result<Location> {
        self.bump();
        self.punct_in(TokenKind::LParen, " in callsite location")?;
        let callee = self.parse_location()?;
        if !self.eat_keyword("at") {
            return Err(self.wrong_token("expected 'at' in callsite location"));
        }
        let caller = self.parse_location()?;
        self.punct_in(TokenKind::RParen, " in callsite location")?;
        Ok(*CallSiteLoc::new(self.ctx, callee, caller))
    }

    fn parse_fused(&mut self) -> Result<Location> {
        let start = self.bump().start;
        let (mut metadata, mut parts) = (None, List::new());
        if self.eat(TokenKind::Less) {
            metadata = Some(self.parse_attribute()?);
            self.punct_in(TokenKind::Greater, " after fused location metadata")?;
        }
        self.parse_list(Delimiter::Square, " in fused location", |parser| {
            parts.push(parser.parse_location()?);
            Ok(())
        })?;
        // A fused part is copied, so a chain of aliases would take quadratic room.
        let copied = parts.iter().filter_map(|part| {
            Some(size_of_val(part.cast::<FusedLoc>(self.ctx)?.locations(self.ctx)))
        });
        if !self.afford(copied.sum()) {
            return Err(
                self.fail_at(start, "fused locations repeat too many parts through aliases")
            );
        }
        Ok(Location::fused(self.ctx, &parts, metadata))
    }
}
