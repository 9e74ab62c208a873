//! Matching on the kind of a type.

use super::{
    ComplexType, Container, DialectType, FloatType, FunctionType, IntegerType, MemRefType,
    OpaqueType, RankedTensorType, TupleType, Type, TypeData, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};
use crate::context::{Context, Wraps};

/// A type as its most specific view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypeKind {
    /// `i32`.
    Integer(IntegerType),
    /// `index`.
    Index,
    /// `f32`.
    Float(FloatType),
    /// `none`.
    None,
    /// `complex<f32>`.
    Complex(ComplexType),
    /// `tuple<i32>`.
    Tuple(TupleType),
    /// `(i32) -> i32`.
    Function(FunctionType),
    /// `vector<4xf32>`.
    Vector(VectorType),
    /// `tensor<4xf32>`.
    RankedTensor(RankedTensorType),
    /// `tensor<*xf32>`.
    UnrankedTensor(UnrankedTensorType),
    /// `memref<4xf32>`.
    MemRef(MemRefType),
    /// `memref<*xf32>`.
    UnrankedMemRef(UnrankedMemRefType),
    /// A type of an unregistered dialect.
    Opaque(OpaqueType),
    /// A type of a registered dialect.
    Dialect(DialectType),
}

impl Type {
    /// This type as its most specific view, for a `match`.
    #[inline]
    #[track_caller]
    pub fn kind(self, ctx: &Context) -> TypeKind {
        match self.data(ctx) {
            None if self.is_integer() => TypeKind::Integer(Wraps::wrap(self)),
            None if self.is_float() => TypeKind::Float(Wraps::wrap(self)),
            None if self.is_index() => TypeKind::Index,
            None => TypeKind::None,
            Some(TypeData::Complex(_)) => TypeKind::Complex(Wraps::wrap(self)),
            Some(TypeData::Tuple(_)) => TypeKind::Tuple(Wraps::wrap(self)),
            Some(TypeData::Function { .. }) => TypeKind::Function(Wraps::wrap(self)),
            Some(TypeData::Opaque { .. }) => TypeKind::Opaque(Wraps::wrap(self)),
            Some(TypeData::Dialect { .. }) => TypeKind::Dialect(Wraps::wrap(self)),
            Some(TypeData::Shaped(shaped)) => match (shaped.container, shaped.ranked) {
                (Container::Vector, _) => TypeKind::Vector(Wraps::wrap(self)),
                (Container::Tensor, true) => TypeKind::RankedTensor(Wraps::wrap(self)),
                (Container::Tensor, false) => TypeKind::UnrankedTensor(Wraps::wrap(self)),
                (Container::MemRef, true) => TypeKind::MemRef(Wraps::wrap(self)),
                (Container::MemRef, false) => TypeKind::UnrankedMemRef(Wraps::wrap(self)),
            },
        }
    }
}
