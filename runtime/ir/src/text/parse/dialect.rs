//! Reads what starts with `#` or `!`: the values of other dialects, and aliases.

use std::ops::Range;

use smallvec::SmallVec;

use super::Parser;
use crate::attributes::{Attribute, DialectAttr, OpaqueAttr, TypeAttr};
use crate::context::Identifier;
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::DefId;
use crate::text::brackets::{Unclosed, angle_group_end};
use crate::text::format::parse_def;
use crate::text::lexer::{Token, TokenKind, fault, lex};
use crate::types::{DialectType, OpaqueType, Type};

const UNREGISTERED: &str = "created with unregistered dialect. If this is intended, please call \
    allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the \
    MLIR opt tool used";

/// Whether a definition is a type's, its dialect, and its mnemonic.
pub(super) type DefName<'a> = (bool, &'a [u8], &'a [u8]);

/// `#dialect.data` or `#dialect<data>`, or the same with `!`.
struct Symbol<'a> {
    is_type: bool,
    dialect: &'a [u8],
    data: Range<usize>,
    /// Where errors about it point.
    position: usize,
}

impl<'a> Parser<'a> {
    /// The offset past the `>` that closes the `<` at `start`.
    pub(crate) fn angle_group_end(&self, start: usize) -> Result<usize> {
        angle_group_end(self.source, start).map_err(|unclosed| match unclosed {
            Unclosed::String(string) => self.fail_at(string.end, fault(self.source, string)),
            Unclosed::Bracket(bracket, offset) => self.fail_at(
                offset,
                format_args!("unbalanced '{bracket}' character in pretty dialect name"),
            ),
        })
    }

