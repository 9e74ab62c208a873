//! Attributes that hold one number, string or type.

use super::{ApFloat, ApInt, AttrCast, AttrData, Attribute, Repr};
use crate::context::{Context, Identifier, IntoIdentifier, fields, view};
use crate::types::{FloatKind, Type};

view! {
    /// `unit`, which means something by being present.
    UnitAttr(Attribute): Attribute, AttrCast, |_, attr| attr == Attribute::UNIT
}

impl Default for UnitAttr {
    fn default() -> Self {
        Self(Attribute::UNIT)
    }
}

view! {
    /// `true` or `false`, which are the integer attributes of type `i1`.
    BoolAttr(Attribute): Attribute, AttrCast, |_, attr| attr == Attribute::TRUE || attr == Attribute::FALSE
}

impl BoolAttr {
    /// `true` or `false`.
    #[inline]
    pub const fn new(value: bool) -> Self {
        Self(if value { Attribute::TRUE } else { Attribute::FALSE })
    }

    /// Which of the two it is.
    #[inline]
    pub fn value(self) -> bool {
        self.0 == Attribute::TRUE
    }
}

impl From<bool> for Attribute {
    fn from(value: bool) -> Self {
        BoolAttr::new(value).0
    }
}

view! {
    /// `7 : i32`: a value of an integer type or of `index`.
    IntegerAttr(Attribute): Attribute, AttrCast,
    |ctx, attr| attr.inline_value().is_some() || is_interned_integer(ctx, attr)
}

#[inline(never)]
#[track_caller]
fn is_interned_integer(ctx: &Context, attr: Attribute) -> bool {
    matches!(attr.repr(ctx), Repr::Interned(AttrData::Integer(..)))
}

impl IntegerAttr {
    /// `value`, truncated or sign-extended to the width of `ty`.
    ///
    /// # Panics
    /// If `ty` is neither an integer type nor `index`.
    #[inline]
    #[track_caller]
    pub fn new(ctx: &Context, ty: impl Into<Type>, value: i64) -> Self {
        let ty = ty.into();
        Self::from_ap_int(ctx, ty, ApInt::from_i64(ty.bit_width().unwrap_or(0), value))
    }

    /// # Panics
    /// Unless `ty` is an integer type as wide as `value`, or `index` and `value` has 64 bits.
    #[inline]
    #[track_caller]
    pub fn from_ap_int(ctx: &Context, ty: impl Into<Type>, value: ApInt) -> Self {
        let ty = ty.into();
        assert!(ty.is_int_or_index(), "expected integer or index type, got {ty:?}");
        assert!(ty.bit_width() == Some(value.width()), "{ty:?} cannot hold {} bits", value.width());
        match value.to_i64().and_then(|value| Attribute::inline_integer(ty, value)) {
            Some(attr) => Self(attr),
            None => AttrData::Integer(ty, value).intern(ctx),
        }
    }

    /// The type.
    #[inline]
    pub fn ty(self, ctx: &Context) -> Type {
        match self.repr(ctx) {
            Repr::Integer(ty, _) => ty,
            _ => fields!(self, ctx, AttrData::Integer(ty, _) => *ty),
        }
    }

    /// The bits.
    #[inline]
    pub fn value(self, ctx: &Context) -> ApInt {
        match self.repr(ctx) {
            Repr::Integer(ty, value) => ApInt::from_i64(ty.bit_width().unwrap_or(0), value),
            _ => fields!(self, ctx, AttrData::Integer(_, value) => value.clone()),
        }
    }

    /// The bits, sign-extended or truncated to 64. `true` gives -1. For a type that may be wider,
    /// use [`ApInt::to_i64`] on [`Self::value`].
    #[inline]
    pub fn as_i64(self, ctx: &Context) -> i64 {
        self.inline_value().unwrap_or_else(|| self.interned_i64(ctx))
    }

    #[inline(never)]
    fn interned_i64(self, ctx: &Context) -> i64 {
        fields!(self, ctx, AttrData::Integer(_, value) => value.low_i64())
    }

    /// The bits, zero-extended or truncated to 64.
    #[inline]
    pub fn as_u64(self, ctx: &Context) -> u64 {
        let unused = 64u32.saturating_sub(self.ty(ctx).bit_width().unwrap_or(0));
        self.as_i64(ctx) as u64 & u64::MAX.checked_shr(unused).unwrap_or(0)
    }
}

view! {
    /// `1.5 : f32`.
    FloatAttr(Attribute): Attribute, AttrCast,
    |ctx, attr| matches!(attr.repr(ctx), Repr::Float(..) | Repr::Interned(AttrData::Float(_)))
}

