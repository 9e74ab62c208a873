//! The dialects that a context knows.

mod dialect;
mod extensions;
mod info;
mod statics;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use rustc_hash::FxHashMap;

pub use dialect::{Dialect, DialectDef, DialectInfo, DialectPart, Implementor};
pub use extensions::Extensions;
pub use info::{DefId, DefInfo, OpInfo, OpName};
pub use statics::{Linked, StaticDialect, StaticName};

use crate::Hook;
use crate::context::{Context, Identifier};
use statics::StaticTable;

/// The dialects, ops, types and attributes that a context knows.
///
/// It only grows, and a name keeps its first registered definition.
#[derive(Default)]
pub struct Registry {
    ops: boxcar::Vec<Arc<OpInfo>>,
    defs: boxcar::Vec<DefInfo>,
    dialects: boxcar::Vec<DialectInfo>,
    parts: boxcar::Vec<Arc<DialectPart>>,
    /// Held for writing while anything is added, which keeps the ids of one part consecutive.
    names: RwLock<Names>,
    statics: StaticTable,
    extensions: Extensions,
    allows_unregistered: AtomicBool,
    allows_missing_hooks: AtomicBool,
}

/// Text from files is only ever looked up here, or interned first, so it cannot flood the maps.
#[derive(Default)]
struct Names {
    ops: FxHashMap<Identifier, u32>,
    types: FxHashMap<String, DefId>,
    attrs: FxHashMap<String, DefId>,
    classes: FxHashMap<String, DefId>,
    dialects: FxHashMap<String, usize>,
}

impl Registry {
    fn names(&self) -> RwLockReadGuard<'_, Names> {
        self.names.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn names_mut(&self) -> RwLockWriteGuard<'_, Names> {
        self.names.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// The dialect with this namespace.
    pub fn dialect(&self, name: &str) -> Option<&DialectInfo> {
        self.names().dialects.get(name).map(|&index| &self.dialects[index])
    }

    /// Every dialect, in the order of registration.
    pub fn dialects(&self) -> impl Iterator<Item = &DialectInfo> {
        self.dialects.iter().map(|(_, dialect)| dialect)
    }

    /// Every registered op, dialect by dialect.
    pub fn ops(&self) -> impl Iterator<Item = &OpInfo> {
        let indices = |part: &DialectPart| (part.first_op..).take(part.desc.ops.len());
        self.dialects().flat_map(DialectInfo::parts).flat_map(indices).map(|raw| &**self.op(raw))
    }

    /// The `TypeDef` that text calls `!name`, such as `toy.struct`.
    pub fn type_def(&self, name: &str) -> Option<DefId> {
        self.load_owner(name.as_bytes());
        self.names().types.get(name).copied()
    }

    /// The `AttrDef` that text calls `#name`.
    pub fn attr_def(&self, name: &str) -> Option<DefId> {
        self.load_owner(name.as_bytes());
        self.names().attrs.get(name).copied()
    }

    /// The `TypeDef` or `AttrDef` with this qualified C++ class.
    #[doc(hidden)]
    pub fn def_of_class(&self, class: &str) -> Option<DefId> {
        let find = || self.names().classes.get(class).copied();
        // A class does not tell its dialect.
        find().or_else(|| {
            self.dialects().for_each(|dialect| _ = dialect.load());
            find()
        })
    }

    /// The `CanonicalizeDialect` hooks of the dialects that are loaded.
    pub(crate) fn dialect_canonicalizers(&self) -> impl Iterator<Item = Hook> {
        // Each file of a dialect repeats its `Dialect` record, but one hook is enough.
        let hook = |part: &DialectPart| part.hook(part.desc.canonicalizer?).copied();
        let loaded = self.dialects().filter(|dialect| dialect.unloaded().is_none());
        loaded.filter_map(move |dialect| dialect.parts().find_map(hook))
    }

    /// Loads the dialect that may define the op, type or attribute with this full name.
    fn load_owner(&self, name: &[u8]) {
        let owners = self.dialects().filter(|dialect| name.starts_with(dialect.name().as_bytes()));
        owners.for_each(|dialect| _ = dialect.load());
    }

    /// What is attached to the context as a whole.
    #[inline]
    pub fn extensions(&self) -> &Extensions {
        &self.extensions
    }

    /// What is known of a `TypeDef` or `AttrDef`.
    #[inline]
    pub fn def(&self, id: DefId) -> &DefInfo {
        &self.defs[id.0 as usize]
    }

    #[inline]
    pub(crate) fn op(&self, raw: u32) -> &Arc<OpInfo> {
        &self.ops[raw as usize]
    }

    fn op_named(&self, ctx: &Context, name: Identifier) -> u32 {
        if let Some(&raw) = self.names().ops.get(&name) {
            return raw;
        }
        self.load_owner(name.as_bytes(ctx));
        let mut names = self.names_mut();
        *names.ops.entry(name).or_insert_with(|| {
            self.ops.push_with(|raw| OpInfo::unregistered(ctx, raw as u32, name).into()) as u32
        })
    }

