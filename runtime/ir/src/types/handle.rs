//! The handle of a type, and how its bits are used.

use std::fmt;
use std::num::NonZeroU64;

use super::{FloatKind, TypeData};
use crate::context::{Context, Extent, Wraps};

/// Any type. Two handles from one context are equal exactly when the types are.
///
/// Integer, index, float and none types live in the handle and are the same in every context.
/// Using any other with a context that did not make it panics.
// Bits 0..32 are the raw form and bits 32..48 the context's tag. A raw form with `IMMEDIATE` set
// has a class in bits 24..27 and a width or a format below; any other is an index plus one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(NonZeroU64);

/// A view that some types have, reached through [`Type::cast`].
pub trait TypeCast: Copy {
    /// The view of `ty`, if it has one.
    fn cast_from(ctx: &Context, ty: Type) -> Option<Self>;
}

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
const LOW_MASK: u32 = (1 << CLASS_SHIFT) - 1;
// Classes 0 to 2 are the integers, by `Signedness`.
const INDEX_CLASS: u32 = 3;
const FLOAT_CLASS: u32 = 4;
const NONE_CLASS: u32 = 5;

impl Type {
    /// `i1`.
    pub const I1: Self = Self::integer(1, Signedness::Signless);
    /// `i8`.
    pub const I8: Self = Self::integer(8, Signedness::Signless);
    /// `i16`.
    pub const I16: Self = Self::integer(16, Signedness::Signless);
    /// `i32`.
    pub const I32: Self = Self::integer(32, Signedness::Signless);
    /// `i64`.
    pub const I64: Self = Self::integer(64, Signedness::Signless);
    /// `index`.
    pub const INDEX: Self = Self::immediate(INDEX_CLASS, 64);
    /// `f16`.
    pub const F16: Self = Self::float(FloatKind::F16);
    /// `bf16`.
    pub const BF16: Self = Self::float(FloatKind::BF16);
    /// `f32`.
    pub const F32: Self = Self::float(FloatKind::F32);
    /// `f64`.
    pub const F64: Self = Self::float(FloatKind::F64);
    /// `none`.
    pub const NONE: Self = Self::immediate(NONE_CLASS, 0);

    /// An integer type.
    ///
    /// # Panics
    /// If `width` is over [`IntegerType::MAX_WIDTH`](super::IntegerType::MAX_WIDTH).
    #[inline]
    #[track_caller]
    pub const fn integer(width: u32, signedness: Signedness) -> Self {
        assert!(width <= LOW_MASK, "integer bitwidth is limited to 16777215 bits");
        Self::immediate(signedness as u32, width)
    }

    /// A float type.
    #[inline]
    pub const fn float(kind: FloatKind) -> Self {
        Self::immediate(FLOAT_CLASS, kind as u32)
    }

    /// The view `T` of this type, if it has one.
    #[inline]
    #[track_caller]
    pub fn cast<T: TypeCast>(self, ctx: &Context) -> Option<T> {
        T::cast_from(ctx, self)
    }

    /// Whether this type has the view `T`.
    #[inline]
    #[track_caller]
    pub fn is<T: TypeCast>(self, ctx: &Context) -> bool {
        self.cast::<T>(ctx).is_some()
    }

    /// How an integer type reads its bits. `None` for other types, `index` too.
    #[inline]
    pub(crate) fn integer_signedness(self) -> Option<Signedness> {
        match self.class()? {
            0 => Some(Signedness::Signless),
            1 => Some(Signedness::Signed),
            2 => Some(Signedness::Unsigned),
            _ => None,
        }
    }

    /// The format of a float type.
    #[inline]
    pub fn float_kind(self) -> Option<FloatKind> {
        (self.class()? == FLOAT_CLASS).then(|| FloatKind::ALL[self.low() as usize])
    }

    /// The bits in a value of an integer or float type. An `index` constant has 64.
    #[inline]
    pub fn bit_width(self) -> Option<u32> {
        match self.class()? {
            ..=INDEX_CLASS => Some(self.low()),
            _ => self.float_kind().map(FloatKind::width),
        }
    }

    /// Nine bits that stand for `index` or an integer type of at most 64 bits.
    #[inline]
    pub(crate) fn small_integer_code(self) -> Option<u64> {
        let class = self.class().filter(|&class| class <= INDEX_CLASS && self.low() <= 64)?;
        Some(u64::from(class << 7 | self.low()))
    }

    #[inline]
    pub(crate) fn from_small_integer_code(code: u64) -> Self {
        Self::immediate((code >> 7 & 3) as u32, (code & 127) as u32)
    }

    #[inline]
    fn class(self) -> Option<u32> {
        (self.0.get() as u32).checked_sub(IMMEDIATE).map(|raw| raw >> CLASS_SHIFT)
    }

    #[inline]
    fn low(self) -> u32 {
        self.0.get() as u32 & LOW_MASK
    }

    #[inline]
    const fn immediate(class: u32, low: u32) -> Self {
        Self::from_parts(0, IMMEDIATE | class << CLASS_SHIFT | low)
    }

    /// The tag and the raw form.
    #[inline]
    pub(crate) fn parts(self) -> (u16, u32) {
        ((self.0.get() >> 32) as u16, self.0.get() as u32)
    }

    #[inline]
    pub(crate) const fn from_parts(tag: u16, raw: u32) -> Self {
        Self(NonZeroU64::new((tag as u64) << 32 | raw as u64).expect("a raw type is not 0"))
    }

    /// Never 0.
    #[inline]
    #[track_caller]
    pub(crate) fn to_raw(self, ctx: &Context) -> u32 {
        let (tag, raw) = self.parts();
        ctx.check_tag(tag, "type");
        raw
    }

    #[inline]
    pub(crate) fn from_raw(ctx: &Context, raw: u32) -> Self {
        Self::from_parts(if raw & IMMEDIATE == 0 { ctx.tag() } else { 0 }, raw)
    }

    /// What the context holds for this type. `None` if it lives in the handle.
    #[inline]
    #[track_caller]
    pub(crate) fn data(self, ctx: &Context) -> Option<&TypeData<'static>> {
        if self.class().is_some() {
            return None;
        }
        Some(&ctx.0.types.get(self.to_raw(ctx) - 1).data)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn extent(self, ctx: &Context) -> Extent {
        match self.class() {
            Some(_) => Extent::LEAF,
            None => ctx.0.types.get(self.to_raw(ctx) - 1).extent,
        }
    }
}

impl TypeCast for Type {
    #[inline]
    fn cast_from(_: &Context, ty: Type) -> Option<Self> {
        Some(ty)
    }
}

impl Wraps<Type> for Type {
    #[inline]
    fn wrap(ty: Type) -> Self {
        ty
    }
}

/// Shows the types that need no context as text, and the others by number.
impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.class(), self.float_kind()) {
            (_, Some(kind)) => f.write_str(kind.name()),
            (Some(INDEX_CLASS), _) => f.write_str("index"),
            (Some(NONE_CLASS), _) => f.write_str("none"),
            (Some(class), _) => write!(f, "{}{}", ["i", "si", "ui"][class as usize], self.low()),
            (None, _) => write!(f, "Type({})", self.parts().1),
        }
    }
}
