//! Attributes that hold other attributes.

use smallvec::SmallVec;

use super::{AttrCast, AttrData, Attribute};
use crate::context::{Context, Identifier, IntoIdentifier, fields, view};

view! {
    /// `[1, "two"]`.
    ArrayAttr(Attribute): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::Array(_)))
}

impl ArrayAttr {
    /// An array of `elements`.
    pub fn new(ctx: &Context, elements: &[Attribute]) -> Self {
        AttrData::Array(elements.into()).intern(ctx)
    }

    /// An array of attributes or views.
    pub fn from_iter(ctx: &Context, elements: impl IntoIterator<Item: Into<Attribute>>) -> Self {
        Self::new(ctx, &elements.into_iter().map(Into::into).collect::<SmallVec<[_; 8]>>())
    }

    /// The elements.
    #[inline]
    pub fn elements(self, ctx: &Context) -> &[Attribute] {
        fields!(self, ctx, AttrData::Array(elements) => elements)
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

impl NamedAttribute {
    /// `name = value`.
    pub fn new(ctx: &Context, name: impl IntoIdentifier, value: impl Into<Attribute>) -> Self {
        Self { name: name.into_identifier(ctx), value: value.into() }
    }

    /// Sorts by name, and keeps the order of those with one name.
    #[inline]
    pub(crate) fn sort(ctx: &Context, entries: &mut [Self]) {
        if entries.len() <= 16 {
            return entries.sort_by_key(|entry| entry.name.as_bytes(ctx));
        }
        // The names lie all over memory, so their first bytes are kept at hand.
        entries.sort_by_cached_key(|entry| {
            let name = entry.name.as_bytes(ctx);
            let head = std::array::from_fn(|index| name.get(index).copied().unwrap_or(0));
            (u128::from_be_bytes(head), name)
        });
    }
}

view! {
    /// `{a = 1, b}`.
    DictionaryAttr(Attribute): Attribute, AttrCast,
    |ctx, attr| matches!(attr.data(ctx), Some(AttrData::Dictionary(_)))
}

impl DictionaryAttr {
    /// A dictionary of `entries`, in any order. Of several with one name, the last counts.
    pub fn new(ctx: &Context, entries: &[NamedAttribute]) -> Self {
        if entries.is_sorted_by(|a, b| a.name.as_bytes(ctx) < b.name.as_bytes(ctx)) {
            return AttrData::Dictionary(entries.into()).intern(ctx);
        }
        let mut sorted: SmallVec<[_; 8]> = entries.iter().rev().copied().collect();
        NamedAttribute::sort(ctx, &mut sorted);
        sorted.dedup_by_key(|entry| entry.name);
        AttrData::Dictionary(sorted[..].into()).intern(ctx)
    }

    /// The entries, sorted by name.
    #[inline]
    pub fn entries(self, ctx: &Context) -> &[NamedAttribute] {
        fields!(self, ctx, AttrData::Dictionary(entries) => entries)
    }

    /// The value of this name.
    pub fn get(self, ctx: &Context, name: impl AsRef<[u8]>) -> Option<Attribute> {
        let entries = self.entries(ctx);
        let found = entries.binary_search_by_key(&name.as_ref(), |entry| entry.name.as_bytes(ctx));
        Some(entries[found.ok()?].value)
    }
}

view! {
    /// `distinct[0]<42>`: equal to no other attribute, whatever it refers to.
    DistinctAttr(Attribute): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::Distinct(..)))
}

impl DistinctAttr {
    /// A new attribute on every call.
    pub fn new(ctx: &Context, referenced: impl Into<Attribute>) -> Self {
        AttrData::Distinct(ctx.next_distinct_id(), referenced.into()).intern(ctx)
    }

    /// The attribute that it refers to.
    pub fn referenced(self, ctx: &Context) -> Attribute {
        fields!(self, ctx, AttrData::Distinct(_, referenced) => *referenced)
    }
}