    /// Moves past the value that starts with `name`, the current token. `None` for an alias.
    fn scan_symbol(&mut self, name: Token) -> Result<Option<Symbol<'a>>> {
        self.bump();
        let (first, has_body) =
            (name.start + 1, self.at(TokenKind::Less) && self.offset() == name.end);
        let end = if has_body { self.angle_group_end(name.end)? } else { name.end };
        let (dialect_end, data, position) =
            match self.text(name).iter().position(|&byte| byte == b'.') {
                Some(dot) => (name.start + dot, first + dot..end, first + dot),
                None if has_body => (name.end, name.end + 1..end - 1, name.start),
                None => return Ok(None),
            };
        if has_body {
            self.reset(end);
        }
        let is_type = name.kind == TokenKind::BangIdent;
        Ok(Some(Symbol { is_type, dialect: &self.source[first..dialect_end], data, position }))
    }

    pub(super) fn parse_dialect_type(&mut self) -> Result<Type> {
        let (ctx, name) = (self.ctx, self.token);
        let Some(symbol) = self.scan_symbol(name)? else {
            let ty = self.use_alias(name)?.cast::<TypeAttr>(ctx);
            return Ok(ty.expect("an alias with a '!' is a type").value(ctx));
        };
        match self.find_def(&symbol)? {
            Some((def, body)) => Ok(*DialectType::new(
                ctx,
                def,
                &self.parse_params(def, None, body..symbol.data.end)?,
            )),
            None => self.opaque_type(&symbol),
        }
    }

    pub(super) fn parse_dialect_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let name = self.token;
        let attr = match self.scan_symbol(name)? {
            None => self.use_alias(name)?,
            Some(symbol) => {
                let own_type =
                    if self.eat(TokenKind::Colon) { Some(self.parse_type()?) } else { ty };
                match self.find_def(&symbol)? {
                    Some((def, body)) => *DialectAttr::new(
                        self.ctx,
                        def,
                        &self.parse_params(def, own_type, body..symbol.data.end)?,
                    ),
                    None => self.opaque_attribute(&symbol, own_type.unwrap_or(Type::NONE))?,
                }
            }
        };
        self.check_attribute_type(attr, ty)
    }

    fn check_attribute_type(&self, attr: Attribute, expected: Option<Type>) -> Result<Attribute> {
        let ctx = self.ctx;
        if let Some(expected) = expected
            && let Some(found) = attr.ty(ctx).filter(|&found| found != expected)
        {
            let (expected, found) = (expected.display(ctx), found.display(ctx));
            return Err(self.fail(format_args!(
                "attribute type different than expected: expected '{expected}', but got '{found}'"
            )));
        }
        Ok(attr)
    }

    /// The definition, and where its mnemonic ends. `None` if the value is to be kept as text.
    fn find_def(&mut self, symbol: &Symbol<'a>) -> Result<Option<(DefId, usize)>> {
        let mnemonic = lex(&self.source[..symbol.data.end], symbol.data.start);
        let key = (symbol.is_type, symbol.dialect, self.text(mnemonic));
        let def = match self.defs.get(&key) {
            Some(&def) => def,
            None => {
                let def = self.look_up_def(symbol, mnemonic)?;
                *self.defs.entry(key).or_insert(def)
            }
        };
        Ok(def.map(|def| (def, mnemonic.end)))
    }

    fn look_up_def(&self, symbol: &Symbol<'a>, mnemonic: Token) -> Result<Option<DefId>> {
        let registry = self.ctx.registry();
        let (dialect, word) =
            (String::from_utf8_lossy(symbol.dialect), String::from_utf8_lossy(self.text(mnemonic)));
        let name = format!("{dialect}.{word}");
        let def = if symbol.is_type { registry.type_def(&name) } else { registry.attr_def(&name) };
        let info = registry.dialect(&dialect).filter(|info| !info.is_partial());
        if mnemonic.kind != TokenKind::BareIdent
            && registry.dialect(&dialect).is_some_and(|info| info.is_partial())
        {
            return Err(self.fail_at(mnemonic.start, "expected valid keyword"));
        }
        if def.is_some() || info.is_none() && dialect != "builtin" || self.lacks_parser(symbol) {
            return Ok(def);
        }
        let has_defs = info.into_iter().flat_map(|info| info.parts()).any(|part| {
            !if symbol.is_type { &part.desc().types } else { &part.desc().attrs }.is_empty()
        });
        let message = match (has_defs, symbol.is_type) {
            (false, true) => format!("dialect '{dialect}' provides no type parsing hook"),
            (false, false) => format!("dialect '{dialect}' provides no attribute parsing hook"),
            _ if mnemonic.kind != TokenKind::BareIdent => "expected valid keyword".to_owned(),
            (true, true) => format!("unknown  type `{word}` in dialect `{dialect}`"),
            (true, false) => format!("unknown attribute `{word}` in dialect `{dialect}`"),
        };
        Err(self.fail_at(if has_defs { mnemonic.start } else { symbol.data.start }, message))
    }

    /// Whether the dialect was loaded without its hooks. Its own parser is one, and may know types
    /// and attributes that the loaded files do not declare.
    fn lacks_parser(&self, symbol: &Symbol<'a>) -> bool {
        let dialect = || self.ctx.registry().dialect(str::from_utf8(symbol.dialect).ok()?);
        self.ctx.allows_missing_hooks()
            && dialect().is_some_and(|dialect| dialect.parts().any(|part| !part.is_compiled()))
    }

    /// Goes back to read `body` by the definition's syntax, and then returns.
    fn parse_params(
        &mut self,
        def: DefId,
        ty: Option<Type>,
        body: Range<usize>,
    ) -> Result<SmallVec<[Option<Attribute>; 4]>> {
        let resume = (self.token, self.previous_end, self.custom_op.take());
        self.reset(body.start);
        let params = parse_def(self, def, ty, body.end)?;
        if self.offset() < body.end {
            return Err(self.unread_params(def));
        }
        (self.token, self.previous_end, self.custom_op) = resume;
        Ok(params)
    }

    fn unread_params(&self, def: DefId) -> Diagnostic {
        self.fail(format_args!(
            "unexpected text after the parameters of '{}'",
            self.ctx.registry().def(def).name()
        ))
    }

    fn opaque_parts(&self, symbol: &Symbol<'a>) -> [Identifier; 2] {
        [symbol.dialect, &self.source[symbol.data.clone()]]
            .map(|text| Identifier::from_bytes(self.ctx, text))
    }

    fn opaque_type(&self, symbol: &Symbol<'a>) -> Result<Type> {
        let (ctx, [dialect, data]) = (self.ctx, self.opaque_parts(symbol));
        let ty = self.checked(symbol.position, OpaqueType::try_new(ctx, dialect, data))?;
        if !ctx.allows_unregistered_dialects() && !self.lacks_parser(symbol) {
            let (dialect, data) = (dialect.as_str(ctx), data.as_str(ctx));
            return Err(self.fail_at(
                symbol.position,
                format_args!("`!\"{dialect}\"<\"{data}\">` type {UNREGISTERED}"),
            ));
        }
        Ok(*ty)
    }

    fn opaque_attribute(&self, symbol: &Symbol<'a>, ty: Type) -> Result<Attribute> {
        let (ctx, [dialect, data]) = (self.ctx, self.opaque_parts(symbol));
        let attr = self.checked(symbol.position, OpaqueAttr::try_new(ctx, dialect, data, ty))?;
        if !ctx.allows_unregistered_dialects() && !self.lacks_parser(symbol) {
            let (dialect, data, ty) = (dialect.as_str(ctx), data.as_str(ctx), ty.display(ctx));
            return Err(self.fail_at(
                symbol.position,
                format_args!("#\"{dialect}\"<\"{data}\"> : '{ty}' attribute {UNREGISTERED}"),
            ));
        }
        Ok(*attr)
    }
}
