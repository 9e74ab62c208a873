//! Arguments that are a Rust value or the attribute that holds one.

use crate::attributes::{
    DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr, DenseI8ArrayAttr, DenseI16ArrayAttr,
    DenseI32ArrayAttr, DenseI64ArrayAttr, FlatSymbolRefAttr, StringAttr,
};
use crate::{Attribute, Context, IntoIdentifier};

/// What a builder or a setter takes for a string, a symbol or a dense array.
///
/// That is a `&str` or a slice, or else the attribute `A`. A getter's `&str` borrows the IR, so
/// pass the attribute to copy a value from one op to another. The attributes of strings and symbols
/// also stand for each other, and an [`Identifier`](crate::Identifier) for both.
pub trait IntoAttr<A> {
    /// The attribute.
    fn into_attr(self, ctx: &Context) -> A;
}

macro_rules! names {
    ($($view:ident from $other:ident),*) => {$(
        impl<T: IntoIdentifier> IntoAttr<$view> for T {
            #[inline]
            fn into_attr(self, ctx: &Context) -> $view {
                $view::new(ctx, self)
            }
        }

        impl IntoAttr<$view> for $other {
            #[inline]
            fn into_attr(self, ctx: &Context) -> $view {
                $view::new(ctx, self.identifier(ctx))
            }
        }

        itself!($view);
    )*};
}

macro_rules! dense_arrays {
    ($($rust:ty: $view:ident),*) => {$(
        impl<T: AsRef<[$rust]> + ?Sized> IntoAttr<$view> for &T {
            #[inline]
            fn into_attr(self, ctx: &Context) -> $view {
                $view::new(ctx, self.as_ref())
            }
        }

        itself!($view);
    )*};
}

macro_rules! itself {
    ($view:ident) => {
        impl IntoAttr<$view> for $view {
            #[inline]
            fn into_attr(self, _: &Context) -> $view {
                self
            }
        }
    };
}

names!(StringAttr from FlatSymbolRefAttr, FlatSymbolRefAttr from StringAttr);
dense_arrays!(i8: DenseI8ArrayAttr, i16: DenseI16ArrayAttr, i32: DenseI32ArrayAttr);
dense_arrays!(i64: DenseI64ArrayAttr, f32: DenseF32ArrayAttr, f64: DenseF64ArrayAttr);
dense_arrays!(bool: DenseBoolArrayAttr);

/// What a slot holds for `value`.
#[inline]
pub fn encode_given<A: Into<Attribute>>(
    ctx: &Context,
    value: impl IntoAttr<A>,
) -> Option<Attribute> {
    Some(value.into_attr(ctx).into())
}
