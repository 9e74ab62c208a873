//! The handle of a type, and how its bits are used.

use std::num::NonZeroU64;

use crate::context::Context;

/// Any type. Two handles from one context are equal exactly when the types are.
///
/// Integer, index, float and none types live in the handle and are the same in every context.
// Bits 0..32 are the raw form and bits 32..48 the context's tag. A raw form with `IMMEDIATE` set
// has a class in bits 24..27 and a width or a format below; any other is an index plus one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(NonZeroU64);

/// How an integer type reads its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

const IMMEDIATE: u32 = 1 << 31;
const CLASS_SHIFT: u32 = 24;
const INDEX_CLASS: u32 = 3;
const FLOAT_CLASS: u32 = 4;
const NONE_CLASS: u32 = 5;

impl Type {
    /// `i1`.
    pub const I1: Self = Self::immediate(0, 1);
    /// `i8`.
    pub const I8: Self = Self::immediate(0, 8);
    /// `i16`.
    pub const I16: Self = Self::immediate(0, 16);
    /// `i32`.
    pub const I32: Self = Self::immediate(0, 32);
    /// `i64`.
    pub const I64: Self = Self::immediate(0, 64);
    /// `index`.
    pub const INDEX: Self = Self::immediate(INDEX_CLASS, 64);
    /// `f32`.
    pub const F32: Self = Self::immediate(FLOAT_CLASS, 0);
    /// `none`.
    pub const NONE: Self = Self::immediate(NONE_CLASS, 0);

    const fn immediate(class: u32, low: u32) -> Self {
        Self::pack(0, IMMEDIATE | class << CLASS_SHIFT | low)
    }

    #[inline]
    const fn pack(tag: u16, raw: u32) -> Self {
        Self(NonZeroU64::new((tag as u64) << 32 | raw as u64).expect("a raw type is not 0"))
    }

    /// Never 0.
    #[inline]
    #[track_caller]
    pub(crate) fn to_raw(self, ctx: &Context) -> u32 {
        ctx.check_tag((self.0.get() >> 32) as u16, "type");
        self.0.get() as u32
    }

    #[inline]
    pub(crate) fn from_raw(ctx: &Context, raw: u32) -> Self {
        Self::pack(if raw & IMMEDIATE == 0 { ctx.tag() } else { 0 }, raw)
    }
}
