//! What constants of shaped types share, and the sparse and resource ones.

use super::{AttrCast, AttrData, Attribute, DenseElementsAttr, DenseIntElementsAttr, Resource};
use crate::context::{Context, InvalidValue, fields, require, view};
use crate::types::{ShapedType, Type};

fn shaped_type(ctx: &Context, attr: Attribute) -> Option<ShapedType> {
    match attr.data(ctx)? {
        AttrData::DenseNumbers(ty, _)
        | AttrData::DenseStrings(ty, _)
        | AttrData::Sparse(ty, ..)
        | AttrData::DenseResource(ty, _) => Some(*ty),
        _ => None,
    }
}

view! {
    /// A dense, sparse or resource constant. Their own views dereference to this one.
    ElementsAttr(Attribute): Attribute, AttrCast, |ctx, attr| shaped_type(ctx, attr).is_some()
}

impl ElementsAttr {
    /// The type.
    pub fn ty(self, ctx: &Context) -> ShapedType {
        shaped_type(ctx, self.0).expect("it is a constant of a shaped type")
    }

    /// The type of the elements.
    pub fn element_type(self, ctx: &Context) -> Type {
        self.ty(ctx).element_type(ctx)
    }
}

view! {
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`. Elements that it does not list are zero.
    SparseElementsAttr(ElementsAttr): Attribute, AttrCast,
    |ctx, attr| matches!(attr.data(ctx), Some(AttrData::Sparse(..)))
}

impl SparseElementsAttr {
    /// `indices` has a row of `i64` coordinates for each of the `values`. Fails if their shapes or
    /// types do not match `ty`, or a coordinate is outside it.
    pub fn try_new(
        ctx: &Context,
        ty: ShapedType,
        indices: DenseIntElementsAttr,
        values: DenseElementsAttr,
    ) -> Result<Self, InvalidValue> {
        require!(ty.has_static_shape(ctx), "elements literal type must have static shape");
        let typed = indices.element_type(ctx) == Type::I64
            && values.element_type(ctx) == ty.element_type(ctx);
        require!(
            typed,
            "expected i64 indices, and values of the element type of '{}'",
            ty.display(ctx)
        );
        let [shape, index_shape, value_shape] =
            [ty, indices.ty(ctx), values.ty(ctx)].map(|ty| ty.shape(ctx));
        require!(value_shape.len() == 1, "expected 1-d tensor for sparse element values");
        let rank = shape.len();
        require!(
            index_shape == [value_shape[0], rank as i64] || rank == 1 && index_shape == value_shape,
            "expected shape ({shape:?}); inferred shape of indices literal ({index_shape:?}); \
             inferred shape of values literal ({value_shape:?})"
        );
        let coordinates: Vec<u64> = indices.values(ctx).into_iter().flatten().collect();
        for (number, row) in coordinates.chunks(rank.max(1)).enumerate() {
            require!(
                row.iter().zip(shape).all(|(&coordinate, &size)| coordinate < size as u64),
                "sparse index #{number} is not contained within the value shape, with index={row:?}, and type='{}'",
                ty.display(ctx)
            );
        }
        Ok(AttrData::Sparse(ty, indices, values).intern(ctx))
    }

    /// The coordinates of the listed elements.
    pub fn indices(self, ctx: &Context) -> DenseIntElementsAttr {
        fields!(self, ctx, AttrData::Sparse(_, indices, _) => *indices)
    }

    /// The values of the listed elements.
    pub fn values(self, ctx: &Context) -> DenseElementsAttr {
        fields!(self, ctx, AttrData::Sparse(_, _, values) => *values)
    }
}

view! {
    /// `dense_resource<name> : tensor<4xf32>`: a constant whose bytes are in a [`Resource`].
    DenseResourceElementsAttr(ElementsAttr): Attribute, AttrCast,
    |ctx, attr| matches!(attr.data(ctx), Some(AttrData::DenseResource(..)))
}

impl DenseResourceElementsAttr {
    /// The elements of `ty`, held by `resource`.
    pub fn new(ctx: &Context, ty: impl Into<ShapedType>, resource: Resource) -> Self {
        AttrData::DenseResource(ty.into(), resource).intern(ctx)
    }

    /// The resource.
    pub fn resource(self, ctx: &Context) -> Resource {
        fields!(self, ctx, AttrData::DenseResource(_, resource) => *resource)
    }
}
