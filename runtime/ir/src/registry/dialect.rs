//! A dialect as it is handed to the registry, and as it is kept there.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use opsmith_schema::{DialectDesc, HookId};

use super::{DefId, Extensions, StaticDialect};
use crate::context::{Context, Storage};
use crate::hooks::Hook;

/// A generated dialect, which [`Context::register`] takes.
pub trait Dialect {
    /// The namespace.
    const NAME: &'static str;

    /// Its description and hooks.
    #[doc(hidden)]
    fn definition() -> &'static StaticDialect;
}

type Install = fn(&Extensions);

/// A description together with the code that it refers to.
#[doc(hidden)]
pub struct DialectDef {
    /// The description.
    pub desc: DialectDesc,
    /// The supplied hooks, by [`HookId`]. Those past the end are not supplied.
    pub hooks: Vec<Option<Hook>>,
    /// Each function adds interface tables to one definition. It must not use the context.
    pub implementations: Vec<(Implementor, Install)>,
    /// The dialects to register along with it.
    pub dependencies: Vec<&'static StaticDialect>,
}

impl From<DialectDesc> for DialectDef {
    /// A dialect with no hooks.
    fn from(desc: DialectDesc) -> Self {
        Self { desc, hooks: Vec::new(), implementations: Vec::new(), dependencies: Vec::new() }
    }
}

/// Something in a description that can implement an interface.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implementor {
    /// The dialect itself.
    Dialect,
    /// The op at this index.
    Op(u32),
    /// The type at this index.
    Type(u32),
    /// The attribute at this index.
    Attr(u32),
}

/// One registered description. A dialect has one for each `.td` file that adds to it.
#[doc(hidden)]
pub struct DialectPart {
    pub(super) desc: DialectDesc,
    pub(super) hooks: Vec<Option<Hook>>,
    pub(super) dialect: usize,
    pub(super) compiled: bool,
    pub(super) first_op: u32,
    pub(super) first_def: u32,
    pub(super) extensions: Extensions,
}

impl DialectPart {
    /// One that defines nothing and is in no registry. It only lends expressions their hooks.
    pub(crate) fn unregistered(desc: DialectDesc, hooks: Vec<Option<Hook>>) -> Self {
        let (dialect, extensions) = (usize::MAX, Extensions::default());
        Self { desc, hooks, dialect, compiled: false, first_op: 0, first_def: 0, extensions }
    }

    /// The description.
    #[inline]
    pub fn desc(&self) -> &DialectDesc {
        &self.desc
    }

    /// A hook, if it was supplied.
    #[inline]
    pub fn hook(&self, id: HookId) -> Option<&Hook> {
        self.hooks.get(id as usize)?.as_ref()
    }

    /// Whether a check is skipped, and not failed, when its hook is missing. A generated dialect
    /// lacks a hook only if it was declared with `hooks = optional`.
    pub fn hooks_are_optional(&self, ctx: &Context) -> bool {
        self.compiled || ctx.allows_missing_hooks()
    }

    /// Whether a macro generated it, rather than a program loading it.
    pub(crate) fn is_compiled(&self) -> bool {
        self.compiled
    }

    /// The dialect that it adds to.
    #[inline]
    pub fn dialect<'c>(&self, ctx: &'c Context) -> &'c DialectInfo {
        &ctx.registry().dialects[self.dialect]
    }

    /// The type at this index of the description.
    #[inline]
    pub fn type_def(&self, index: u32) -> DefId {
        DefId(self.first_def + index)
    }

    /// The attribute at this index of the description.
    #[inline]
    pub fn attr_def(&self, index: u32) -> DefId {
        DefId(self.first_def + self.desc.types.len() as u32 + index)
    }

    /// What is derived from the description.
    #[inline]
    pub fn extensions(&self) -> &Extensions {
        &self.extensions
    }
}

/// A registered dialect.
pub struct DialectInfo {
    name: String,
    pub(super) parts: boxcar::Vec<Arc<DialectPart>>,
    partial: AtomicBool,
    pub(super) extensions: Extensions,
    /// Its first part, if that is added only once something asks for it.
    pub(super) lazy: Option<(&'static StaticDialect, Weak<Storage>)>,
}

impl DialectInfo {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            parts: boxcar::Vec::new(),
            partial: AtomicBool::new(false),
            extensions: Extensions::default(),
            lazy: None,
        }
    }

    /// Its first part, if that has yet to be added.
    #[inline]
    pub(super) fn unloaded(&self) -> Option<&(&'static StaticDialect, Weak<Storage>)> {
        self.lazy.as_ref().filter(|_| self.parts.is_empty())
    }

    /// Adds the first part if it is missing. The caller must not hold the registry's lock.
    #[inline]
    pub(super) fn load(&self) -> &Self {
        if let Some((dialect, storage)) = self.unloaded() {
            dialect.ensure_registered(&Context(storage.upgrade().expect("it owns this dialect")));
        }
        self
    }

    /// The namespace.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The descriptions that make it up.
    #[doc(hidden)]
    pub fn parts(&self) -> impl Iterator<Item = &DialectPart> {
        self.load().parts.iter().map(|(_, part)| &**part)
    }

    /// Whether the ops, types and attributes that it lacks count as those of an unknown dialect.
    /// Otherwise they are errors.
    pub fn is_partial(&self) -> bool {
        self.load().partial.load(Ordering::Relaxed)
    }

    /// Makes it [partial](Self::is_partial).
    pub fn mark_partial(&self) {
        self.partial.store(true, Ordering::Relaxed);
    }

    /// Its dialect interfaces.
    pub(crate) fn extensions(&self) -> &Extensions {
        &self.load().extensions
    }
}
