//! Computes on constants element by element, whether they are scalars, splats or dense.

use opsmith::attributes::{ApFloat, ApInt, DenseElementsAttr, FloatAttr, IntegerAttr};
use opsmith::types::ShapedType;
use opsmith::{Attribute, Context, Type};

use crate::arith::constant::{from_bits, uniform};
use crate::ub::PoisonAttrInterface;

fn scalar_bits(ctx: &Context, scalar: Attribute) -> Option<ApInt> {
    match scalar.cast::<IntegerAttr>(ctx) {
        Some(integer) => Some(integer.value(ctx)),
        None => Some(scalar.cast::<FloatAttr>(ctx)?.value(ctx).bitcast_to_int()),
    }
}

/// The first operand that is poison throughout.
pub fn poison(ctx: &Context, constants: &[Option<Attribute>]) -> Option<Attribute> {
    constants.iter().flatten().copied().find(|constant| constant.is::<PoisonAttrInterface>(ctx))
}

/// The constant of type `ty` that `compute` gives from the bits of each `N` elements, if all `N`
/// operands are constants and it always gives one.
pub fn map<const N: usize>(
    ctx: &Context,
    constants: &[Option<Attribute>],
    ty: Type,
    compute: impl Fn(&[ApInt; N]) -> Option<ApInt>,
) -> Option<Attribute> {
    let constants = all(<[_; N]>::try_from(constants).ok()?)?;
    if let Some(scalars) = all(constants.map(|each| scalar_bits(ctx, uniform(ctx, each)?))) {
        return from_bits(ctx, ty, compute(&scalars)?);
    }
    let dense = all(constants.map(|each| each.cast::<DenseElementsAttr>(ctx)))?;
    let mut elements = all(dense.map(|each| each.bits(ctx)))?;
    let (mut row, mut is_whole) = (std::array::from_fn(|_| ApInt::zero(0)), true);
    let results = std::iter::from_fn(|| {
        for (bits, each) in row.iter_mut().zip(&mut elements) {
            *bits = each.next()?;
        }
        let result = compute(&row);
        is_whole &= result.is_some();
        result
    });
    let packed = DenseElementsAttr::try_from_bits(ctx, ty.cast::<ShapedType>(ctx)?, results);
    packed.ok().filter(|_| is_whole).map(Into::into)
}

/// As [`map`], for operands whose type is `operand_type` and whose elements are floats.
pub fn map_floats<const N: usize>(
    ctx: &Context,
    constants: &[Option<Attribute>],
    [operand_type, ty]: [Type; 2],
    compute: impl Fn([ApFloat; N]) -> Option<ApInt>,
) -> Option<Attribute> {
    let kind = operand_type.element_type_or_self(ctx).float_kind()?;
    map(ctx, constants, ty, |bits: &[ApInt; N]| {
        compute(bits.each_ref().map(|bits| ApFloat::bitcast_from_int(kind, bits)))
    })
}

fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all are there")))
}
