//! The primitives on attributes.

use opsmith_schema::expr::Function as F;

use super::Datum;
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::lists::LONGEST_MADE_LIST;
use crate::attributes::{
    AffineExpr, AffineExprKind, AffineMap, ApFloat, ApInt, ArrayAttr, AttrKind, DenseArrayAttr,
    DenseElementsAttr, DictionaryAttr, FlatSymbolRefAttr, StringAttr,
};
use crate::types::ShapedType;
use crate::{Attribute, Context, Location, NamedAttribute, Type};

pub(super) fn query(ctx: &Context, function: F, attr: Attribute, args: &[Datum]) -> Outcome {
    let result = match (function, attr.kind(ctx)) {
        (F::TypeOf, _) => attr.ty(ctx).map(Datum::Type),
        (F::SignedValue, AttrKind::Integer(integer)) => {
            let value = integer.value(ctx);
            Some(
                value
                    .to_i128()
                    .unwrap_or(if value.is_negative() { i128::MIN } else { i128::MAX })
                    .into(),
            )
        }
        (F::UnsignedValue, AttrKind::Integer(integer)) => {
            let value = integer.value(ctx).to_u128().and_then(|value| value.try_into().ok());
            Some(value.unwrap_or(i128::MAX).into())
        }
        (F::CountOnes, AttrKind::Integer(integer)) => Some(integer.value(ctx).count_ones().into()),
        (F::FloatValue, AttrKind::Float(float)) => Some(float.as_f64(ctx).into()),
        (F::StringValue, AttrKind::String(string)) => Some(string.value(ctx).into()),
        (F::TypeValue, AttrKind::Type(ty)) => Some(ty.value(ctx).into()),
        (F::Size, AttrKind::Array(array)) => Some(array.elements(ctx).len().into()),
        (F::Size, AttrKind::DenseArray(array)) => Some(array.len(ctx).into()),
        (F::Size, AttrKind::Dictionary(dictionary)) => Some(dictionary.entries(ctx).len().into()),
        (F::ElementType, AttrKind::DenseArray(array)) => Some(array.element_type(ctx).into()),
        (F::Elements, AttrKind::Array(array)) => Some(array.elements(ctx).into()),
        (F::Elements, AttrKind::DenseArray(array)) => {
            let element = array.element_type(ctx);
            Some(Datum::list(array.bits(ctx).map(|bits| Attribute::number(ctx, element, bits))))
        }
        (F::Elements, AttrKind::DenseElements(dense)) => {
            let fits = !dense.is_splat(ctx) || dense.len(ctx) <= LONGEST_MADE_LIST;
            fits.then(|| Datum::list(dense.attributes(ctx)))
        }
        (F::SplatValue, AttrKind::DenseElements(dense)) => Some(dense.splat_value(ctx).into()),
        (F::SplatValue, _) => Some(Datum::Null),
        (F::Lookup, AttrKind::Dictionary(dictionary)) if let [name] = args => {
            Some(dictionary.get(ctx, name.text()?).into())
        }
        (F::SymbolPath, AttrKind::SymbolRef(symbol)) => {
            let names = std::iter::once(symbol.root(ctx)).chain(symbol.nested(ctx).iter().copied());
            Some(Datum::list(names.map(|name| Attribute::from(StringAttr::new(ctx, name)))))
        }
        (F::MapDims, AttrKind::AffineMap(map)) => Some(map.num_dims(ctx).into()),
        (F::MapSymbols, AttrKind::AffineMap(map)) => Some(map.num_symbols(ctx).into()),
        (F::MapResults, AttrKind::AffineMap(map)) => {
            Some(Datum::list(map.results(ctx).iter().map(|result| match result.kind(ctx) {
                AffineExprKind::Dim(position) => i64::from(position),
                _ => -1,
            })))
        }
        (F::OpaqueDialect | F::DialectName, AttrKind::Opaque(opaque)) => {
            Some(opaque.dialect(ctx).as_str(ctx).into())
        }
        (F::OpaqueData, AttrKind::Opaque(opaque)) => Some(opaque.attr_data(ctx).as_str(ctx).into()),
        (F::DialectName, _) => {
            Some(Instance::of_attr(ctx, attr).map_or("builtin", |of| of.info.dialect_name()).into())
        }
        (F::ClassOf, kind) => Some(match Instance::of_attr(ctx, attr) {
            Some(instance) => instance.info.name().into(),
            None => format!("{:?}", std::mem::discriminant(&kind)).into(),
        }),
        _ => None,
    };
    result.ok_or(Fault::Undefined)
}

