//! The primitives on types.

use std::borrow::Cow;

use opsmith_schema::expr::Function as F;

use super::Datum;
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use crate::attributes::{AffineMap, ArrayAttr, IntegerAttr, TypeAttr};
use crate::types::{
    BaseMemRefType, ComplexType, DYNAMIC, FloatKind, FunctionType, IntegerType, MemRefType,
    OpaqueType, RankedTensorType, ShapedType, Signedness, TensorType, TupleType, TypeKind,
    UnrankedTensorType, VectorType,
};
use crate::{Attribute, Context, Identifier, Type};

const SIGNEDNESS: [Signedness; 3] =
    [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];

/// What `ShapedType` tells of a builtin type, or of a dialect's type that lists that interface.
pub(crate) struct Shape<'c> {
    /// `None` if it has no rank.
    pub dims: Option<Cow<'c, [i64]>>,
    pub element: Type,
}

impl<'c> Shape<'c> {
    #[inline]
    pub fn of(ctx: &'c Context, ty: Type) -> Option<Self> {
        if let Some(shaped) = ty.cast::<ShapedType>(ctx) {
            let dims = shaped.has_rank(ctx).then(|| shaped.shape(ctx).into());
            return Some(Self { dims, element: shaped.element_type(ctx) });
        }
        Instance::of_type(ctx, ty)
            .filter(|instance| instance.lists("mlir::ShapedType"))
            .map(|instance| Self::declared(ctx, ty, &instance))
    }

    /// The interface's methods are the accessors of the parameters with their names.
    fn declared(ctx: &Context, ty: Type, instance: &Instance<'_>) -> Self {
        let held = |getter| instance.by_getter(getter).and_then(|(_, held)| held);
        let dim = |dim: &Attribute| Some(dim.cast::<IntegerAttr>(ctx)?.as_i64(ctx));
        let dims = held("getShape")
            .and_then(|dims| dims.cast::<ArrayAttr>(ctx)?.elements(ctx).iter().map(dim).collect());
        let element = held("getElementType").and_then(|element| element.cast::<TypeAttr>(ctx));
        Self { dims, element: element.map_or(ty, |element| element.value(ctx)) }
    }

    #[inline]
    pub fn element_or_self(ctx: &Context, ty: Type) -> Type {
        Shape::of(ctx, ty).map_or(ty, |shape| shape.element)
    }

    /// Whether neither type is shaped, or both are and could have the same shape.
    pub fn are_compatible(ctx: &Context, first: Type, second: Type) -> bool {
        match (Shape::of(ctx, first), Shape::of(ctx, second)) {
            (Some(Shape { dims: Some(a), .. }), Some(Shape { dims: Some(b), .. })) => {
                Self::dims_agree(&a, &b)
            }
            (a, b) => a.is_some() == b.is_some(),
        }
    }

    pub fn dims_agree(a: &[i64], b: &[i64]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
    }
}

/// The shape that two shapes broadcast to.
pub(crate) fn broadcast(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    let mut shape = long.to_vec();
    for (dim, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        *dim = match (*dim, other) {
            (1, size) | (size, 1) => size,
            (DYNAMIC, size) | (size, DYNAMIC) => {
                if size > 1 {
                    size
                } else {
                    DYNAMIC
                }
            }
            (size, other) => Some(size).filter(|_| size == other)?,
        };
    }
    Some(shape)
}

fn broadcast_type(ctx: &Context, a: Type, b: Type) -> Option<Type> {
    let element =
        Some(a.element_type_or_self(ctx)).filter(|&ty| ty == b.element_type_or_self(ctx))?;
    let either = |test: fn(Type, &Context) -> bool| test(a, ctx) || test(b, ctx);
    let is_vector = either(Type::is::<VectorType>);
    if is_vector && either(Type::is::<TensorType>) {
        return None;
    }
    if either(Type::is::<UnrankedTensorType>) {
        return UnrankedTensorType::try_new(ctx, element).ok().map(Type::from);
    }
    let dims = |ty| Shape::of(ctx, ty).and_then(|shape| shape.dims).unwrap_or_default();
    let shape = broadcast(&dims(a), &dims(b))?;
    if is_vector {
        VectorType::try_new(ctx, &shape, element, &vec![false; shape.len()]).ok().map(Type::from)
    } else if either(Type::is::<RankedTensorType>) {
        RankedTensorType::try_new(ctx, &shape, element, None).ok().map(Type::from)
    } else {
        Some(element)
    }
}

