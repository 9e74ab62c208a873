//! Attributes and locations.

use std::num::NonZeroU64;

use crate::context::{Context, Identifier};

pub(crate) struct AffineNode;
pub(crate) struct AttrData<'a>(&'a ());
#[derive(Default)]
pub(crate) struct ResourceTable;

/// Any attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute(NonZeroU64);

impl Attribute {
    /// `unit`.
    pub const UNIT: Self = Self(NonZeroU64::new(4).unwrap());

    pub(crate) fn to_raw(self, _ctx: &Context) -> u64 {
        self.0.get()
    }

    pub(crate) fn from_raw(raw: u64) -> Self {
        Self(NonZeroU64::new(raw).unwrap())
    }
}

/// Any location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(Attribute);

impl Location {
    /// `loc(unknown)`.
    pub const UNKNOWN: Self = Self(Attribute(NonZeroU64::new(8).unwrap()));

    pub(crate) fn to_raw(self, ctx: &Context) -> u64 {
        self.0.to_raw(ctx)
    }

    pub(crate) fn from_raw(raw: u64) -> Self {
        Self(Attribute::from_raw(raw))
    }
}

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttribute {
    /// The key.
    pub name: Identifier,
    /// The value.
    pub value: Attribute,
}
