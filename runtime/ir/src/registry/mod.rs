//! The dialects that a context knows.

/// The dialects, ops, types and attributes that a context knows.
#[derive(Default)]
pub struct Registry {}

/// Identifies a registered `TypeDef` or `AttrDef` within its context.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefId(pub(crate) u32);