/// The bits of `number` in an integer, index or float type.
fn bits_of(ty: Type, number: &Datum) -> Outcome<ApInt> {
    match (ty.float_kind(), ty.bit_width()) {
        (Some(kind), _) => Ok(ApFloat::from_f64(kind, number.to()?).bitcast_to_int()),
        (None, Some(width)) if ty.is_int_or_index() => Ok(ApInt::from_i128(width, number.to()?)),
        _ => Err(Fault::Undefined),
    }
}

pub(super) fn number(ctx: &Context, ty: Type, value: &Datum) -> Outcome<Attribute> {
    Ok(Attribute::number(ctx, ty, bits_of(ty, value)?))
}

pub(super) fn construct(ctx: &Context, function: F, args: &[Datum]) -> Outcome<Attribute> {
    Ok(match (function, args) {
        (F::UnitAttr, _) => Attribute::UNIT,
        (F::UnknownLoc, _) => Location::UNKNOWN.into(),
        (F::IntegerAttr | F::FloatAttr, [Datum::Type(ty), value])
            if ty.is_float() == (function == F::FloatAttr) =>
        {
            number(ctx, *ty, value)?
        }
        (F::StringAttr, [text]) => StringAttr::new(ctx, text.text()?).into(),
        (F::TypeAttr, [Datum::Type(ty)]) => (*ty).into(),
        (F::ArrayAttr, [elements]) => ArrayAttr::new(ctx, &elements.to::<Vec<_>>()?).into(),
        (F::DictionaryAttr, [names, values]) => {
            let entries =
                names.to::<Vec<String>>()?.into_iter().zip(values.to::<Vec<Attribute>>()?);
            let entries: Vec<_> =
                entries.map(|(name, value)| NamedAttribute::new(ctx, name, value)).collect();
            DictionaryAttr::new(ctx, &entries).into()
        }
        (F::SymbolRefAttr, [name]) => FlatSymbolRefAttr::new(ctx, name.text()?).into(),
        (F::DenseArrayAttr, [Datum::Type(element), Datum::List(values)]) => {
            let bits =
                values.iter().map(|value| bits_of(*element, value)).collect::<Outcome<Vec<_>>>()?;
            DenseArrayAttr::try_new(ctx, *element, &bits).map_err(|_| Fault::Undefined)?.into()
        }
        (F::DenseElementsAttr, [Datum::Type(ty), Datum::List(values)]) => {
            let ty = ty.cast::<ShapedType>(ctx).ok_or(Fault::Undefined)?;
            let element =
                |value: &Datum| value.to().or_else(|_| number(ctx, ty.element_type(ctx), value));
            let values = values.iter().map(element).collect::<Outcome<Vec<_>>>()?;
            DenseElementsAttr::try_from_attributes(ctx, ty, &values)
                .map_err(|_| Fault::Undefined)?
                .into()
        }
        (F::AffineMapAttr, [dims, results]) => {
            let dims = u16::try_from(dims.to::<usize>()?).map_err(|_| Fault::Undefined)?.into();
            let dim = |position| (position < dims).then(|| AffineExpr::dim(ctx, position as u32));
            let results: Option<Vec<_>> =
                results.to::<Vec<usize>>()?.into_iter().map(dim).collect();
            AffineMap::new(ctx, dims, 0, &results.ok_or(Fault::Undefined)?).into()
        }
        _ => return Err(Fault::Undefined),
    })
}
