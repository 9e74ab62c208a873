//! The values of expressions.

use std::rc::Rc;

use super::fault::{Fault, Outcome};
use crate::{Attribute, Block, Op, Region, Type, Value};

/// A value of any kind. A hook takes or gives one where its C++ does not tell the kind.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Datum {
    /// No value.
    #[default]
    Null,
    /// A truth value.
    Bool(bool),
    /// An integer or a case of an enum.
    Int(i128),
    /// A float.
    Float(f64),
    /// A string.
    String(Rc<str>),
    /// A list.
    List(Rc<[Datum]>),
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
    /// An SSA value.
    Value(Value),
    /// An op.
    Op(Op),
    /// A region.
    Region(Region),
    /// A block.
    Block(Block),
}

/// What a hook function can take as an argument.
pub trait FromDatum: Sized {
    /// The value, if `datum` is of this kind.
    fn from_datum(datum: &Datum) -> Option<Self>;
}

impl Datum {
    /// Whether it counts as true, as it would in C++.
    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Null | Self::Bool(false) | Self::Int(0))
    }

    pub(crate) fn to<T: FromDatum>(&self) -> Outcome<T> {
        T::from_datum(self).ok_or(Fault::Undefined)
    }

    pub(crate) fn items(&self) -> Outcome<&[Self]> {
        if let Self::List(items) = self { Ok(items) } else { Err(Fault::Undefined) }
    }

    pub(crate) fn text(&self) -> Outcome<&str> {
        if let Self::String(text) = self { Ok(text) } else { Err(Fault::Undefined) }
    }

    pub(crate) fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// Numbers compare by value, whatever their kinds.
impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Type(a), Self::Type(b)) => a == b,
            (Self::Attribute(a), Self::Attribute(b)) => a == b,
            (Self::Null, Self::Null) => true,
            (Self::String(a), Self::String(b)) => a == b,
            (Self::List(a), Self::List(b)) => a[..] == b[..],
            (Self::Value(a), Self::Value(b)) => a == b,
            (Self::Op(a), Self::Op(b)) => a == b,
            (Self::Region(a), Self::Region(b)) => a == b,
            (Self::Block(a), Self::Block(b)) => a == b,
            (Self::Float(a), b) | (b, Self::Float(a)) => f64::from_datum(b) == Some(*a),
            (a, b) => i128::from_datum(a).is_some_and(|a| Some(a) == i128::from_datum(b)),
        }
    }
}

macro_rules! handles {
    ($($variant:ident)*) => {$(
        impl From<$variant> for Datum {
            fn from(value: $variant) -> Self {
                Self::$variant(value)
            }
        }

        impl FromDatum for $variant {
            fn from_datum(datum: &Datum) -> Option<Self> {
                if let Datum::$variant(value) = datum { Some(*value) } else { None }
            }
        }
    )*};
}
handles!(Type Attribute Value Op Region Block);

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl From<$ty> for Datum {
            fn from(value: $ty) -> Self {
                Self::Int(value as i128)
            }
        }
    )*};
}
integers!(u32 i64 usize i128);

impl FromDatum for i128 {
    fn from_datum(datum: &Datum) -> Option<Self> {
        match *datum {
            Datum::Int(value) => Some(value),
            Datum::Bool(value) => Some(value.into()),
            _ => None,
        }
    }
}

/// A `uint64_t` keeps its bits.
impl FromDatum for i64 {
    fn from_datum(datum: &Datum) -> Option<Self> {
        let value = i128::from_datum(datum)?;
        Self::try_from(value).ok().or_else(|| Some(u64::try_from(value).ok()?.cast_signed()))
    }
}

impl FromDatum for usize {
    fn from_datum(datum: &Datum) -> Option<Self> {
        i128::from_datum(datum)?.try_into().ok()
    }
}

impl From<bool> for Datum {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl FromDatum for bool {
    fn from_datum(datum: &Datum) -> Option<Self> {
        Some(datum.is_true())
    }
}

impl From<f64> for Datum {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl FromDatum for f64 {
    fn from_datum(datum: &Datum) -> Option<Self> {
        match *datum {
            Datum::Float(value) => Some(value),
            _ => i128::from_datum(datum).map(|value| value as Self),
        }
    }
}

impl From<&str> for Datum {
    fn from(value: &str) -> Self {
        Self::String(value.into())
    }
}

impl From<String> for Datum {
    fn from(value: String) -> Self {
        Self::String(value.into())
    }
}

impl FromDatum for String {
    fn from_datum(datum: &Datum) -> Option<Self> {
        datum.text().ok().map(str::to_owned)
    }
}

impl<T: Into<Self>> From<Option<T>> for Datum {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: FromDatum> FromDatum for Option<T> {
    fn from_datum(datum: &Datum) -> Option<Self> {
        if let Datum::Null = datum { Some(None) } else { T::from_datum(datum).map(Some) }
    }
}

impl<T: Into<Self>> From<Vec<T>> for Datum {
    fn from(items: Vec<T>) -> Self {
        Self::list(items)
    }
}

impl<T: Into<Self> + Copy> From<&[T]> for Datum {
    fn from(items: &[T]) -> Self {
        Self::list(items.iter().copied())
    }
}

impl<T: FromDatum> FromDatum for Vec<T> {
    fn from_datum(datum: &Datum) -> Option<Self> {
        datum.items().ok()?.iter().map(T::from_datum).collect()
    }
}

impl FromDatum for Datum {
    fn from_datum(datum: &Datum) -> Option<Self> {
        Some(datum.clone())
    }
}
