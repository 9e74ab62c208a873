//! What the context holds for the attributes that do not fit in a handle.

use std::borrow::Cow;

use super::dense_array::ArrayData;
use super::{
    AffineExpr, ApFloat, ApInt, Attribute, DenseElementsAttr, DenseIntElementsAttr, Location,
    NamedAttribute, Resource,
};
use crate::context::{Context, Extent, Identifier, Node, Texts, Wraps, owned};
use crate::registry::DefId;
use crate::types::{ShapedType, Type};

/// Borrows while it is a key to look up, and owns once interned.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum AttrData<'a> {
    Integer(Type, ApInt),
    Float(ApFloat),
    TypedString(Identifier, Type),
    Array(Cow<'a, [Attribute]>),
    /// Sorted by the bytes of the names, which are distinct.
    Dictionary(Cow<'a, [NamedAttribute]>),
    /// At least two names.
    SymbolRef(Cow<'a, [Identifier]>),
    DenseArray(ArrayData<'a>),
    /// One element if all are the same.
    DenseNumbers(ShapedType, Vec<u8>),
    /// One element if all are the same.
    DenseStrings(ShapedType, Box<Texts>),
    Sparse(ShapedType, DenseIntElementsAttr, DenseElementsAttr),
    DenseResource(ShapedType, Resource),
    AffineMap {
        dims: u32,
        symbols: u32,
        results: Cow<'a, [AffineExpr]>,
    },
    /// Each constraint is beside whether it is an equality.
    IntegerSet {
        dims: u32,
        symbols: u32,
        constraints: Cow<'a, [(AffineExpr, bool)]>,
    },
    Strided {
        offset: i64,
        strides: Cow<'a, [i64]>,
    },
    Distinct(u64, Attribute),
    Opaque {
        dialect: Identifier,
        data: Identifier,
        ty: Type,
    },
    Dialect {
        def: DefId,
        params: Cow<'a, [Option<Attribute>]>,
    },
    /// The line and column of the start and of the end.
    FileRange(Identifier, [u32; 2], [u32; 2]),
    NameLoc(Identifier, Location),
    CallSite {
        callee: Location,
        caller: Location,
    },
    Fused(Cow<'a, [Location]>, Option<Attribute>),
}

impl AttrData<'_> {
    pub fn intern<View: Wraps<Attribute>>(self, ctx: &Context) -> View {
        let is_location = self.is_location();
        let make = |data: Self| {
            let extent = data.extent(ctx);
            if !is_location {
                ctx.note_extent(extent);
            }
            Node { extent, data: data.into_owned() }
        };
        let index = ctx.0.attributes.intern(self, |node, key| node.data == *key, make);
        View::wrap(Attribute::interned(ctx, index, is_location))
    }

    fn is_location(&self) -> bool {
        matches!(
            self,
            Self::FileRange(..) | Self::NameLoc(..) | Self::CallSite { .. } | Self::Fused(..)
        )
    }

    fn extent(&self, ctx: &Context) -> Extent {
        let own = Extent::LEAF.aliased_if(self.is_location());
        let typed = |ty: Type| own.with_children([ty.extent(ctx)]);
        let length = |text: &Identifier| text.as_bytes(ctx).len();
        let of = |attr: &Attribute| attr.extent(ctx);
        match self {
            Self::Integer(_, value) => own.with_bytes(value.heap_bytes()),
            Self::Float(_) => own,
            Self::TypedString(text, ty) => typed(*ty).with_bytes(length(text)),
            Self::Array(elements) => own.with_children(elements.iter().map(of)),
            Self::Dictionary(entries) => own.with_children(
                entries.iter().map(|entry| of(&entry.value).with_bytes(length(&entry.name))),
            ),
            Self::SymbolRef(path) => own.with_bytes(path.iter().map(length).sum()),
            Self::DenseArray(array) => own.with_bytes(array.len()),
            Self::DenseNumbers(ty, bytes) => typed(**ty).with_bytes(bytes.len()),
            Self::DenseStrings(ty, strings) => typed(**ty).with_bytes(strings.size()),
            Self::Sparse(ty, indices, values) => {
                typed(**ty).with_children([of(indices), of(values)])
            }
            Self::DenseResource(ty, resource) => {
                typed(**ty).with_bytes(length(&resource.name(ctx)))
            }
            Self::AffineMap { dims, symbols, results } => own
                .aliased_if(true)
                .with_bytes(*dims as usize + *symbols as usize)
                .with_children(results.iter().map(|expr| expr.extent(ctx))),
            Self::IntegerSet { dims, symbols, constraints } => own
                .aliased_if(true)
                .with_bytes(*dims as usize + *symbols as usize)
                .with_children(constraints.iter().map(|(expr, _)| expr.extent(ctx))),
            Self::Strided { strides, .. } => own.with_bytes(strides.len()),
            // Even one without an alias is numbered by the printer.
            Self::Distinct(_, referenced) => own.aliased_if(true).with_children([of(referenced)]),
            Self::Opaque { dialect, data, ty } => {
                typed(*ty).with_bytes(length(dialect) + length(data))
            }
            Self::Dialect { def, params } => own
                .aliased_if(def.alias(ctx).is_some())
                .with_children(params.iter().flatten().map(of)),
            Self::FileRange(file, ..) => own.with_bytes(length(file)),
            Self::NameLoc(name, child) => own.with_bytes(length(name)).with_children([of(child)]),
            Self::CallSite { callee, caller } => own.with_children([of(callee), of(caller)]),
            Self::Fused(parts, metadata) => {
                own.with_children(parts.iter().map(|part| of(part)).chain(metadata.iter().map(of)))
            }
        }
    }

    fn into_owned(self) -> AttrData<'static> {
        match self {
            Self::Integer(ty, value) => AttrData::Integer(ty, value),
            Self::Float(value) => AttrData::Float(value),
            Self::TypedString(text, ty) => AttrData::TypedString(text, ty),
            Self::Array(elements) => AttrData::Array(owned(elements)),
            Self::Dictionary(entries) => AttrData::Dictionary(owned(entries)),
            Self::SymbolRef(path) => AttrData::SymbolRef(owned(path)),
            Self::DenseArray(array) => AttrData::DenseArray(array.into_owned()),
            Self::DenseNumbers(ty, bytes) => AttrData::DenseNumbers(ty, bytes),
            Self::DenseStrings(ty, strings) => AttrData::DenseStrings(ty, strings),
            Self::Sparse(ty, indices, values) => AttrData::Sparse(ty, indices, values),
            Self::DenseResource(ty, resource) => AttrData::DenseResource(ty, resource),
            Self::AffineMap { dims, symbols, results } => {
                AttrData::AffineMap { dims, symbols, results: owned(results) }
            }
            Self::IntegerSet { dims, symbols, constraints } => {
                AttrData::IntegerSet { dims, symbols, constraints: owned(constraints) }
            }
            Self::Strided { offset, strides } => {
                AttrData::Strided { offset, strides: owned(strides) }
            }
            Self::Distinct(id, referenced) => AttrData::Distinct(id, referenced),
            Self::Opaque { dialect, data, ty } => AttrData::Opaque { dialect, data, ty },
            Self::Dialect { def, params } => AttrData::Dialect { def, params: owned(params) },
            Self::FileRange(file, start, end) => AttrData::FileRange(file, start, end),
            Self::NameLoc(name, child) => AttrData::NameLoc(name, child),
            Self::CallSite { callee, caller } => AttrData::CallSite { callee, caller },
            Self::Fused(parts, metadata) => AttrData::Fused(owned(parts), metadata),
        }
    }
}