impl FloatAttr {
    /// The value of `ty` nearest to `value`.
    ///
    /// # Panics
    /// If `ty` is not a float type.
    #[track_caller]
    pub fn new(ctx: &Context, ty: impl Into<Type>, value: f64) -> Self {
        let kind = ty.into().float_kind().expect("expected floating point type");
        Self::from_ap_float(ctx, ApFloat::from_f64(kind, value))
    }

    /// `value`, with the type of its format.
    #[inline]
    pub fn from_ap_float(ctx: &Context, value: ApFloat) -> Self {
        let bits = value.to_bits();
        match value.kind() {
            kind if kind.width() <= 32 => Self(Attribute::inline_float(kind, bits as u32)),
            // Round numbers use only the high half.
            FloatKind::F64 if bits as u32 == 0 => {
                Self(Attribute::inline_float(FloatKind::F64, (bits >> 32) as u32))
            }
            _ => AttrData::Float(value).intern(ctx),
        }
    }

    /// The type.
    #[inline]
    pub fn ty(self, ctx: &Context) -> Type {
        Type::float(self.value(ctx).kind())
    }

    /// The exact value.
    #[inline]
    pub fn value(self, ctx: &Context) -> ApFloat {
        match self.repr(ctx) {
            Repr::Float(FloatKind::F64, high) => {
                ApFloat::from_bits(FloatKind::F64, u128::from(high) << 32)
            }
            Repr::Float(kind, bits) => ApFloat::from_bits(kind, bits.into()),
            _ => fields!(self, ctx, AttrData::Float(value) => *value),
        }
    }

    /// The nearest `f64`.
    pub fn as_f64(self, ctx: &Context) -> f64 {
        self.value(ctx).to_f64()
    }
}

view! {
    /// `"text"`: any bytes, perhaps with a type.
    StringAttr(Attribute): Attribute, AttrCast,
    |ctx, attr| matches!(attr.repr(ctx), Repr::String(_) | Repr::Interned(AttrData::TypedString(..)))
}

impl StringAttr {
    /// A string from text, bytes or an [`Identifier`].
    #[inline]
    #[track_caller]
    pub fn new(ctx: &Context, value: impl IntoIdentifier) -> Self {
        Self(Attribute::inline_string(ctx, value.into_identifier(ctx)))
    }

    /// `"value" : ty`.
    pub fn with_type(ctx: &Context, value: impl IntoIdentifier, ty: impl Into<Type>) -> Self {
        match ty.into() {
            Type::NONE => Self::new(ctx, value),
            ty => AttrData::TypedString(value.into_identifier(ctx), ty).intern(ctx),
        }
    }

    /// The content as an identifier, which costs no lookup.
    #[inline]
    pub fn identifier(self, ctx: &Context) -> Identifier {
        match self.repr(ctx) {
            Repr::String(text) => text,
            _ => fields!(self, ctx, AttrData::TypedString(text, _) => *text),
        }
    }

    /// The text. Bytes that are not UTF-8 show as U+FFFD; [`Self::bytes`] has them exactly.
    #[inline]
    pub fn value(self, ctx: &Context) -> &str {
        self.identifier(ctx).as_str(ctx)
    }

    /// The exact bytes.
    #[inline]
    pub fn bytes(self, ctx: &Context) -> &[u8] {
        self.identifier(ctx).as_bytes(ctx)
    }

    /// The type, which is `none` unless one was given.
    pub fn ty(self, ctx: &Context) -> Type {
        match self.data(ctx) {
            Some(AttrData::TypedString(_, ty)) => *ty,
            _ => Type::NONE,
        }
    }
}

view! {
    /// A type in the place of an attribute.
    TypeAttr(Attribute): Attribute, AttrCast, |ctx, attr| matches!(attr.repr(ctx), Repr::Type(_))
}

impl TypeAttr {
    /// Holds `ty`.
    #[inline]
    #[track_caller]
    pub fn new(ctx: &Context, ty: impl Into<Type>) -> Self {
        let ty = ty.into();
        ty.to_raw(ctx);
        Self(Attribute::inline_type(ty))
    }

    /// The type that it holds.
    #[inline]
    pub fn value(self, ctx: &Context) -> Type {
        let Repr::Type(ty) = self.repr(ctx) else { unreachable!("it is a type attribute") };
        ty
    }
}

impl From<Type> for Attribute {
    #[inline]
    fn from(ty: Type) -> Self {
        Self::inline_type(ty)
    }
}

impl Attribute {
    /// The integer or float of type `ty` that has these bits.
    pub(crate) fn number(ctx: &Context, ty: Type, bits: ApInt) -> Self {
        match ty.float_kind() {
            Some(kind) => FloatAttr::from_ap_float(ctx, ApFloat::bitcast_from_int(kind, &bits)).0,
            None => IntegerAttr::from_ap_int(ctx, ty, bits).0,
        }
    }
}
