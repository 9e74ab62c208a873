//! The floating-point formats.

/// Which values other than numbers a format has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NonFinite {
    /// The largest exponent is for infinities and NaNs.
    Ieee,
    /// No infinity. NaN has every bit of exponent and fraction set.
    NanAllOnes,
    /// No infinity. NaN takes the place of negative zero.
    NanNegativeZero,
    /// Only numbers.
    Absent,
}

macro_rules! float_kinds {
    ($($kind:ident $name:literal $width:literal $exponent:literal $fraction:literal $bias:literal $non_finite:ident)*) => {
        /// A floating-point format. `E` and `M` count the bits of exponent and fraction; `FN`
        /// has no infinity, `UZ` no negative zero, and `U` no sign.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`.")] $kind,)*
        }

        impl FloatKind {
            /// Every format.
            pub const ALL: [Self; 18] = [$(Self::$kind),*];

            /// The keyword of its type.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            /// The bits in a value.
            pub const fn width(self) -> u32 {
                match self { $(Self::$kind => $width,)* }
            }

            pub(crate) const fn exponent_bits(self) -> u32 {
                match self { $(Self::$kind => $exponent,)* }
            }

            /// The bits after the binary point.
            pub(crate) const fn fraction_bits(self) -> u32 {
                match self { $(Self::$kind => $fraction,)* }
            }

            pub(crate) const fn bias(self) -> i64 {
                match self { $(Self::$kind => $bias,)* }
            }

            pub(crate) const fn non_finite(self) -> NonFinite {
                match self { $(Self::$kind => NonFinite::$non_finite,)* }
            }
        }
    };
}

// Keyword, width, exponent bits, fraction bits, bias. The common ones come first, for `from_name`.
float_kinds! {
    F32 "f32" 32 8 23 127 Ieee
    F64 "f64" 64 11 52 1023 Ieee
    F16 "f16" 16 5 10 15 Ieee
    BF16 "bf16" 16 8 7 127 Ieee
    TF32 "tf32" 19 8 10 127 Ieee
    F80 "f80" 80 15 63 16383 Ieee
    F128 "f128" 128 15 112 16383 Ieee
    F8E5M2 "f8E5M2" 8 5 2 15 Ieee
    F8E4M3 "f8E4M3" 8 4 3 7 Ieee
    F8E3M4 "f8E3M4" 8 3 4 3 Ieee
    F8E4M3FN "f8E4M3FN" 8 4 3 7 NanAllOnes
    F8E5M2FNUZ "f8E5M2FNUZ" 8 5 2 16 NanNegativeZero
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 3 8 NanNegativeZero
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 3 11 NanNegativeZero
    F8E8M0FNU "f8E8M0FNU" 8 8 0 127 NanAllOnes
    F6E2M3FN "f6E2M3FN" 6 2 3 1 Absent
    F6E3M2FN "f6E3M2FN" 6 3 2 3 Absent
    F4E2M1FN "f4E2M1FN" 4 2 1 1 Absent
}

impl FloatKind {
    /// The format whose type has this keyword.
    pub fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().as_bytes() == name.as_ref())
    }

    /// The bits of the significand, with the leading one.
    pub const fn precision(self) -> u32 {
        self.fraction_bits() + 1
    }

    /// Whether it has a sign and a zero. Only `f8E8M0FNU` has neither.
    pub const fn is_signed(self) -> bool {
        !matches!(self, Self::F8E8M0FNU)
    }
}
