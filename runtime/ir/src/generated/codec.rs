//! How Rust values are held as attributes. Generated code names one of these types for each
//! attribute, property and parameter.

use std::marker::PhantomData;

use super::{Enum, GeneratedDef};
use crate::attributes::{
    ArrayAttr, AttrCast, BoolAttr, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr,
    DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, DialectAttr,
    FlatSymbolRefAttr, FloatAttr, IntegerAttr, StringAttr, TypeAttr,
};
use crate::types::{IntegerType, Signedness, TypeCast};
use crate::{Attribute, Context, Type};

/// Converts between a Rust value and an attribute, or the absence of one.
pub trait Codec {
    /// What a getter gives.
    type Get<'a>;
    /// What a setter takes.
    type Set<'a>: Copy;

    /// The value, unless the attribute is of another kind.
    fn decode(ctx: &Context, held: Option<Attribute>) -> Option<Self::Get<'_>>;

    /// The attribute.
    fn encode(ctx: &Context, value: Self::Set<'_>) -> Option<Attribute>;
}

/// [`Codec::encode`], with no trait in scope.
#[inline]
pub fn encode<C: Codec>(ctx: &Context, value: C::Set<'_>) -> Option<Attribute> {
    C::encode(ctx, value)
}

/// Implements [`Codec`] for a value that is always present.
macro_rules! codec {
    ([$($generics:tt)*] $codec:ty: $get:ty, $set:ty,
        |$ctx:pat_param, $attr:ident| $decode:expr, |$encode_ctx:pat_param, $value:ident| $encode:expr
    ) => {
        impl<$($generics)*> Codec for $codec {
            type Get<'a> = $get;
            type Set<'a> = $set;

            #[inline]
            fn decode($ctx: &Context, held: Option<Attribute>) -> Option<Self::Get<'_>> {
                let $attr = held?;
                $decode
            }

            #[inline]
            fn encode($encode_ctx: &Context, $value: Self::Set<'_>) -> Option<Attribute> {
                Some($encode.into())
            }
        }
    };
}

/// An integer attribute of a signless type as wide as `T`.
pub struct Signless<T>(PhantomData<T>);
/// An integer attribute of the signed or unsigned type that `T` is.
pub struct WithSign<T>(PhantomData<T>);
/// An integer attribute of type `index`.
pub struct Index;
/// A float attribute of the type that `T` is.
pub struct Float<T>(PhantomData<T>);
/// A dense array of `T`.
pub struct Dense<T>(PhantomData<T>);
/// `true` or `false`.
pub struct Bool;
/// A unit attribute, whose presence is its value.
pub struct Unit;
/// A string attribute.
pub struct Str;
/// A flat symbol reference.
pub struct Symbol;
/// An attribute that has the view `T`.
pub struct View<T>(PhantomData<T>);
/// A type attribute whose type has the view `T`.
pub struct TypeOf<T>(PhantomData<T>);
/// An enum as an integer attribute.
pub struct IntEnum<E>(PhantomData<E>);
/// An enum as the one parameter of the attribute `A`.
pub struct DefEnum<E, A>(PhantomData<(E, A)>);
/// An array attribute.
pub struct ArrayOf<C>(PhantomData<C>);
/// An array attribute that is absent when it is empty.
pub struct OptionalArrayOf<C>(PhantomData<C>);
/// What may be absent.
pub struct Optional<C>(PhantomData<C>);
/// An array attribute of at most one element.
pub struct Maybe<C>(PhantomData<C>);

#[inline]
fn integer(ctx: &Context, width: u32, signedness: Signedness, value: i64) -> IntegerAttr {
    IntegerAttr::new(ctx, IntegerType::with_signedness(width, signedness), value)
}

macro_rules! integers {
    ($($rust:ty: $signedness:ident),*) => {$(
        codec!([] Signless<$rust>: $rust, $rust,
            |ctx, attr| Some(attr.cast::<IntegerAttr>(ctx)?.as_i64(ctx) as $rust),
            |ctx, value| integer(ctx, <$rust>::BITS, Signedness::Signless, value as i64));
        codec!([] WithSign<$rust>: $rust, $rust,
            |ctx, attr| Signless::<$rust>::decode(ctx, Some(attr)),
            |ctx, value| integer(ctx, <$rust>::BITS, Signedness::$signedness, value as i64));
    )*};
}

macro_rules! dense_arrays {
    ($($rust:ty: $view:ty),*) => {$(
        codec!([] Dense<$rust>: &'a [$rust], &'a [$rust],
            |ctx, attr| Some(attr.cast::<$view>(ctx)?.values(ctx)),
            |ctx, values| <$view>::new(ctx, values));
    )*};
}

integers!(i8: Signed, i16: Signed, i32: Signed, i64: Signed);
integers!(u8: Unsigned, u16: Unsigned, u32: Unsigned, u64: Unsigned);
dense_arrays!(i8: DenseI8ArrayAttr, i16: DenseI16ArrayAttr, i32: DenseI32ArrayAttr);
dense_arrays!(i64: DenseI64ArrayAttr, f32: DenseF32ArrayAttr, f64: DenseF64ArrayAttr);
dense_arrays!(bool: DenseBoolArrayAttr);

