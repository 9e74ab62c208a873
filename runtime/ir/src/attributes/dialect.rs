//! The attributes of other dialects, registered or not.

use opsmith_schema::ParamKind;

use super::{AttrCast, AttrData, Attribute, TypeAttr};
use crate::context::{Context, Identifier, IntoIdentifier, InvalidValue, fields, valid, view};
use crate::registry::DefId;
use crate::types::{Type, check_namespace};

view! {
    /// An instance of a registered `AttrDef`.
    DialectAttr(Attribute): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::Dialect { .. }))
}

impl DialectAttr {
    /// The instance of `def` with these parameters, which are not verified.
    pub fn new(ctx: &Context, def: DefId, params: &[Option<Attribute>]) -> Self {
        AttrData::Dialect { def, params: params.into() }.intern(ctx)
    }

    /// The definition.
    #[inline]
    pub fn def(self, ctx: &Context) -> DefId {
        fields!(self, ctx, AttrData::Dialect { def, .. } => *def)
    }

    /// The parameters in their declared order, each held as an attribute.
    #[inline]
    pub fn params(self, ctx: &Context) -> &[Option<Attribute>] {
        fields!(self, ctx, AttrData::Dialect { params, .. } => params)
    }

    /// The attribute's own type, if its definition has a parameter for that.
    pub fn ty(self, ctx: &Context) -> Option<Type> {
        let declared = &ctx.registry().def(self.def(ctx)).desc().params;
        let index = declared.iter().position(|param| matches!(param.kind, ParamKind::SelfType))?;
        let given = self.params(ctx).get(index).copied().flatten();
        Some(given.and_then(|ty| ty.cast::<TypeAttr>(ctx)).map_or(Type::NONE, |ty| ty.value(ctx)))
    }
}

view! {
    /// An attribute of a dialect that is not registered, kept as its text.
    OpaqueAttr(Attribute): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::Opaque { .. }))
}

impl OpaqueAttr {
    /// `#dialect<data>`, of type `none`. Panics where [`Self::try_new`] fails.
    #[track_caller]
    pub fn new(ctx: &Context, dialect: impl IntoIdentifier, data: impl IntoIdentifier) -> Self {
        valid(Self::try_new(
            ctx,
            dialect.into_identifier(ctx),
            data.into_identifier(ctx),
            Type::NONE,
        ))
    }

    /// Fails if `dialect` cannot be the name of one.
    pub fn try_new(
        ctx: &Context,
        dialect: Identifier,
        data: Identifier,
        ty: Type,
    ) -> Result<Self, InvalidValue> {
        check_namespace(dialect.as_str(ctx))?;
        Ok(AttrData::Opaque { dialect, data, ty }.intern(ctx))
    }

    /// The name of the dialect.
    pub fn dialect(self, ctx: &Context) -> Identifier {
        fields!(self, ctx, AttrData::Opaque { dialect, .. } => *dialect)
    }

    /// The text after the dialect's name: `fastmath<fast>` for `#arith.fastmath<fast>`.
    pub fn attr_data(self, ctx: &Context) -> Identifier {
        fields!(self, ctx, AttrData::Opaque { data, .. } => *data)
    }

    /// The type, which is `none` unless one was given.
    pub fn ty(self, ctx: &Context) -> Type {
        fields!(self, ctx, AttrData::Opaque { ty, .. } => *ty)
    }
}
