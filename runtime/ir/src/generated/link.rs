//! Finds the hooks that a user wrote, and joins them to a description.

use std::marker::PhantomData;

use opsmith_schema::pattern::PatternSetDesc;
use opsmith_schema::{Codec, DialectDesc, HookId};

use crate::Hook;
use crate::registry::{DialectDef, Implementor, Linked, StaticDialect};
use crate::rewrite::DeclaredPatterns;

/// Holds for a kind of hook that `T` supplies.
pub trait Supply<T> {
    /// The hook.
    const HOOK: Hook;
}

/// `Probe::<K, T>::HOOK` is the hook of kind `K` that `T` supplies, if it does.
///
/// An inherent constant is chosen over a trait's, but only where its bounds hold.
pub struct Probe<K, T>(PhantomData<(K, T)>);

impl<K: Supply<T>, T> Probe<K, T> {
    /// The supplied hook.
    pub const HOOK: Option<Hook> = Some(K::HOOK);
}

/// What a [`Probe`] falls back to.
pub trait Unsupplied {
    /// No hook.
    const HOOK: Option<Hook> = None;
}

impl<K, T> Unsupplied for Probe<K, T> {}

/// The kinds of hook that are traits of this crate.
#[expect(missing_docs, reason = "each is named after its trait")]
pub mod kinds {
    pub struct Verify;
    pub struct VerifyRegions;
    pub struct VerifyParameters;
    pub struct VerifyOpAttribute;
    pub struct VerifyRegionArgumentAttribute;
    pub struct VerifyRegionResultAttribute;
    pub struct Fold;
    pub struct Canonicalize;
    pub struct CanonicalizeDialect;
    pub struct MaterializeConstant;
    pub struct Pass;
    pub struct OpSyntax;
    pub struct TypeSyntax;
    pub struct AttrSyntax;
}

/// Fails to compile, with `message`, unless the hook is supplied.
#[track_caller]
pub const fn require(hook: Option<Hook>, message: &str) {
    assert!(hook.is_some(), "{}", message);
}

/// A hook, if it is supplied, and where it goes.
pub type Supplied<Place> = (Place, Option<Hook>);

/// Joins a description, as bytes, to its hooks and to the interfaces of its definitions.
pub fn link(
    description: &[u8],
    supplied: &[Supplied<HookId>],
    interfaces: &[Supplied<Implementor>],
    dependencies: &[&'static StaticDialect],
) -> Linked {
    let desc = DialectDesc::decode(description).expect("the same version of opsmith wrote it");
    let hooks = hook_table(&desc, supplied);
    let implementations = interfaces.iter().filter_map(|(implementor, hook)| match hook {
        Some(Hook::Interface(install)) => Some((*implementor, *install)),
        _ => None,
    });
    let def = DialectDef {
        desc,
        hooks,
        implementations: implementations.collect(),
        dependencies: dependencies.to_vec(),
    };
    Linked(Box::new(|| def))
}

/// Joins the description of a file's patterns to their hooks, and to the dialects of their ops.
pub fn link_patterns(
    description: &[u8],
    supplied: &[Supplied<HookId>],
    dialects: &[&'static StaticDialect],
) -> DeclaredPatterns {
    let desc = PatternSetDesc::decode(description).expect("the same version of opsmith wrote it");
    let hooks = hook_table(&desc.shared, supplied);
    DeclaredPatterns::new(desc, hooks, dialects.to_vec())
}

fn hook_table(desc: &DialectDesc, supplied: &[Supplied<HookId>]) -> Vec<Option<Hook>> {
    let mut hooks = vec![None; desc.hooks.len()];
    for &(id, hook) in supplied {
        hooks[id as usize] = hook;
    }
    hooks
}
