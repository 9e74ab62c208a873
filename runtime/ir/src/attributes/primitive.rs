//! The Rust types that elements can be read and written as.

use crate::types::Type;

/// `bool`, `f32`, `f64`, or a Rust integer of at most 64 bits.
pub trait Primitive: Copy + 'static + sealed::Bits {}

mod sealed {
    pub trait Bits {
        /// The signless or float type of the same width.
        const TYPE: crate::types::Type;

        fn to_word(self) -> u64;

        fn from_word(word: u64) -> Self;
    }
}

pub(super) use sealed::Bits;

/// Whether `T` holds exactly the values of `element`. Signedness does not matter.
pub(super) fn holds<T: Primitive>(element: Type) -> bool {
    element == T::TYPE
        || element.is_int_or_index()
            && T::TYPE.is_integer()
            && element.bit_width() == T::TYPE.bit_width()
}

macro_rules! primitives {
    ($($rust:ty: $ty:ident, $to:expr, $from:expr;)*) => {$(
        impl Primitive for $rust {}

        impl Bits for $rust {
            const TYPE: Type = Type::$ty;

            #[inline]
            fn to_word(self) -> u64 {
                $to(self)
            }

            #[inline]
            fn from_word(word: u64) -> Self {
                $from(word)
            }
        }
    )*};
}

primitives! {
    bool: I1, u64::from, |word| word != 0;
    i8: I8, |value| value as u64, |word| word as i8;
    i16: I16, |value| value as u64, |word| word as i16;
    i32: I32, |value| value as u64, |word| word as i32;
    i64: I64, i64::cast_unsigned, u64::cast_signed;
    u8: I8, u64::from, |word| word as u8;
    u16: I16, u64::from, |word| word as u16;
    u32: I32, u64::from, |word| word as u32;
    u64: I64, u64::from, u64::from;
    f32: F32, |value: f32| value.to_bits().into(), |word| f32::from_bits(word as u32);
    f64: F64, f64::to_bits, f64::from_bits;
}
