//! Computes on constants element by element, whether they are scalars, splats or dense.

use opsmith::attributes::{
    ApFloat, ApInt, DenseElementsAttr, DenseIntOrFPElementsAttr, FloatAttr, IntegerAttr,
};
use opsmith::types::ShapedType;
use opsmith::{Attribute, Context, Type};

use crate::arith::constant::{from_bits, uniform};
use crate::arith::matching::width;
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
    let ty: ShapedType = ty.cast(ctx)?;
    let operands = all(constants.map(|each| Stored::of(ctx, each)))?;
    let mut bytes = Vec::new();
    for at in 0..usize::try_from(ty.num_elements(ctx)?).ok()? {
        compute(&std::array::from_fn(|operand| operands[operand].get(at)))?
            .write_le_bytes(&mut bytes);
    }
    DenseElementsAttr::try_from_bytes(ctx, ty, bytes).ok().map(Into::into)
}

/// The bytes of a dense constant of integers or floats. Reading them in place is several times
/// quicker than iterators over each operand.
struct Stored<'a> {
    bytes: &'a [u8],
    width: u32,
    /// From one element to the next, which is zero in a splat.
    stride: usize,
}

impl<'a> Stored<'a> {
    fn of(ctx: &'a Context, constant: Attribute) -> Option<Self> {
        let dense: DenseIntOrFPElementsAttr = constant.cast(ctx)?;
        let element = Some(dense.element_type(ctx)).filter(|ty| ty.is_int_or_index_or_float())?;
        let width = width(element);
        let stride = if dense.is_splat(ctx) { 0 } else { width.div_ceil(8) as usize };
        Some(Self { bytes: dense.raw_bytes(ctx), width, stride })
    }

    #[inline]
    fn get(&self, at: usize) -> ApInt {
        let size = self.width.div_ceil(8) as usize;
        ApInt::from_le_bytes(self.width, &self.bytes[at * self.stride..][..size])
    }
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
        compute(std::array::from_fn(|at| ApFloat::bitcast_from_int(kind, &bits[at])))
    })
}

fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all are there")))
}