codec!([] Index: i64, i64,
    |ctx, attr| Signless::<i64>::decode(ctx, Some(attr)),
    |ctx, value| IntegerAttr::new(ctx, Type::INDEX, value));
codec!([] Float<f64>: f64, f64,
    |ctx, attr| Some(attr.cast::<FloatAttr>(ctx)?.as_f64(ctx)),
    |ctx, value| FloatAttr::new(ctx, Type::F64, value));
codec!([] Float<f32>: f32, f32,
    |ctx, attr| Some(attr.cast::<FloatAttr>(ctx)?.as_f64(ctx) as f32),
    |ctx, value| FloatAttr::new(ctx, Type::F32, value.into()));
codec!([] Bool: bool, bool,
    |ctx, attr| Some(attr.cast::<BoolAttr>(ctx)?.value()),
    |_, value| BoolAttr::new(value));
codec!([] Str: &'a str, &'a str,
    |ctx, attr| Some(attr.cast::<StringAttr>(ctx)?.value(ctx)),
    |ctx, value| StringAttr::new(ctx, value));
codec!([] Symbol: &'a str, &'a str,
    |ctx, attr| Some(attr.cast::<FlatSymbolRefAttr>(ctx)?.value(ctx)),
    |ctx, value| FlatSymbolRefAttr::new(ctx, value));
codec!([T: AttrCast + Into<Attribute> + 'static] View<T>: T, T,
    |ctx, attr| attr.cast(ctx),
    |_, value| value);
codec!([T: TypeCast + Into<Type> + 'static] TypeOf<T>: T, T,
    |ctx, attr| attr.cast::<TypeAttr>(ctx)?.value(ctx).cast(ctx),
    |ctx, value| TypeAttr::new(ctx, value));
codec!([E: Enum] IntEnum<E>: E, E,
    |ctx, attr| E::from_u64(attr.cast::<IntegerAttr>(ctx)?.as_u64(ctx)),
    |ctx, value| integer(ctx, E::WIDTH, Signedness::Signless, value.to_u64() as i64));
codec!([E: Enum, A: GeneratedDef + AttrCast] DefEnum<E, A>: E, E,
|ctx, attr| {
    attr.cast::<A>(ctx)?;
    IntEnum::<E>::decode(ctx, *attr.cast::<DialectAttr>(ctx)?.params(ctx).first()?)
},
|ctx, value| {
    let def = super::def_id::<Attribute>(ctx, A::OPSMITH_ID);
    DialectAttr::new(ctx, def, &[IntEnum::<E>::encode(ctx, value)])
});
codec!([C: Codec + 'static] ArrayOf<C>: Vec<C::Get<'a>>, &'a [C::Set<'a>],
    |ctx, attr| {
        let elements = attr.cast::<ArrayAttr>(ctx)?.elements(ctx);
        elements.iter().map(|&element| C::decode(ctx, Some(element))).collect()
    },
    |ctx, values| ArrayAttr::from_iter(ctx, values.iter().filter_map(|&v| C::encode(ctx, v))));
codec!([C: Codec] Maybe<C>: Option<C::Get<'a>>, Option<C::Set<'a>>,
    |ctx, attr| {
        let elements = attr.cast::<ArrayAttr>(ctx)?.elements(ctx);
        Optional::<C>::decode(ctx, elements.first().copied())
    },
    |ctx, value| ArrayAttr::from_iter(ctx, Optional::<C>::encode(ctx, value)));

impl Codec for Unit {
    type Get<'a> = bool;
    type Set<'a> = bool;

    #[inline]
    fn decode(_: &Context, held: Option<Attribute>) -> Option<bool> {
        Some(held == Some(Attribute::UNIT))
    }

    #[inline]
    fn encode(_: &Context, value: bool) -> Option<Attribute> {
        value.then_some(Attribute::UNIT)
    }
}

impl<C: Codec> Codec for Optional<C> {
    type Get<'a> = Option<C::Get<'a>>;
    type Set<'a> = Option<C::Set<'a>>;

    #[inline]
    fn decode(ctx: &Context, held: Option<Attribute>) -> Option<Self::Get<'_>> {
        if held.is_some() { C::decode(ctx, held).map(Some) } else { Some(None) }
    }

    #[inline]
    fn encode(ctx: &Context, value: Self::Set<'_>) -> Option<Attribute> {
        C::encode(ctx, value?)
    }
}

impl<C: Codec + 'static> Codec for OptionalArrayOf<C> {
    type Get<'a> = Vec<C::Get<'a>>;
    type Set<'a> = &'a [C::Set<'a>];

    fn decode(ctx: &Context, held: Option<Attribute>) -> Option<Self::Get<'_>> {
        Optional::<ArrayOf<C>>::decode(ctx, held).map(Option::unwrap_or_default)
    }

    fn encode(ctx: &Context, values: Self::Set<'_>) -> Option<Attribute> {
        if values.is_empty() { None } else { ArrayOf::<C>::encode(ctx, values) }
    }
}
