//! The context and its interners.

mod extent;
mod identifier;
mod interner;
mod texts;
mod view;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU64, Ordering};

pub(crate) use extent::{Extent, Node};
pub use identifier::{Identifier, IntoIdentifier};
pub(crate) use interner::Interner;
pub(crate) use texts::Texts;
pub use view::InvalidValue;
pub(crate) use view::{Wraps, fields, require, valid, view};

use crate::attributes::{AffineNode, AttrData, ResourceTable};
use crate::registry::Registry;
use crate::types::TypeData;

/// Owns the registered dialects and every type, attribute, location and identifier.
///
/// A clone is cheap and is the same context. All methods take `&self`, so threads can share one.
/// What it owns is freed with the last clone.
#[derive(Clone)]
pub struct Context(pub(crate) Arc<Storage>);

pub(crate) struct Storage {
    /// Copied into handles. Never 0, which marks the handles that need no context.
    tag: u16,
    registry: Registry,
    identifiers: Interner<identifier::Text>,
    /// Numbers the file names densely, so that one fits in a location's handle.
    pub files: Interner<Identifier>,
    pub types: Interner<Node<TypeData<'static>>>,
    pub attributes: Interner<Node<AttrData<'static>>>,
    pub affine_exprs: Interner<AffineNode>,
    pub resources: ResourceTable,
    distinct_count: AtomicU64,
    has_aliased_values: AtomicBool,
}

impl Context {
    /// Makes a context that knows only the builtin dialect.
    pub fn new() -> Self {
        static NEXT_TAG: AtomicU16 = AtomicU16::new(0);
        let tag = NEXT_TAG.fetch_add(1, Ordering::Relaxed) % u16::MAX + 1;
        let ctx = Self(Arc::new(Storage {
            tag,
            registry: Registry::default(),
            identifiers: Interner::default(),
            files: Interner::default(),
            types: Interner::default(),
            attributes: Interner::default(),
            affine_exprs: Interner::default(),
            resources: ResourceTable::default(),
            distinct_count: AtomicU64::new(0),
            has_aliased_values: AtomicBool::new(false),
        }));
        ctx.register::<crate::builtin::BuiltinDialect>();
        ctx
    }

    /// The dialects, ops, types and attributes that this context knows.
    #[inline]
    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    /// Whether it holds any [`Resource`](crate::attributes::Resource), whose name a later file
    /// cannot have.
    pub fn has_resources(&self) -> bool {
        !self.0.resources.is_empty()
    }

    #[inline]
    pub(crate) fn tag(&self) -> u16 {
        self.0.tag
    }

    /// Panics unless a handle with this tag may be used here.
    #[inline]
    #[track_caller]
    pub(crate) fn check_tag(&self, tag: u16, what: &'static str) {
        if tag != self.0.tag && tag != 0 {
            foreign_handle(what);
        }
    }

    /// Records that a value of this extent may be printed.
    #[inline]
    pub(crate) fn note_extent(&self, extent: Extent) {
        if extent.aliased && !self.has_aliased_values() {
            self.0.has_aliased_values.store(true, Ordering::Relaxed);
        }
    }

    /// Whether anything but the locations of ops and arguments can print through an alias.
    pub(crate) fn has_aliased_values(&self) -> bool {
        self.0.has_aliased_values.load(Ordering::Relaxed)
    }

    pub(crate) fn has_distinct_attributes(&self) -> bool {
        self.0.distinct_count.load(Ordering::Relaxed) > 0
    }

    pub(crate) fn next_distinct_id(&self) -> u64 {
        self.0.distinct_count.fetch_add(1, Ordering::Relaxed)
    }
}

/// The list of a key, for the value that the key becomes.
pub(crate) fn owned<T: Clone>(list: Cow<'_, [T]>) -> Cow<'static, [T]> {
    Cow::Owned(list.into_owned())
}

#[cold]
#[track_caller]
fn foreign_handle(what: &str) -> ! {
    panic!("this {what} belongs to another context")
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

/// Two contexts are equal when one is a clone of the other.
impl PartialEq for Context {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Context {}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}
