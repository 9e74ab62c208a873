//! The types of other dialects, registered or not.

use super::{InvalidValue, Type, TypeCast, TypeData};
use crate::attributes::Attribute;
use crate::context::{Context, Identifier, IntoIdentifier, fields, require, valid, view};
use crate::registry::DefId;

view! {
    /// An instance of a registered `TypeDef`.
    DialectType(Type): Type, TypeCast,
    |ctx, ty| matches!(ty.data(ctx), Some(TypeData::Dialect { .. }))
}

impl DialectType {
    /// The instance of `def` with these parameters, which are not verified.
    pub fn new(ctx: &Context, def: DefId, params: &[Option<Attribute>]) -> Self {
        TypeData::Dialect { def, params: params.into() }.intern(ctx)
    }

    /// The definition.
    #[inline]
    pub fn def(self, ctx: &Context) -> DefId {
        fields!(self, ctx, TypeData::Dialect { def, .. } => *def)
    }

    /// The parameters in their declared order, each held as an attribute.
    #[inline]
    pub fn params(self, ctx: &Context) -> &[Option<Attribute>] {
        fields!(self, ctx, TypeData::Dialect { params, .. } => params)
    }
}

view! {
    /// A type of a dialect that is not registered, kept as its text.
    OpaqueType(Type): Type, TypeCast,
    |ctx, ty| matches!(ty.data(ctx), Some(TypeData::Opaque { .. }))
}

impl OpaqueType {
    /// `!dialect<data>`. Panics where [`Self::try_new`] fails.
    #[track_caller]
    pub fn new(ctx: &Context, dialect: impl IntoIdentifier, data: impl IntoIdentifier) -> Self {
        valid(Self::try_new(ctx, dialect.into_identifier(ctx), data.into_identifier(ctx)))
    }

    /// Fails if `dialect` cannot be the name of one.
    pub fn try_new(
        ctx: &Context,
        dialect: Identifier,
        data: Identifier,
    ) -> Result<Self, InvalidValue> {
        check_namespace(dialect.as_str(ctx))?;
        Ok(TypeData::Opaque { dialect, data }.intern(ctx))
    }

    /// The name of the dialect.
    pub fn dialect(self, ctx: &Context) -> Identifier {
        fields!(self, ctx, TypeData::Opaque { dialect, .. } => *dialect)
    }

    /// The text after the dialect's name: `ptr<1>` for `!llvm.ptr<1>`.
    pub fn type_data(self, ctx: &Context) -> Identifier {
        fields!(self, ctx, TypeData::Opaque { data, .. } => *data)
    }
}

pub(crate) fn check_namespace(name: &str) -> Result<(), InvalidValue> {
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    let valid =
        starts_well && name.bytes().all(|c| c.is_ascii_alphanumeric() || matches!(c, b'_' | b'$'));
    require!(valid, "invalid dialect namespace '\"{name}\"'");
    Ok(())
}

impl DefId {
    /// Whether the definition lists the interface of this name.
    pub(crate) fn declares(self, ctx: &Context, interface: &str) -> bool {
        let declared = &ctx.registry().def(self).desc().interfaces;
        declared.iter().any(|name| name.rsplit("::").next() == Some(interface))
    }

    /// The name of the alias that instances print through.
    pub(crate) fn alias(self, ctx: &Context) -> Option<&str> {
        let desc = ctx.registry().def(self).desc();
        desc.mnemonic.as_deref().filter(|_| desc.mnemonic_alias)
    }
}
