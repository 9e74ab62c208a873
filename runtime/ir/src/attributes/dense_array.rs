//! Flat arrays of numbers: `array<i32: 1, 2>`.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::primitive::Bits;
use super::{ApInt, AttrCast, AttrData, Attribute, Primitive};
use crate::context::{Context, InvalidValue, fields, owned, require, view};
use crate::types::Type;

/// A list that compares and hashes by bits, as floats must.
pub(crate) struct ByBits<'a, T: Primitive>(Cow<'a, [T]>);

impl<T: Primitive> ByBits<'_, T> {
    fn words(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|value| value.to_word())
    }
}

impl<T: Primitive> PartialEq for ByBits<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }
}

impl<T: Primitive> Eq for ByBits<'_, T> {}

impl<T: Primitive> Hash for ByBits<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.len());
        self.words().for_each(|word| state.write_u64(word));
    }
}

view! {
    /// An array of any integer or float type.
    DenseArrayAttr(Attribute): Attribute, AttrCast,
    |ctx, attr| matches!(attr.data(ctx), Some(AttrData::DenseArray(_)))
}

impl DenseArrayAttr {
    /// An array of `element`, from the bits of each value. Fails unless the type is `i1` or a whole
    /// number of bytes, and each value has its width.
    pub fn try_new(ctx: &Context, element: Type, values: &[ApInt]) -> Result<Self, InvalidValue> {
        let width = Self::element_width(ctx, element)?;
        require!(
            values.iter().all(|value| value.width() == width),
            "expected values of {width} bits"
        );
        Ok(Self::from_bits(ctx, element, values.iter().cloned()))
    }

    pub(crate) fn element_width(ctx: &Context, element: Type) -> Result<u32, InvalidValue> {
        let width = element.bit_width();
        require!(
            width.is_some(),
            "expected integer or float type, got: '{}'",
            element.display(ctx)
        );
        let width = width.unwrap_or_default();
        require!(
            width == 1 || width.is_multiple_of(8),
            "element type bitwidth must be a multiple of 8"
        );
        Ok(width)
    }

    #[inline]
    fn array(self, ctx: &Context) -> &ArrayData<'static> {
        fields!(self, ctx, AttrData::DenseArray(array) => array)
    }

    /// The type of the elements.
    pub fn element_type(self, ctx: &Context) -> Type {
        self.array(ctx).element_type()
    }

    /// The number of elements.
    pub fn len(self, ctx: &Context) -> usize {
        self.array(ctx).len()
    }

    /// Whether there are no elements.
    pub fn is_empty(self, ctx: &Context) -> bool {
        self.len(ctx) == 0
    }

    /// The bits of each element, floats too.
    pub fn bits(self, ctx: &Context) -> impl ExactSizeIterator<Item = ApInt> {
        let array = self.array(ctx);
        (0..array.len()).map(|index| array.bits(index))
    }
}

macro_rules! typed_arrays {
    ($($name:ident $variant:ident $rust:ty, $text:literal;)*) => {
        /// The common element types are kept as Rust's, so that their views can lend a slice.
        #[derive(PartialEq, Eq, Hash)]
        pub(crate) enum ArrayData<'a> {
            $($variant(ByBits<'a, $rust>),)*
            Other(Type, Cow<'a, [ApInt]>),
        }

        impl DenseArrayAttr {
            /// As [`Self::try_new`], for a type and values that are known to be right.
            pub(crate) fn from_bits(ctx: &Context, element: Type, values: impl Iterator<Item = ApInt>) -> Self {
                $(if element == <$rust>::TYPE {
                    let words = values.map(|value| <$rust>::from_word(value.low_i64() as u64));
                    return *$name::new(ctx, &words.collect::<SmallVec<[_; 16]>>());
                })*
                AttrData::DenseArray(ArrayData::Other(element, values.collect())).intern(ctx)
            }
        }

        impl ArrayData<'_> {
            fn element_type(&self) -> Type {
                match self {
                    $(Self::$variant(_) => <$rust>::TYPE,)*
                    Self::Other(element, _) => *element,
                }
            }

            pub fn len(&self) -> usize {
                match self {
                    $(Self::$variant(values) => values.0.len(),)*
                    Self::Other(_, values) => values.len(),
                }
            }

            fn bits(&self, index: usize) -> ApInt {
                let width = self.element_type().bit_width().unwrap_or_default();
                match self {
                    $(Self::$variant(values) => ApInt::from_u64(width, values.0[index].to_word()),)*
                    Self::Other(_, values) => values[index].clone(),
                }
            }

            pub fn into_owned(self) -> ArrayData<'static> {
                match self {
                    $(Self::$variant(values) => ArrayData::$variant(ByBits(owned(values.0))),)*
                    Self::Other(element, values) => ArrayData::Other(element, owned(values)),
                }
            }
        }

        $(
            view! {
                #[doc = concat!("`array<", $text, ": ...>`.")]
                $name(DenseArrayAttr): Attribute, AttrCast,
                |ctx, attr| matches!(attr.data(ctx), Some(AttrData::DenseArray(ArrayData::$variant(_))))
            }

            impl $name {
                /// An array of `values`.
                pub fn new(ctx: &Context, values: &[$rust]) -> Self {
                    AttrData::DenseArray(ArrayData::$variant(ByBits(values.into()))).intern(ctx)
                }

                /// The elements.
                #[inline]
                pub fn values(self, ctx: &Context) -> &[$rust] {
                    fields!(self, ctx, AttrData::DenseArray(ArrayData::$variant(values)) => &values.0)
                }
            }
        )*
    };
}

typed_arrays! {
    DenseI32ArrayAttr I32 i32, "i32";
    DenseI64ArrayAttr I64 i64, "i64";
    DenseBoolArrayAttr Bool bool, "i1";
    DenseI8ArrayAttr I8 i8, "i8";
    DenseI16ArrayAttr I16 i16, "i16";
    DenseF32ArrayAttr F32 f32, "f32";
    DenseF64ArrayAttr F64 f64, "f64";
}