    /// Adds a part and returns its index.
    fn add(&self, ctx: &Context, names: &mut Names, def: DialectDef, origin: usize) -> u32 {
        let DialectDef { desc, hooks, implementations, dependencies: _ } = def;
        let dialect = *names
            .dialects
            .entry(desc.name.clone())
            .or_insert_with(|| self.dialects.push(DialectInfo::new(&desc.name)));
        if desc.is_partial {
            self.dialects[dialect].mark_partial();
        }
        let part = Arc::new(DialectPart {
            dialect,
            compiled: origin != 0,
            first_op: self.ops.count() as u32,
            first_def: self.defs.count() as u32,
            desc,
            hooks,
            extensions: Extensions::default(),
        });
        for index in 0..part.desc.ops.len() {
            let info = OpInfo::registered(ctx, &part, index, origin);
            let name = info.identifier();
            let raw = self.ops.push(info.into()) as u32;
            let known = names.ops.entry(name).or_insert(raw);
            if !self.op(*known).is_registered() {
                *known = raw;
            }
        }
        let types = part.desc.types.iter().map(|desc| (desc, true));
        let attrs = part.desc.attrs.iter().map(|desc| (desc, false));
        for (index, (desc, is_type)) in types.chain(attrs).enumerate() {
            let id = DefId(self.defs.push(DefInfo::new(&part, index)) as u32);
            names.classes.entry(desc.class.clone()).or_insert(id);
            if let Some(mnemonic) = &desc.mnemonic {
                let by_name = if is_type { &mut names.types } else { &mut names.attrs };
                by_name.entry(format!("{}.{mnemonic}", part.desc.name)).or_insert(id);
            }
        }
        for (implementor, install) in implementations {
            install(match implementor {
                Implementor::Dialect => &self.dialects[dialect].extensions,
                Implementor::Op(index) => self.op(part.first_op + index).extensions(),
                Implementor::Type(index) => self.def(part.type_def(index)).extensions(),
                Implementor::Attr(index) => self.def(part.attr_def(index)).extensions(),
            });
        }
        for index in 0..part.desc.ops.len() as u32 {
            crate::interfaces::install_declared(self.op(part.first_op + index));
        }
        self.dialects[dialect].parts.push(Arc::clone(&part));
        self.parts.push(part) as u32
    }
}

impl Context {
    /// Registers a generated dialect, so that text can use it. Doing so again changes nothing.
    ///
    /// Building one of its ops, types or attributes registers it too.
    pub fn register<D: Dialect>(&self) -> &Self {
        D::definition().part(self);
        self
    }

    /// As [`Self::register`], but costs nothing until something of the dialect is looked up or
    /// built. Until then, the dialects of its `modules` are not registered with it, and its
    /// `CanonicalizeDialect` hook does not run.
    pub fn register_lazily<D: Dialect>(&self) -> &Self {
        let registry = self.registry();
        let mut names = registry.names_mut();
        // A lookup that finds a name loads nothing, so none of the dialect's may be taken.
        let is_its_own = |op: &Identifier| op.as_str(self).starts_with(D::NAME);
        if names.dialects.contains_key(D::NAME) || names.ops.keys().any(is_its_own) {
            drop(names);
            return self.register::<D>();
        }
        let mut dialect = DialectInfo::new(D::NAME);
        dialect.lazy = Some((D::definition(), Arc::downgrade(&self.0)));
        names.dialects.insert(D::NAME.to_owned(), registry.dialects.push(dialect));
        self
    }

    /// Registers a dialect that was described at run time.
    #[doc(hidden)]
    pub fn register_def(&self, def: DialectDef) -> &DialectPart {
        let (registry, dependencies) = (self.registry(), def.dependencies.clone());
        registry.dialect(&def.desc.name).map(DialectInfo::load);
        let index = registry.add(self, &mut registry.names_mut(), def, 0);
        dependencies.into_iter().for_each(|dialect| _ = dialect.part(self));
        &registry.parts[index as usize]
    }

    /// Sets whether ops, types and attributes of unknown dialects are accepted. At first they are
    /// not.
    pub fn allow_unregistered_dialects(&self, allow: bool) -> &Self {
        self.registry().allows_unregistered.store(allow, Ordering::Relaxed);
        self
    }

    /// Whether ops, types and attributes of unknown dialects are accepted.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.registry().allows_unregistered.load(Ordering::Relaxed)
    }

    /// Sets whether a dialect that was described at run time may do without its hooks, and skip
    /// the checks that they would make. At first it may not, and what needs one fails to verify.
    pub fn allow_missing_hooks(&self, allow: bool) -> &Self {
        self.registry().allows_missing_hooks.store(allow, Ordering::Relaxed);
        self
    }

    /// Whether a dialect that was described at run time may do without its hooks.
    pub fn allows_missing_hooks(&self) -> bool {
        self.registry().allows_missing_hooks.load(Ordering::Relaxed)
    }
}
