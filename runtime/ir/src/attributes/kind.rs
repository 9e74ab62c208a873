//! Matching on the kind of an attribute.

use super::{
    AffineMapAttr, ArrayAttr, AttrCast, AttrData, Attribute, DenseArrayAttr, DenseElementsAttr,
    DenseResourceElementsAttr, DialectAttr, DictionaryAttr, DistinctAttr, FloatAttr, IntegerAttr,
    IntegerSetAttr, Location, OpaqueAttr, Repr, SparseElementsAttr, StridedLayoutAttr, StringAttr,
    SymbolRefAttr, TypeAttr,
};
use crate::context::{Context, Wraps, view};
use crate::types::Type;

/// An attribute as the view of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttrKind {
    /// `unit`.
    Unit,
    /// `7 : i32`, and `true` and `false`.
    Integer(IntegerAttr),
    /// `1.5 : f32`.
    Float(FloatAttr),
    /// `"text"`.
    String(StringAttr),
    /// `i32`.
    Type(TypeAttr),
    /// `[1, 2]`.
    Array(ArrayAttr),
    /// `{a = 1}`.
    Dictionary(DictionaryAttr),
    /// `@a` or `@a::@b`.
    SymbolRef(SymbolRefAttr),
    /// `array<i32: 1>`.
    DenseArray(DenseArrayAttr),
    /// `dense<...>`.
    DenseElements(DenseElementsAttr),
    /// `sparse<...>`.
    SparseElements(SparseElementsAttr),
    /// `dense_resource<...>`.
    DenseResourceElements(DenseResourceElementsAttr),
    /// `affine_map<...>`.
    AffineMap(AffineMapAttr),
    /// `affine_set<...>`.
    IntegerSet(IntegerSetAttr),
    /// `strided<...>`.
    StridedLayout(StridedLayoutAttr),
    /// `distinct[0]<...>`.
    Distinct(DistinctAttr),
    /// `loc(...)`.
    Location(Location),
    /// An attribute of an unregistered dialect.
    Opaque(OpaqueAttr),
    /// An attribute of a registered dialect.
    Dialect(DialectAttr),
}

impl Attribute {
    /// This attribute as the view of its kind, for a `match`.
    #[inline]
    #[track_caller]
    pub fn kind(self, ctx: &Context) -> AttrKind {
        let data = match self.repr(ctx) {
            Repr::Unit => return AttrKind::Unit,
            Repr::Integer(..) => return AttrKind::Integer(Wraps::wrap(self)),
            Repr::Float(..) => return AttrKind::Float(Wraps::wrap(self)),
            Repr::String(_) => return AttrKind::String(Wraps::wrap(self)),
            Repr::Type(_) => return AttrKind::Type(Wraps::wrap(self)),
            Repr::FlatSymbol(_) => return AttrKind::SymbolRef(Wraps::wrap(self)),
            Repr::UnknownLoc | Repr::Position { .. } => {
                return AttrKind::Location(Wraps::wrap(self));
            }
            Repr::Interned(data) => data,
        };
        match data {
            AttrData::Integer(..) => AttrKind::Integer(Wraps::wrap(self)),
            AttrData::Float(_) => AttrKind::Float(Wraps::wrap(self)),
            AttrData::TypedString(..) => AttrKind::String(Wraps::wrap(self)),
            AttrData::Array(_) => AttrKind::Array(Wraps::wrap(self)),
            AttrData::Dictionary(_) => AttrKind::Dictionary(Wraps::wrap(self)),
            AttrData::SymbolRef(_) => AttrKind::SymbolRef(Wraps::wrap(self)),
            AttrData::DenseArray(_) => AttrKind::DenseArray(Wraps::wrap(self)),
            AttrData::DenseNumbers(..) | AttrData::DenseStrings(..) => {
                AttrKind::DenseElements(Wraps::wrap(self))
            }
            AttrData::Sparse(..) => AttrKind::SparseElements(Wraps::wrap(self)),
            AttrData::DenseResource(..) => AttrKind::DenseResourceElements(Wraps::wrap(self)),
            AttrData::AffineMap { .. } => AttrKind::AffineMap(Wraps::wrap(self)),
            AttrData::IntegerSet { .. } => AttrKind::IntegerSet(Wraps::wrap(self)),
            AttrData::Strided { .. } => AttrKind::StridedLayout(Wraps::wrap(self)),
            AttrData::Distinct(..) => AttrKind::Distinct(Wraps::wrap(self)),
            AttrData::Opaque { .. } => AttrKind::Opaque(Wraps::wrap(self)),
            AttrData::Dialect { .. } => AttrKind::Dialect(Wraps::wrap(self)),
            AttrData::FileRange(..)
            | AttrData::NameLoc(..)
            | AttrData::CallSite { .. }
            | AttrData::Fused(..) => AttrKind::Location(Wraps::wrap(self)),
        }
    }

    /// The type of the value that this attribute stands for, if it is of a kind that has one.
    /// That of a [`TypeAttr`] is `None`: it holds a type, and has none.
    #[inline]
    #[track_caller]
    pub fn ty(self, ctx: &Context) -> Option<Type> {
        match self.kind(ctx) {
            AttrKind::Integer(attr) => Some(attr.ty(ctx)),
            AttrKind::Float(attr) => Some(attr.ty(ctx)),
            AttrKind::String(attr) => Some(attr.ty(ctx)),
            AttrKind::DenseElements(attr) => Some(*attr.ty(ctx)),
            AttrKind::SparseElements(attr) => Some(*attr.ty(ctx)),
            AttrKind::DenseResourceElements(attr) => Some(*attr.ty(ctx)),
            AttrKind::Opaque(attr) => Some(attr.ty(ctx)),
            AttrKind::Dialect(attr) => attr.ty(ctx),
            _ => None,
        }
    }
}

view! {
    /// An attribute that has a type.
    TypedAttr(Attribute): Attribute, AttrCast, |ctx, attr| attr.ty(ctx).is_some()
}

macro_rules! always_typed {
    ($($view:ident),*) => {$(
        impl From<super::$view> for TypedAttr {
            #[inline]
            fn from(attr: super::$view) -> Self {
                Self(attr.into())
            }
        }
    )*};
}

always_typed!(BoolAttr, IntegerAttr, FloatAttr, StringAttr, ElementsAttr, DenseElementsAttr);

impl TypedAttr {
    /// The type.
    #[inline]
    pub fn ty(self, ctx: &Context) -> Type {
        self.0.ty(ctx).expect("it has a type")
    }
}
