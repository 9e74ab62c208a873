//! The classes and interfaces of the builtin types and attributes.

use opsmith_schema::expr::Builtin as B;

use super::instance::Instance;
use crate::attributes::{AttrKind, DenseIntOrFPElementsAttr, ElementsAttr, LocationKind};
use crate::types::{Container, ShapedType, TypeKind};
use crate::{Attribute, Context, Type, interfaces};

pub(super) fn is_builtin_type(ctx: &Context, class: B, ty: Type) -> bool {
    match (class, ty.kind(ctx)) {
        (B::IntegerType, TypeKind::Integer(_))
        | (B::IndexType, TypeKind::Index)
        | (B::FloatType, TypeKind::Float(_))
        | (B::NoneType, TypeKind::None)
        | (B::ComplexType, TypeKind::Complex(_))
        | (B::TupleType, TypeKind::Tuple(_))
        | (B::FunctionType, TypeKind::Function(_))
        | (B::VectorType, TypeKind::Vector(_))
        | (B::RankedTensorType, TypeKind::RankedTensor(_))
        | (B::UnrankedTensorType, TypeKind::UnrankedTensor(_))
        | (B::MemRefType, TypeKind::MemRef(_))
        | (B::UnrankedMemRefType, TypeKind::UnrankedMemRef(_))
        | (B::OpaqueType, TypeKind::Opaque(_)) => true,
        (B::FloatType, TypeKind::Dialect(_)) => interfaces::type_has(ctx, ty, "mlir::FloatType"),
        (B::ShapedType, TypeKind::Dialect(_)) => interfaces::type_has(ctx, ty, "mlir::ShapedType"),
        (B::ShapedType, _) => ty.is::<ShapedType>(ctx),
        _ => false,
    }
}

pub(super) fn is_builtin_attr(ctx: &Context, class: B, attr: Attribute) -> bool {
    match (class, attr.kind(ctx)) {
        (B::UnitAttr, AttrKind::Unit)
        | (B::IntegerAttr, AttrKind::Integer(_))
        | (B::FloatAttr, AttrKind::Float(_))
        | (B::StringAttr, AttrKind::String(_))
        | (B::TypeAttr, AttrKind::Type(_))
        | (B::ArrayAttr, AttrKind::Array(_))
        | (B::DictionaryAttr, AttrKind::Dictionary(_))
        | (B::SymbolRefAttr, AttrKind::SymbolRef(_))
        | (B::DenseArrayAttr, AttrKind::DenseArray(_))
        | (B::DenseResourceElementsAttr, AttrKind::DenseResourceElements(_))
        | (B::SparseElementsAttr, AttrKind::SparseElements(_))
        | (B::AffineMapAttr, AttrKind::AffineMap(_))
        | (B::IntegerSetAttr, AttrKind::IntegerSet(_))
        | (B::StridedLayoutAttr, AttrKind::StridedLayout(_))
        | (B::DistinctAttr, AttrKind::Distinct(_))
        | (B::OpaqueAttr, AttrKind::Opaque(_))
        | (B::LocationAttr, AttrKind::Location(_)) => true,
        (B::TypedAttr, AttrKind::Dialect(_)) => {
            attr.ty(ctx).is_some() || interfaces::attr_has(ctx, attr, "mlir::TypedAttr")
        }
        (B::ElementsAttr, AttrKind::Dialect(_)) => {
            interfaces::attr_has(ctx, attr, "mlir::ElementsAttr")
        }
        (B::LocationAttr, AttrKind::Dialect(_)) => {
            Instance::of_attr(ctx, attr).is_some_and(|of| of.lists("IsLocation"))
        }
        (B::TypedAttr, _) => attr.ty(ctx).is_some(),
        (B::ElementsAttr, _) => attr.is::<ElementsAttr>(ctx),
        (B::DenseIntOrFpElementsAttr, _) => attr.is::<DenseIntOrFPElementsAttr>(ctx),
        (B::DenseStringElementsAttr, AttrKind::DenseElements(_)) => {
            !attr.is::<DenseIntOrFPElementsAttr>(ctx)
        }
        (_, AttrKind::Location(location)) => matches!(
            (class, location.kind(ctx)),
            (B::UnknownLoc, LocationKind::Unknown)
                | (B::FileLineColLoc, LocationKind::FileLineCol(_))
                | (B::NameLoc, LocationKind::Name(_))
                | (B::CallSiteLoc, LocationKind::CallSite(_))
                | (B::FusedLoc, LocationKind::Fused(_))
        ),
        _ => false,
    }
}

/// The interfaces and traits of the builtin types.
pub(super) fn builtin_type_has(ctx: &Context, ty: Type, name: &str) -> bool {
    let kind = ty.kind(ctx);
    match name.trim_start_matches("mlir::") {
        "VectorElementTypeInterface" => Container::Vector.accepts(ctx, ty),
        "PtrLikeTypeInterface" => matches!(kind, TypeKind::MemRef(_) | TypeKind::UnrankedMemRef(_)),
        "ValueSemantics" => matches!(
            kind,
            TypeKind::Vector(_) | TypeKind::RankedTensor(_) | TypeKind::UnrankedTensor(_)
        ),
        _ => false,
    }
}

pub(super) fn builtin_attr_has(ctx: &Context, attr: Attribute, name: &str) -> bool {
    match name.trim_start_matches("mlir::") {
        "MemRefLayoutAttrInterface" => attr.is_memref_layout(ctx),
        "BlobAttr" => {
            matches!(attr.kind(ctx), AttrKind::DenseArray(_) | AttrKind::DenseResourceElements(_))
        }
        _ => false,
    }
}
