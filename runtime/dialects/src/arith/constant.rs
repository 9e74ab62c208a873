//! Makes, names and reads constants.

use opsmith::attributes::{
    ApFloat, ApInt, BoolAttr, DenseElementsAttr, ElementsAttr, FloatAttr, IntegerAttr, TypedAttr,
};
use opsmith::interfaces::OpAsmOpInterfaceMethods;
use opsmith::types::{ShapedType, VectorType};
use opsmith::{Attribute, Builder, Context, Ir, MaterializeConstant, Result, Type, Value, Verify};

use super::{ArithDialect, ConstantOp};
use crate::ub::UBDialect;

/// Builds an `arith.constant`.
///
/// # Panics
///
/// If `value` has no type.
#[track_caller]
pub fn constant(b: &mut Builder<'_>, value: impl Into<Attribute>) -> Value {
    let value: TypedAttr = value.into().cast(b).expect("a constant must have a type");
    ConstantOp::build(b, value).result(b)
}

/// Builds an `i1` constant.
pub fn constant_bool(b: &mut Builder<'_>, value: bool) -> Value {
    constant(b, BoolAttr::new(value))
}

/// Builds an `index` constant.
pub fn constant_index(b: &mut Builder<'_>, value: i64) -> Value {
    constant_int(b, Type::INDEX, value)
}

/// Builds a constant of an integer type or `index`, or a vector or tensor that is full of one.
///
/// # Panics
///
/// If `ty` is none of these, or its shape is not static.
#[track_caller]
pub fn constant_int(b: &mut Builder<'_>, ty: impl Into<Type>, value: i64) -> Value {
    let ty = ty.into();
    let scalar = IntegerAttr::new(b, ty.element_type_or_self(b), value);
    constant(b, spread(b, ty, scalar.into()).expect("the shape of a constant must be static"))
}

/// Builds a constant of a float type, or a vector or tensor that is full of one.
///
/// # Panics
///
/// If `ty` is none of these, or its shape is not static.
#[track_caller]
pub fn constant_float(b: &mut Builder<'_>, ty: impl Into<Type>, value: f64) -> Value {
    let ty = ty.into();
    let scalar = FloatAttr::new(b, ty.element_type_or_self(b), value);
    constant(b, spread(b, ty, scalar.into()).expect("the shape of a constant must be static"))
}

/// The constant of type `ty` whose every element is `scalar`, unless its shape is not static.
fn spread(ctx: &Context, ty: Type, scalar: Attribute) -> Option<Attribute> {
    match ty.cast::<ShapedType>(ctx) {
        None => Some(scalar),
        Some(ty) => DenseElementsAttr::try_from_attributes(ctx, ty, &[scalar]).ok().map(Into::into),
    }
}

/// The one value of all the elements of a constant. A scalar is its own.
pub(super) fn uniform(ctx: &Context, constant: Attribute) -> Option<Attribute> {
    constant.cast::<DenseElementsAttr>(ctx).map_or(Some(constant), |dense| dense.splat_value(ctx))
}

pub(super) fn uniform_int(ctx: &Context, constant: Attribute) -> Option<ApInt> {
    Some(uniform(ctx, constant)?.cast::<IntegerAttr>(ctx)?.value(ctx))
}

pub(super) fn uniform_float(ctx: &Context, constant: Attribute) -> Option<ApFloat> {
    Some(uniform(ctx, constant)?.cast::<FloatAttr>(ctx)?.value(ctx))
}

/// The constant of type `ty` whose every element has these bits, unless its shape is not static.
pub(super) fn from_bits(ctx: &Context, ty: Type, bits: ApInt) -> Option<Attribute> {
    let element = ty.element_type_or_self(ctx);
    let scalar = match element.float_kind() {
        Some(kind) => FloatAttr::from_ap_float(ctx, ApFloat::bitcast_from_int(kind, &bits)).into(),
        None => IntegerAttr::from_ap_int(ctx, element, bits).into(),
    };
    spread(ctx, ty, scalar)
}

/// The integer that `value`, or each of its elements, is known to be.
pub fn known_int(ir: &Ir, value: Value) -> Option<ApInt> {
    uniform_int(ir, value.constant(ir)?)
}

/// Why `arith.constant` cannot hold `value`, whose type is `ty`.
fn fault(ctx: &Context, value: Attribute, ty: Type) -> Option<&'static str> {
    let is_scalable = ty.cast::<VectorType>(ctx).is_some_and(|ty| ty.is_scalable(ctx));
    if ty.is_integer() && !ty.is_signless_integer() {
        Some("integer return type must be signless")
    } else if !(value.is::<IntegerAttr>(ctx)
        || value.is::<FloatAttr>(ctx)
        || value.is::<ElementsAttr>(ctx))
    {
        Some("value must be an integer, float, or elements attribute")
    } else if is_scalable
        && !value.cast::<DenseElementsAttr>(ctx).is_some_and(|dense| dense.is_splat(ctx))
    {
        // The spelling is MLIR's.
        Some(
            "intializing scalable vectors with elements attribute is not supported unless it's a vector splat",
        )
    } else {
        None
    }
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let fault = fault(ir, *self.value(ir), self.result(ir).ty(ir));
        fault.map_or(Ok(()), |fault| Err(self.error(ir, fault)))
    }
}

impl OpAsmOpInterfaceMethods for ConstantOp {
    fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        let result = self.result(ir);
        let Some(integer) = self.value(ir).cast::<IntegerAttr>(ir) else {
            return name(result, "cst");
        };
        let (value, ty) = (integer.value(ir), result.ty(ir));
        match ty {
            Type::I1 => name(result, if value.is_zero() { "false" } else { "true" }),
            Type::INDEX => name(result, &format!("c{value}")),
            _ => name(result, &format!("c{value}_i{}", value.width())),
        }
    }
}

impl MaterializeConstant for ArithDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        if value.ty(b) == Some(ty) && fault(b, value, ty).is_none() {
            return Some(constant(b, value));
        }
        UBDialect::materialize_constant(b, value, ty)
    }
}
