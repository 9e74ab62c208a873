//! The types that live in the handle.

use super::{FloatKind, Signedness, Type, TypeCast};
use crate::context::view;

view! {
    /// `i32`, `si8`, `ui1024`.
    IntegerType(Type): Type, TypeCast, |_, ty| ty.is_integer()
}

impl IntegerType {
    /// The widest integer type, in bits.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// A signless type. Like the other constructors, panics past [`Self::MAX_WIDTH`].
    #[track_caller]
    pub const fn new(width: u32) -> Self {
        Self::with_signedness(width, Signedness::Signless)
    }

    /// A signed type.
    #[track_caller]
    pub const fn signed(width: u32) -> Self {
        Self::with_signedness(width, Signedness::Signed)
    }

    /// An unsigned type.
    #[track_caller]
    pub const fn unsigned(width: u32) -> Self {
        Self::with_signedness(width, Signedness::Unsigned)
    }

    /// A type of any signedness.
    #[track_caller]
    pub const fn with_signedness(width: u32, signedness: Signedness) -> Self {
        Self(Type::integer(width, signedness))
    }

    /// The number of bits.
    #[inline]
    pub fn width(self) -> u32 {
        self.0.bit_width().expect("an integer type has a width")
    }

    /// How it reads its bits.
    #[inline]
    pub fn signedness(self) -> Signedness {
        self.0.integer_signedness().expect("an integer type has a signedness")
    }

    /// Whether it is `iN`.
    pub fn is_signless(self) -> bool {
        self.signedness() == Signedness::Signless
    }

    /// Whether it is `siN`.
    pub fn is_signed(self) -> bool {
        self.signedness() == Signedness::Signed
    }

    /// Whether it is `uiN`.
    pub fn is_unsigned(self) -> bool {
        self.signedness() == Signedness::Unsigned
    }
}

view! {
    /// `index`.
    IndexType(Type): Type, TypeCast, |_, ty| ty == Type::INDEX
}

impl Default for IndexType {
    fn default() -> Self {
        Self(Type::INDEX)
    }
}

view! {
    /// `none`.
    NoneType(Type): Type, TypeCast, |_, ty| ty == Type::NONE
}

impl Default for NoneType {
    fn default() -> Self {
        Self(Type::NONE)
    }
}

view! {
    /// `f32`, `bf16` or any other [`FloatKind`].
    FloatType(Type): Type, TypeCast, |_, ty| ty.is_float()
}

impl FloatType {
    /// The type of the format `kind`.
    pub const fn new(kind: FloatKind) -> Self {
        Self(Type::float(kind))
    }

    /// The format.
    #[inline]
    pub fn kind(self) -> FloatKind {
        self.0.float_kind().expect("a float type has a format")
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.kind().width()
    }
}

impl Type {
    /// Whether it is an integer type of any signedness. `index` is not one.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.integer_signedness().is_some()
    }

    /// Whether it is `iN`.
    #[inline]
    pub fn is_signless_integer(self) -> bool {
        self.integer_signedness() == Some(Signedness::Signless)
    }

    /// Whether it is `siN`.
    #[inline]
    pub fn is_signed_integer(self) -> bool {
        self.integer_signedness() == Some(Signedness::Signed)
    }

    /// Whether it is `uiN`.
    #[inline]
    pub fn is_unsigned_integer(self) -> bool {
        self.integer_signedness() == Some(Signedness::Unsigned)
    }

    /// Whether it is `index`.
    #[inline]
    pub fn is_index(self) -> bool {
        self == Self::INDEX
    }

    /// Whether it is a float type.
    #[inline]
    pub fn is_float(self) -> bool {
        self.float_kind().is_some()
    }

    /// Whether it is an integer type or `index`.
    #[inline]
    pub fn is_int_or_index(self) -> bool {
        self.is_integer() || self.is_index()
    }

    /// Whether it is an integer or float type.
    #[inline]
    pub fn is_int_or_float(self) -> bool {
        self.is_integer() || self.is_float()
    }

    /// Whether it is an integer type, `index` or a float type.
    #[inline]
    pub fn is_int_or_index_or_float(self) -> bool {
        self.bit_width().is_some()
    }
}
