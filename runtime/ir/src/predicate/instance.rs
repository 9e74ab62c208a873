//! The instances of `TypeDef`s and `AttrDef`s.

use opsmith_schema::ParamDesc;
use opsmith_schema::expr::{is_getter_of, is_same_name};

use super::Datum;
use crate::attributes::DialectAttr;
use crate::registry::DefInfo;
use crate::types::DialectType;
use crate::{Attribute, Context, Type};

/// A type or an attribute that a definition describes.
pub(super) struct Instance<'c> {
    pub info: &'c DefInfo,
    pub params: &'c [Option<Attribute>],
}

impl<'c> Instance<'c> {
    pub fn of(ctx: &'c Context, datum: &Datum) -> Option<Self> {
        match *datum {
            Datum::Type(ty) => Self::of_type(ctx, ty),
            Datum::Attribute(attr) => Self::of_attr(ctx, attr),
            _ => None,
        }
    }

    #[inline]
    pub fn of_type(ctx: &'c Context, ty: Type) -> Option<Self> {
        let ty = ty.cast::<DialectType>(ctx)?;
        Some(Self { info: ctx.registry().def(ty.def(ctx)), params: ty.params(ctx) })
    }

    pub fn of_attr(ctx: &'c Context, attr: Attribute) -> Option<Self> {
        let attr = attr.cast::<DialectAttr>(ctx)?;
        Some(Self { info: ctx.registry().def(attr.def(ctx)), params: attr.params(ctx) })
    }

    pub fn lists(&self, name: &str) -> bool {
        self.info.desc().interfaces.iter().any(|listed| is_same_name(listed, name))
    }

    /// Whether it is held as its text, for lack of a syntax hook.
    pub fn is_unread(&self) -> bool {
        self.params.len() > self.info.desc().params.len()
    }

    /// The parameter whose accessor is `getter`.
    pub fn by_getter(&self, getter: &str) -> Option<(&'c ParamDesc, Option<Attribute>)> {
        let mut params = self.info.desc().params.iter().zip(self.params.iter().copied());
        params.find(|(param, _)| is_getter_of(getter, &param.name)).filter(|_| !self.is_unread())
    }
}