pub(super) fn query(ctx: &Context, function: F, ty: Type, args: &[Datum]) -> Outcome {
    let shape = || Shape::of(ctx, ty);
    let result = match (function, ty.kind(ctx), args) {
        (F::ElementTypeOrSelf, ..) => Some(Shape::element_or_self(ctx, ty).into()),
        (F::ElementType, TypeKind::Complex(complex), _) => Some(complex.element_type(ctx).into()),
        (F::ElementType, ..) => shape().map(|shape| shape.element.into()),
        (F::Width, TypeKind::Integer(_) | TypeKind::Float(_), _) => ty.bit_width().map(Datum::from),
        (F::Signedness, TypeKind::Integer(integer), _) => {
            SIGNEDNESS.iter().position(|&sign| sign == integer.signedness()).map(Datum::from)
        }
        (F::FloatName, ..) => Some(ty.float_kind().map_or("", FloatKind::name).into()),
        (F::HasRank, ..) => shape().map(|shape| shape.dims.is_some().into()),
        (F::Shape, ..) => shape().and_then(|shape| shape.dims).map(|dims| (*dims).into()),
        (F::Rank, ..) => shape().and_then(|shape| shape.dims).map(|dims| dims.len().into()),
        (F::NumElements, ..) => shape().and_then(|shape| shape.dims).and_then(|dims| {
            let times =
                |count: i128, &dim: &i64| count.checked_mul(dim.into()).filter(|_| dim != DYNAMIC);
            dims.iter().try_fold(1, times).map(Datum::Int)
        }),
        (F::ScalableDims, TypeKind::Vector(vector), _) => Some(vector.scalable_dims(ctx).into()),
        (F::Encoding, TypeKind::RankedTensor(tensor), _) => Some(tensor.encoding(ctx).into()),
        (F::MemorySpace, ..) => {
            ty.cast::<BaseMemRefType>(ctx).map(|memref| memref.memory_space(ctx).into())
        }
        (F::Layout, TypeKind::MemRef(memref), _) => {
            let identity = || AffineMap::identity(ctx, memref.rank(ctx)).into();
            Some(memref.layout(ctx).unwrap_or_else(identity).into())
        }
        (F::Strides, TypeKind::MemRef(memref), _) => {
            Some(memref.strides_and_offset(ctx).map(|(strides, _)| strides).into())
        }
        (F::TupleTypes, TypeKind::Tuple(tuple), _) => Some(tuple.types(ctx).into()),
        (F::FlattenedTypes, TypeKind::Tuple(tuple), _) => Some(tuple.flattened_types(ctx).into()),
        (F::Inputs, TypeKind::Function(function), _) => Some(function.inputs(ctx).into()),
        (F::Outputs, TypeKind::Function(function), _) => Some(function.results(ctx).into()),
        (F::OpaqueDialect, TypeKind::Opaque(opaque), _) => {
            Some(opaque.dialect(ctx).as_str(ctx).into())
        }
        (F::OpaqueData, TypeKind::Opaque(opaque), _) => {
            Some(opaque.type_data(ctx).as_str(ctx).into())
        }
        (F::CloneWith, TypeKind::Dialect(_), _) => return Err(Fault::Unregistered),
        (F::CloneWith, _, [dims, element]) => {
            let (dims, element) = (dims.to::<Option<Vec<i64>>>()?, element.to()?);
            let shaped = ty.cast::<ShapedType>(ctx);
            shaped
                .and_then(|old| old.try_clone_with(ctx, dims.as_deref(), element).ok())
                .map(|new| Type::from(new).into())
        }
        (F::Broadcast, _, [other]) => Some(broadcast_type(ctx, ty, other.to()?).into()),
        (F::CompatibleShapes, _, [other]) => {
            Some(Shape::are_compatible(ctx, ty, other.to()?).into())
        }
        (F::DialectName, TypeKind::Opaque(opaque), _) => {
            Some(opaque.dialect(ctx).as_str(ctx).into())
        }
        (F::DialectName, ..) => {
            Some(Instance::of_type(ctx, ty).map_or("builtin", |of| of.info.dialect_name()).into())
        }
        (F::ClassOf, kind, _) => Some(match (Instance::of_type(ctx, ty), ty.float_kind()) {
            (Some(instance), _) => instance.info.name().into(),
            (_, Some(float)) => float.name().into(),
            _ => format!("{:?}", std::mem::discriminant(&kind)).into(),
        }),
        _ => None,
    };
    result.ok_or(Fault::Undefined)
}

pub(super) fn construct(ctx: &Context, function: F, args: &[Datum]) -> Outcome<Type> {
    let dims = Datum::to::<Vec<i64>>;
    let types = Datum::to::<Vec<Type>>;
    let result = match (function, args) {
        (F::IntegerType, [width, sign]) => {
            let width = u32::try_from(width.to::<usize>()?)
                .ok()
                .filter(|&width| width <= IntegerType::MAX_WIDTH);
            width
                .zip(SIGNEDNESS.get(sign.to::<usize>()?))
                .map(|(width, &sign)| Type::integer(width, sign))
        }
        (F::IndexType, _) => Some(Type::INDEX),
        (F::NoneType, _) => Some(Type::NONE),
        (F::FloatType, [name]) => FloatKind::from_name(name.text()?).map(Type::float),
        (F::ComplexType, [element]) => {
            ComplexType::try_new(ctx, element.to()?).ok().map(Type::from)
        }
        (F::TupleType, [members]) => Some(TupleType::new(ctx, &types(members)?).into()),
        (F::FunctionType, [inputs, results]) => {
            Some(FunctionType::new(ctx, &types(inputs)?, &types(results)?).into())
        }
        (F::VectorType, [shape, element, scalable]) => {
            let (shape, mut scalable) = (dims(shape)?, scalable.to::<Vec<bool>>()?);
            if scalable.is_empty() {
                scalable.resize(shape.len(), false);
            }
            VectorType::try_new(ctx, &shape, element.to()?, &scalable).ok().map(Type::from)
        }
        (F::RankedTensorType, [shape, element, encoding]) => {
            RankedTensorType::try_new(ctx, &dims(shape)?, element.to()?, encoding.to()?)
                .ok()
                .map(Type::from)
        }
        (F::UnrankedTensorType, [element]) => {
            UnrankedTensorType::try_new(ctx, element.to()?).ok().map(Type::from)
        }
        (F::MemRefType, [shape, element, layout, space]) => {
            MemRefType::try_new(ctx, &dims(shape)?, element.to()?, layout.to()?, space.to()?)
                .ok()
                .map(Type::from)
        }
        (F::OpaqueType, [dialect, data]) => {
            let (dialect, data) =
                (Identifier::new(ctx, dialect.text()?), Identifier::new(ctx, data.text()?));
            OpaqueType::try_new(ctx, dialect, data).ok().map(Type::from)
        }
        _ => None,
    };
    result.ok_or(Fault::Undefined)
}
