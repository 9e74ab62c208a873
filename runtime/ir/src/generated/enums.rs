//! What generated enums and flag sets share.

use std::fmt;

/// A generated enum or flag set.
pub trait Enum: Copy + 'static {
    /// What an error calls it.
    const NAME: &'static str;
    /// The width of its values in bits.
    const WIDTH: u32;
    /// The text and value of each case.
    const CASES: &'static [(&'static str, u64)];
    /// For a flag set, its separator and whether a group's name replaces its flags.
    const FLAGS: Option<(&'static str, bool)> = None;

    /// Its value.
    fn to_u64(self) -> u64;

    /// The case or the flags with this value.
    fn from_u64(value: u64) -> Option<Self>;
}

/// Text that names no case of an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseEnumError {
    text: String,
    name: &'static str,
    cases: &'static [(&'static str, u64)],
}

impl fmt::Display for ParseEnumError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cases: Vec<&str> = self.cases.iter().map(|case| case.0).collect();
        write!(f, "`{}` is no {}; the cases are: {}", self.text, self.name, cases.join(", "))
    }
}

impl std::error::Error for ParseEnumError {}

/// Writes a case or a flag set as the IR's text has it.
pub fn display_enum<E: Enum>(value: E, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (value, mut cases) = (value.to_u64(), E::CASES.iter().copied());
    let Some((separator, prefer_groups)) = E::FLAGS else {
        return f.pad(cases.find(|case| case.1 == value).map_or("", |case| case.0));
    };
    let mut text = String::new();
    write_flags(&mut text, value, cases, separator, prefer_groups)?;
    f.pad(&text)
}

/// Reads what [`display_enum`] writes.
pub fn parse_enum<E: Enum>(text: &str) -> Result<E, ParseEnumError> {
    let mut cases = E::CASES.iter().copied();
    let value = match E::FLAGS {
        Some((separator, _)) => parse_flags(text, cases, separator),
        None => cases.find(|case| case.0 == text).map(|case| case.1),
    };
    let error = || ParseEnumError { text: text.to_owned(), name: E::NAME, cases: E::CASES };
    value.and_then(E::from_u64).ok_or_else(error)
}

/// Writes the cases that make up `value`. No flags at all are the case of value 0, or else nothing.
pub(crate) fn write_flags<'c>(
    out: &mut impl fmt::Write,
    mut value: u64,
    cases: impl Iterator<Item = (&'c str, u64)> + Clone,
    separator: &str,
    prefer_groups: bool,
) -> fmt::Result {
    if value == 0 {
        return out.write_str(cases.into_iter().find(|case| case.1 == 0).map_or("", |case| case.0));
    }
    let mut before = "";
    let mut write = |text| write!(out, "{}{text}", std::mem::replace(&mut before, separator));
    if prefer_groups {
        // As in MLIR, a later group is tried first.
        let groups: Vec<_> = cases.clone().filter(|case| case.1.count_ones() > 1).collect();
        for (text, bits) in groups.into_iter().rev() {
            if value & bits == bits {
                write(text)?;
                value &= !bits;
            }
        }
    }
    cases.filter(|&(_, bits)| bits != 0 && value & bits == bits).try_for_each(|case| write(case.0))
}

/// Reads what [`write_flags`] writes.
pub(crate) fn parse_flags<'c>(
    text: &str,
    cases: impl Iterator<Item = (&'c str, u64)> + Clone,
    separator: &str,
) -> Option<u64> {
    if text == cases.clone().find(|case| case.1 == 0).map_or("", |case| case.0) {
        return Some(0);
    }
    text.split(separator.trim()).try_fold(0, |value, flag| {
        Some(value | cases.clone().find(|case| case.1 != 0 && case.0 == flag.trim())?.1)
    })
}

/// Gives an [`Enum`] its `Display` and `FromStr`.
#[doc(hidden)]
#[macro_export]
macro_rules! __enum_text {
    ($name:ident) => {
        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::generated::display_enum(*self, f)
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::ParseEnumError;

            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::ParseEnumError> {
                $crate::generated::parse_enum(text)
            }
        }
    };
}

/// Gives a tuple struct of `$bits`, whose cases cover the bits `$all`, the operations of a set.
#[doc(hidden)]
#[macro_export]
macro_rules! __flag_set {
    ($name:ident, $bits:ident, $all:literal) => {
        impl $name {
            /// No flags.
            #[must_use]
            pub const fn empty() -> Self {
                Self(0)
            }

            /// Every flag.
            #[must_use]
            pub const fn all() -> Self {
                Self($all)
            }

            /// The flags with these bits, unless one of the bits is no flag.
            #[must_use]
            pub const fn from_bits(bits: $bits) -> ::core::option::Option<Self> {
                if bits & !Self::all().0 == 0 {
                    ::core::option::Option::Some(Self(bits))
                } else {
                    ::core::option::Option::None
                }
            }

            /// Its bits.
            #[must_use]
            pub const fn bits(self) -> $bits {
                self.0
            }

            /// Whether it has no flags.
            #[must_use]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether it has all of `other`.
            #[must_use]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether it has any of `other`.
            #[must_use]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The flags of both: `|`, for constants.
            #[must_use]
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        $crate::__flag_set!(@binary $name BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
        $crate::__flag_set!(@binary $name BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
        $crate::__flag_set!(@binary $name BitXor bitxor BitXorAssign bitxor_assign |a, b| a ^ b);
        $crate::__flag_set!(@binary $name Sub sub SubAssign sub_assign |a, b| a & !b);

        impl ::core::ops::Not for $name {
            type Output = Self;

            fn not(self) -> Self {
                Self::all() - self
            }
        }

        impl ::core::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(f, "{}({self})", ::core::stringify!($name))
            }
        }
    };
    (@binary $name:ident $op:ident $method:ident $assign:ident $assign_method:ident
        |$a:ident, $b:ident| $bits:expr
    ) => {
        impl ::core::ops::$op for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl ::core::ops::$assign for $name {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = ::core::ops::$op::$method(*self, other);
            }
        }
    };
}
