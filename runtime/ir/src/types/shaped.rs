//! What shaped types share, and vectors and tensors.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::{Container, DialectType, InvalidValue, Shaped, Type, TypeCast, TypeData};
use crate::attributes::Attribute;
use crate::context::{Context, Wraps, fields, require, valid, view};

/// A size, stride or offset that is known only at run time. It prints as `?`.
pub const DYNAMIC: i64 = i64::MIN;

impl Type {
    #[inline]
    #[track_caller]
    pub(super) fn shaped(self, ctx: &Context) -> Option<(Container, bool)> {
        match self.data(ctx)? {
            TypeData::Shaped(shaped) => Some((shaped.container, shaped.ranked)),
            _ => None,
        }
    }

    /// The element type of a shaped type, and any other type itself.
    #[inline]
    pub fn element_type_or_self(self, ctx: &Context) -> Type {
        self.cast::<ShapedType>(ctx).map_or(self, |shaped| shaped.element_type(ctx))
    }

    /// Whether this is a dialect's type that declares the interface.
    pub(super) fn declares(self, ctx: &Context, interface: &str) -> bool {
        self.cast::<DialectType>(ctx).is_some_and(|ty| ty.def(ctx).declares(ctx, interface))
    }
}

impl Container {
    pub(crate) fn accepts(self, ctx: &Context, element: Type) -> bool {
        let Some(data) = element.data(ctx) else {
            return element != Type::NONE;
        };
        match (self, data) {
            (Self::Vector, _) => element.declares(ctx, "VectorElementTypeInterface"),
            (_, TypeData::Complex(_)) => true,
            (_, TypeData::Shaped(inner)) => match inner.container {
                Container::Vector => true,
                Container::Tensor => false,
                Container::MemRef => self == Self::MemRef,
            },
            (Self::Tensor, _) => matches!(data, TypeData::Opaque { .. } | TypeData::Dialect { .. }),
            (Self::MemRef, _) => element.declares(ctx, "MemRefElementTypeInterface"),
        }
    }
}

impl<'a> Shaped<'a> {
    pub(crate) fn new(container: Container, shape: Option<&'a [i64]>, element: Type) -> Self {
        let (ranked, shape) = (shape.is_some(), shape.unwrap_or_default().into());
        let scalable = Cow::Borrowed(&[][..]);
        Self { container, ranked, shape, scalable, element, layout: None, memory_space: None }
    }

    /// Checks and interns any shaped type.
    pub(crate) fn build<View: Wraps<Type>>(mut self, ctx: &Context) -> Result<View, InvalidValue> {
        let accepted = self.container.accepts(ctx, self.element);
        let sized = self.shape.iter().all(|&size| size >= 0 || size == DYNAMIC);
        match self.container {
            Container::Vector => {
                require!(
                    accepted,
                    "failed to verify 'elementType': VectorElementTypeInterface instance"
                );
                require!(
                    self.shape.iter().all(|&size| size > 0),
                    "vector types must have positive constant sizes but got {}",
                    self.shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
                );
                let (flags, rank) = (self.scalable.len(), self.shape.len());
                require!(flags == rank, "number of dims must match, got {flags} and {rank}");
            }
            Container::Tensor => {
                require!(sized, "invalid tensor dimension size");
                require!(accepted, "invalid tensor element type: '{}'", self.element.display(ctx));
            }
            Container::MemRef => {
                require!(accepted, "invalid memref element type");
                require!(sized, "invalid memref size");
                self.normalize_memref(ctx)?;
            }
        }
        Ok(TypeData::Shaped(self).intern(ctx))
    }
}

view! {
    /// A vector, tensor or memref type. Their own views dereference to this one.
    ShapedType(Type): Type, TypeCast, |ctx, ty| ty.shaped(ctx).is_some()
}

impl ShapedType {
    #[inline]
    pub(crate) fn parts(self, ctx: &Context) -> &Shaped<'static> {
        fields!(self, ctx, TypeData::Shaped(shaped) => shaped)
    }

    /// The type of the elements.
    #[inline]
    pub fn element_type(self, ctx: &Context) -> Type {
        self.parts(ctx).element
    }

    /// Whether the number of dimensions is known.
    #[inline]
    pub fn has_rank(self, ctx: &Context) -> bool {
        self.parts(ctx).ranked
    }

    /// The size of each dimension, or [`DYNAMIC`]. Empty if there is no rank.
    #[inline]
    pub fn shape(self, ctx: &Context) -> &[i64] {
        &self.parts(ctx).shape
    }

    /// The number of dimensions, or 0 if there is no rank.
    #[inline]
    pub fn rank(self, ctx: &Context) -> usize {
        self.shape(ctx).len()
    }

    /// Whether the rank and every size are known.
    pub fn has_static_shape(self, ctx: &Context) -> bool {
        self.has_rank(ctx) && !self.shape(ctx).contains(&DYNAMIC)
    }

    /// The number of sizes that are [`DYNAMIC`].
    pub fn num_dynamic_dims(self, ctx: &Context) -> usize {
        self.shape(ctx).iter().filter(|&&size| size == DYNAMIC).count()
    }

    /// The product of the sizes, if the shape is static and the product fits.
    pub fn num_elements(self, ctx: &Context) -> Option<i64> {
        let shape = self.has_static_shape(ctx).then(|| self.shape(ctx))?;
        if shape.contains(&0) {
            return Some(0);
        }
        shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size))
    }

    /// The same type with other elements. Panics where [`Self::try_clone_with`] fails.
    #[track_caller]
    pub fn with_element_type(self, ctx: &Context, element: impl Into<Type>) -> Self {
        valid(self.try_clone_with(ctx, None, element.into()))
    }

    /// The same type with another shape. Panics where [`Self::try_clone_with`] fails.
    #[track_caller]
    pub fn with_shape(self, ctx: &Context, shape: &[i64]) -> Self {
        valid(self.try_clone_with(ctx, Some(shape), self.element_type(ctx)))
    }

    /// The same type with `element` and, if given, `shape`. A vector whose rank changes is no
    /// longer scalable. Fails if this kind of type cannot have them.
    pub fn try_clone_with(
        self,
        ctx: &Context,
        shape: Option<&[i64]>,
        element: Type,
    ) -> Result<Self, InvalidValue> {
        let old = self.parts(ctx);
        let shape = shape.or(old.ranked.then_some(&old.shape));
        let mut new = Shaped::new(old.container, shape, element);
        (new.layout, new.memory_space) = (old.layout, old.memory_space);
        new.scalable = match old.container {
            Container::Vector if new.shape.len() != old.shape.len() => {
                vec![false; new.shape.len()].into()
            }
            _ => Cow::Borrowed(&old.scalable),
        };
        new.build(ctx)
    }
}

