//! Types and attributes without their dialect and mnemonic.

use opsmith_schema::DefSyntax;
use opsmith_schema::format::{Class, Stripped};

use crate::attributes::{Attribute, DialectAttr};
use crate::context::Extent;
use crate::diagnostic::Result;
use crate::registry::DefId;
use crate::text::format::def;
use crate::text::{Parser, Printer, TokenKind};
use crate::types::{DialectType, IntegerType, Type};

pub(super) fn dense_element(dense: &Stripped) -> Type {
    match *dense {
        Stripped::Integers(width) => IntegerType::new(width).into(),
        Stripped::Floats(32) => Type::F32,
        _ => Type::F64,
    }
}

/// The definition whose stripped form is next, if `class` has one and no full form is.
#[inline]
pub(super) fn stripped_def(parser: &Parser, class: &Class) -> Option<DefId> {
    let Some(Stripped::Def(class)) = &class.stripped else { return None };
    if matches!(parser.peek(), TokenKind::HashIdent | TokenKind::BangIdent) {
        return None;
    }
    let registry = parser.context().registry();
    registry
        .def_of_class(class)
        .filter(|&def| !matches!(registry.def(def).desc().syntax, DefSyntax::Empty))
}

impl Parser<'_> {
    /// Reads a type of the definition `def`: what follows its mnemonic, or any type in full.
    pub fn parse_stripped_type_of(&mut self, def: DefId) -> Result<Type> {
        if self.at(TokenKind::BangIdent) {
            return self.parse_type();
        }
        let params = self.nested_value(|parser| def::parse_stripped(parser, def, None))?;
        Ok(DialectType::new(self.context(), def, &params).into())
    }

    /// As [`Self::parse_stripped_type_of`], for an attribute whose own type is `ty`.
    pub fn parse_stripped_attribute_of(
        &mut self,
        def: DefId,
        ty: Option<Type>,
    ) -> Result<Attribute> {
        if self.at(TokenKind::HashIdent) {
            return self.parse_attribute_of(ty);
        }
        let params = self.nested_value(|parser| def::parse_stripped(parser, def, ty))?;
        Ok(DialectAttr::new(self.context(), def, &params).into())
    }
}

impl Printer<'_> {
    /// Writes a dialect's type without the dialect and the mnemonic, if that leaves any text.
    pub fn print_stripped_type(&mut self, ty: impl Into<Type>) {
        let (ctx, ty) = (self.context(), ty.into());
        let is_printed = ty.cast::<DialectType>(ctx).is_some_and(|instance| {
            self.print_alias_of_type(ty)
                || self.print_body(ty.extent(ctx), instance.def(ctx), instance.params(ctx))
        });
        if !is_printed {
            self.print_type(ty);
        }
    }

    /// As [`Self::print_stripped_type`], for an attribute.
    pub fn print_stripped_attribute(&mut self, attr: impl Into<Attribute>) {
        let (ctx, attr) = (self.context(), attr.into());
        // The stripped form has no place for the attribute's own type.
        let instance = attr
            .cast::<DialectAttr>(ctx)
            .filter(|found| found.ty(ctx).is_none_or(|ty| ty == Type::NONE));
        let is_printed = instance.is_some_and(|instance| {
            self.print_alias_of_attribute(attr)
                || self.print_body(attr.extent(ctx), instance.def(ctx), instance.params(ctx))
        });
        if !is_printed {
            self.print_attribute(attr);
        }
    }

    /// Tells whether it wrote anything.
    fn print_body(&mut self, extent: Extent, def: DefId, params: &[Option<Attribute>]) -> bool {
        let start = self.buffer().len();
        if def::can_strip(self.context(), def, params) {
            self.nested(extent, |printer| def::print_def(printer, def, params));
        }
        self.buffer().len() > start
    }
}
