//! Memref types and their layouts.

use super::{Container, DYNAMIC, InvalidValue, Shaped, ShapedType, Type, TypeCast};
use crate::attributes::{
    AffineExpr, AffineExprKind, AffineMap, AffineMapAttr, AffineOp, AttrKind, Attribute,
    StridedLayoutAttr,
};
use crate::context::{Context, require, valid, view};

impl Attribute {
    /// Whether it can be the layout of a memref.
    pub fn is_memref_layout(self, ctx: &Context) -> bool {
        match self.kind(ctx) {
            AttrKind::AffineMap(_) | AttrKind::StridedLayout(_) => true,
            AttrKind::Dialect(attr) => attr.def(ctx).declares(ctx, "MemRefLayoutAttrInterface"),
            _ => false,
        }
    }
}

impl Shaped<'_> {
    /// Checks the layout and the memory space, and drops them if they are the defaults.
    pub(super) fn normalize_memref(&mut self, ctx: &Context) -> Result<(), InvalidValue> {
        let rank = self.shape.len();
        if let Some(layout) = self.layout {
            require!(
                layout.is_memref_layout(ctx),
                "'{}' is not a memref layout",
                layout.display(ctx)
            );
            if let Some(map) = layout.cast::<AffineMapAttr>(ctx).map(|map| map.value(ctx)) {
                let dims = map.num_dims(ctx);
                require!(
                    dims == rank,
                    "memref layout mismatch between rank and affine map: {rank} != {dims}"
                );
                self.layout = self.layout.filter(|_| !map.is_identity(ctx));
            } else if let Some(strided) = layout.cast::<StridedLayoutAttr>(ctx) {
                require!(
                    strided.strides(ctx).len() == rank,
                    "expected the number of strides to match the rank"
                );
            }
        }
        match self.memory_space.map(|space| space.kind(ctx)) {
            Some(AttrKind::Integer(space)) if space.value(ctx).is_zero() => {
                self.memory_space = None
            }
            None
            | Some(
                AttrKind::Integer(_)
                | AttrKind::String(_)
                | AttrKind::Dictionary(_)
                | AttrKind::Dialect(_),
            ) => {}
            Some(_) => return Err(InvalidValue("unsupported memory space Attribute".into())),
        }
        Ok(())
    }
}

view! {
    /// A memref type, ranked or not.
    BaseMemRefType(ShapedType): Type, TypeCast,
    |ctx, ty| matches!(ty.shaped(ctx), Some((Container::MemRef, _)))
}

impl BaseMemRefType {
    /// The memory space, unless it is the default, 0.
    pub fn memory_space(self, ctx: &Context) -> Option<Attribute> {
        self.0.parts(ctx).memory_space
    }
}

view! {
    /// `memref<*xf32>`.
    UnrankedMemRefType(BaseMemRefType): Type, TypeCast,
    |ctx, ty| ty.shaped(ctx) == Some((Container::MemRef, false))
}

impl UnrankedMemRefType {
    /// A memref in the default memory space. Panics where [`Self::try_new`] fails.
    #[track_caller]
    pub fn new(ctx: &Context, element: impl Into<Type>) -> Self {
        valid(Self::try_new(ctx, element.into(), None))
    }

    /// Fails on elements or a memory space that a memref cannot have.
    pub fn try_new(
        ctx: &Context,
        element: Type,
        memory_space: Option<Attribute>,
    ) -> Result<Self, InvalidValue> {
        Shaped { memory_space, ..Shaped::new(Container::MemRef, None, element) }.build(ctx)
    }
}

view! {
    /// `memref<?x4xf32>`, perhaps with a layout and a memory space.
    MemRefType(BaseMemRefType): Type, TypeCast,
    |ctx, ty| ty.shaped(ctx) == Some((Container::MemRef, true))
}

impl MemRefType {
    /// A row-major memref in the default memory space. Panics where [`Self::try_new`] fails.
    #[track_caller]
    pub fn new(ctx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        valid(Self::try_new(ctx, shape, element.into(), None, None))
    }

    /// Fails on a negative size other than [`DYNAMIC`], on a layout of another rank, and on
    /// elements or a memory space that a memref cannot have.
    pub fn try_new(
        ctx: &Context,
        shape: &[i64],
        element: Type,
        layout: Option<Attribute>,
        memory_space: Option<Attribute>,
    ) -> Result<Self, InvalidValue> {
        Shaped { layout, memory_space, ..Shaped::new(Container::MemRef, Some(shape), element) }
            .build(ctx)
    }

    /// The layout, unless it is the identity map.
    pub fn layout(self, ctx: &Context) -> Option<Attribute> {
        self.0.0.parts(ctx).layout
    }

    /// The stride of each dimension and the offset, any of which may be [`DYNAMIC`]. `None` if the
    /// layout is not strided.
    pub fn strides_and_offset(self, ctx: &Context) -> Option<(Vec<i64>, i64)> {
        let shape = self.shape(ctx);
        let Some(layout) = self.layout(ctx) else {
            let mut strides = vec![1; shape.len()];
            for dim in (1..shape.len()).rev() {
                strides[dim - 1] = product(strides[dim], shape[dim]);
            }
            return Some((strides, 0));
        };
        if let Some(strided) = layout.cast::<StridedLayoutAttr>(ctx) {
            return Some((strided.strides(ctx).to_vec(), strided.offset(ctx)));
        }
        strides_of_map(ctx, layout.cast::<AffineMapAttr>(ctx)?.value(ctx))
    }
}

fn strides_of_map(ctx: &Context, map: AffineMap) -> Option<(Vec<i64>, i64)> {
    let &[address] = map.results(ctx) else { return None };
    let (mut strides, mut offset) = (vec![0; map.num_dims(ctx)], 0);
    let value = |expr: AffineExpr| expr.as_constant(ctx).unwrap_or(DYNAMIC);
    let mut terms = vec![(address, 1)];
    while let Some((term, factor)) = terms.pop() {
        match term.kind(ctx) {
            _ if term.is_symbolic_or_constant(ctx) => {
                offset = sum(offset, product(factor, value(term)))
            }
            AffineExprKind::Dim(dim) => strides[dim as usize] = sum(strides[dim as usize], factor),
            AffineExprKind::Binary(AffineOp::Add, lhs, rhs) => {
                terms.extend([(lhs, factor), (rhs, factor)])
            }
            AffineExprKind::Binary(AffineOp::Mul, lhs, rhs) if rhs.is_symbolic_or_constant(ctx) => {
                terms.push((lhs, product(factor, value(rhs))));
            }
            _ => return None,
        }
    }
    Some((strides, offset))
}

fn product(a: i64, b: i64) -> i64 {
    a.checked_mul(b).filter(|_| a != DYNAMIC && b != DYNAMIC).unwrap_or(DYNAMIC)
}

fn sum(a: i64, b: i64) -> i64 {
    a.checked_add(b).filter(|_| a != DYNAMIC && b != DYNAMIC).unwrap_or(DYNAMIC)
}
