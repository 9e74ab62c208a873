//! Ties `static` items to what they stand for in each context.
//!
//! A `static` holds only a number that is unique in the process. Each context keeps its own table
//! from those numbers to its own ids, so no context's state outlives it or reaches another.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use super::{DialectDef, DialectPart, OpName};
use crate::context::{Context, Identifier};

/// The statics that are numbered below this have their entries in the context itself.
const NEAR: usize = 512;

const UNNUMBERED: usize = usize::MAX;

struct StaticKey(AtomicUsize);

impl StaticKey {
    const fn new() -> Self {
        Self(AtomicUsize::new(UNNUMBERED))
    }

    fn number(&self) -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let draw = |number| (number == UNNUMBERED).then(|| NEXT.fetch_add(1, Ordering::Relaxed));
        _ = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, draw);
        self.0.load(Ordering::Relaxed)
    }
}

/// Each entry is an id plus one, or 0 until it is set.
pub(super) struct StaticTable {
    near: [AtomicU32; NEAR],
    far: boxcar::Vec<AtomicU32>,
}

impl Default for StaticTable {
    fn default() -> Self {
        Self { near: [const { AtomicU32::new(0) }; NEAR], far: boxcar::Vec::new() }
    }
}

impl StaticTable {
    #[inline]
    fn get(&self, key: &StaticKey) -> Option<u32> {
        let entry = self.near.get(key.0.load(Ordering::Relaxed)).or_else(|| self.entry(key))?;
        entry.load(Ordering::Acquire).checked_sub(1)
    }

    #[cold]
    fn entry(&self, key: &StaticKey) -> Option<&AtomicU32> {
        let number = key.number();
        self.near.get(number).or_else(|| self.far.get(number - NEAR))
    }

    /// The caller holds the registry's write lock.
    fn set(&self, key: &StaticKey, id: u32) {
        while NEAR + self.far.count() <= key.number() {
            self.far.push(AtomicU32::new(0));
        }
        self.entry(key).expect("the table has grown").store(id + 1, Ordering::Release);
    }
}

/// A name in a `static`, whose [`Identifier`] is found in any context without hashing.
pub struct StaticName {
    text: &'static str,
    key: StaticKey,
}

impl StaticName {
    /// The value for a `static`. In a `const` it would be a new name at each use.
    pub const fn new(text: &'static str) -> Self {
        Self { text, key: StaticKey::new() }
    }

    /// The text.
    pub const fn as_str(&self) -> &'static str {
        self.text
    }

    /// The name in this context.
    #[inline]
    pub fn identifier(&'static self, ctx: &Context) -> Identifier {
        match ctx.registry().statics.get(&self.key) {
            Some(raw) => Identifier::from_raw(ctx, raw),
            None => self.intern(ctx),
        }
    }

    #[cold]
    fn intern(&self, ctx: &Context) -> Identifier {
        let name = Identifier::new(ctx, self.text);
        let _lock = ctx.registry().names_mut();
        ctx.registry().statics.set(&self.key, name.to_raw(ctx));
        name
    }
}

/// A [`DialectDef`] whose type is hidden. The debug information for all that it holds would be a
/// quarter of a small dialect's build.
#[doc(hidden)]
pub struct Linked(pub(crate) Box<dyn FnOnce() -> DialectDef>);

/// A generated dialect in a `static`. Its address identifies its ops.
#[doc(hidden)]
pub struct StaticDialect {
    define: fn() -> Linked,
    key: StaticKey,
    /// Spares a builder the way through the dialect's part.
    first_op: StaticKey,
}

impl StaticDialect {
    /// The value for a `static`. `define` runs once for each context that uses the dialect.
    pub const fn new(define: fn() -> Linked) -> Self {
        Self { define, key: StaticKey::new(), first_op: StaticKey::new() }
    }

    /// The dialect in this context, if it is registered there.
    #[inline]
    pub fn registered_part<'c>(&'static self, ctx: &'c Context) -> Option<&'c DialectPart> {
        let registry = ctx.registry();
        registry.statics.get(&self.key).map(|index| &*registry.parts[index as usize])
    }

    /// The dialect in this context, which registers it on first use.
    #[inline]
    pub fn part<'c>(&'static self, ctx: &'c Context) -> &'c DialectPart {
        self.registered_part(ctx).unwrap_or_else(|| self.register(ctx))
    }

    /// The name of the op at this index of the description.
    #[inline]
    pub(crate) fn op_name(&'static self, ctx: &Context, index: u32) -> OpName {
        let first = ctx.registry().statics.get(&self.first_op);
        OpName::from_raw(ctx, first.unwrap_or_else(|| self.register(ctx).first_op) + index)
    }

    /// As [`Self::part`], without looking the part up.
    #[inline]
    pub(crate) fn ensure_registered(&'static self, ctx: &Context) {
        if ctx.registry().statics.get(&self.key).is_none() {
            self.register(ctx);
        }
    }

    #[cold]
    fn register<'c>(&'static self, ctx: &'c Context) -> &'c DialectPart {
        let (registry, def) = (ctx.registry(), (self.define)().0());
        let dependencies = def.dependencies.clone();
        // A name keeps its first definition, so a part that was registered lazily goes first.
        let unloaded = registry.dialect(&def.desc.name).and_then(|dialect| dialect.unloaded());
        if let Some(&(first, _)) = unloaded.filter(|(first, _)| !std::ptr::eq(*first, self)) {
            first.ensure_registered(ctx);
        }
        let mut names = registry.names_mut();
        // Another thread may have got there first.
        let index = registry.statics.get(&self.key).unwrap_or_else(|| {
            let index = registry.add(ctx, &mut names, def, self.address());
            registry.statics.set(&self.first_op, registry.parts[index as usize].first_op);
            registry.statics.set(&self.key, index);
            index
        });
        drop(names);
        // Only now, since a dependency may depend on this dialect in turn.
        dependencies.into_iter().for_each(|dialect| _ = dialect.part(ctx));
        &registry.parts[index as usize]
    }

    #[inline]
    pub(super) fn address(&'static self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}