view! {
    /// `vector<2x[4]xf32>`.
    VectorType(ShapedType): Type, TypeCast,
    |ctx, ty| matches!(ty.shaped(ctx), Some((Container::Vector, _)))
}

impl VectorType {
    /// A vector of fixed size. Panics where [`Self::try_new`] fails.
    #[track_caller]
    pub fn new(ctx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        let fixed: SmallVec<[bool; 16]> = smallvec![false; shape.len()];
        valid(Self::try_new(ctx, shape, element.into(), &fixed))
    }

    /// A vector with a flag for each dimension. Panics where [`Self::try_new`] fails.
    #[track_caller]
    pub fn scalable(
        ctx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        scalable: &[bool],
    ) -> Self {
        valid(Self::try_new(ctx, shape, element.into(), scalable))
    }

    /// Fails on a size below 1, on elements that are no scalars, and unless `scalable` is as long
    /// as `shape`.
    pub fn try_new(
        ctx: &Context,
        shape: &[i64],
        element: Type,
        scalable: &[bool],
    ) -> Result<Self, InvalidValue> {
        Shaped { scalable: scalable.into(), ..Shaped::new(Container::Vector, Some(shape), element) }
            .build(ctx)
    }

    /// For each dimension, whether its size is a multiple known at run time.
    pub fn scalable_dims(self, ctx: &Context) -> &[bool] {
        &self.0.parts(ctx).scalable
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(self, ctx: &Context) -> bool {
        self.scalable_dims(ctx).contains(&true)
    }
}

view! {
    /// A tensor type, ranked or not.
    TensorType(ShapedType): Type, TypeCast,
    |ctx, ty| matches!(ty.shaped(ctx), Some((Container::Tensor, _)))
}

view! {
    /// `tensor<?x4xf32>`, perhaps with an encoding.
    RankedTensorType(ShapedType): Type, TypeCast,
    |ctx, ty| ty.shaped(ctx) == Some((Container::Tensor, true))
}

impl RankedTensorType {
    /// A tensor without an encoding. Panics where [`Self::try_new`] fails.
    #[track_caller]
    pub fn new(ctx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        valid(Self::try_new(ctx, shape, element.into(), None))
    }

    /// Fails on a negative size other than [`DYNAMIC`], and on elements that a tensor cannot hold.
    pub fn try_new(
        ctx: &Context,
        shape: &[i64],
        element: Type,
        encoding: Option<Attribute>,
    ) -> Result<Self, InvalidValue> {
        Shaped { layout: encoding, ..Shaped::new(Container::Tensor, Some(shape), element) }
            .build(ctx)
    }

    /// The encoding.
    pub fn encoding(self, ctx: &Context) -> Option<Attribute> {
        self.0.parts(ctx).layout
    }

    /// The same tensor with another encoding, or none.
    pub fn with_encoding(self, ctx: &Context, encoding: Option<Attribute>) -> Self {
        valid(Self::try_new(ctx, self.shape(ctx), self.element_type(ctx), encoding))
    }
}

view! {
    /// `tensor<*xf32>`.
    UnrankedTensorType(ShapedType): Type, TypeCast,
    |ctx, ty| ty.shaped(ctx) == Some((Container::Tensor, false))
}

impl UnrankedTensorType {
    /// Panics where [`Self::try_new`] fails.
    #[track_caller]
    pub fn new(ctx: &Context, element: impl Into<Type>) -> Self {
        valid(Self::try_new(ctx, element.into()))
    }

    /// Fails on elements that a tensor cannot hold.
    pub fn try_new(ctx: &Context, element: Type) -> Result<Self, InvalidValue> {
        Shaped::new(Container::Tensor, None, element).build(ctx)
    }
}

macro_rules! into_shaped {
    ($($view:ty),*) => {$(
        impl From<$view> for ShapedType {
            fn from(view: $view) -> Self {
                Self(view.into())
            }
        }
    )*};
}

into_shaped!(
    VectorType,
    TensorType,
    RankedTensorType,
    UnrankedTensorType,
    super::BaseMemRefType,
    super::MemRefType,
    super::UnrankedMemRefType
);
