//! The functions that give a file's rewrite patterns.

use opsmith_ods::CompiledPatterns;
use opsmith_schema::pattern::Step;
use opsmith_schema::{Codec, HookId};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::hooks::{self, Host};
use crate::scope::Scope;
use crate::{Output, docs, markdown, names};

/// Emits the patterns. It comes after the dialect, which would take their hooks for its own.
pub fn emit(scope: &Scope<'_>, out: &mut Output) {
    let is_first = std::ptr::eq(scope.model, &scope.loaded.dialects[0].model);
    let Some(patterns) = scope.loaded.patterns.as_ref().filter(|_| is_first) else { return };
    let ty = scope.fresh("Rewrites", patterns.records[0].header.place);
    let (ident, methods) = (names::ident(&ty), methods(patterns));
    let supplied = link_hooks(scope, patterns, ty, out);
    let (bytes, dialects) =
        (Literal::byte_string(&patterns.desc.encode()), dialects(scope, patterns));
    out.items.push(quote! {
        /// The rewrite patterns, one by one. It also implements the hooks that they call.
        #[derive(Clone, Copy, Debug, Default)]
        #[allow(dead_code, clippy::all, clippy::pedantic)]
        pub struct #ident;

        /// All the rewrite patterns, for a driver to apply.
        #[allow(dead_code, clippy::all, clippy::pedantic)]
        pub fn patterns() -> ::opsmith::Patterns {
            #ident::__declared().patterns()
        }
    });
    out.impls.push(quote! {
        /// Stands for a trait that the patterns call, by its hook.
        struct __Call<const HOOK: u32>;

        impl #ident {
            fn __declared() -> &'static ::opsmith::rewrite::DeclaredPatterns {
                static __PATTERNS: ::std::sync::OnceLock<::opsmith::rewrite::DeclaredPatterns> =
                    ::std::sync::OnceLock::new();
                const HOOKS: &[__rt::Supplied<u32>] = &[#(#supplied),*];
                __PATTERNS.get_or_init(|| {
                    let dialects = [#(<#dialects as ::opsmith::Dialect>::definition()),*];
                    __rt::link_patterns(#bytes, HOOKS, &dialects)
                })
            }

            /// Rewrites `op` by the best pattern that applies, and tells whether one did.
            pub fn apply(op: ::opsmith::Op, rewriter: &mut ::opsmith::Rewriter<'_>) -> bool {
                Self::__declared().apply_best(op, rewriter)
            }

            #(#methods)*
        }
    });
}

/// A function for each pattern that has a name.
fn methods(patterns: &CompiledPatterns) -> Vec<TokenStream> {
    let mut taken = rustc_hash::FxHashSet::from_iter(["apply".to_owned()]);
    let named = patterns.records.iter().enumerate().filter(|(_, pattern)| !pattern.is_anonymous);
    let method = |(index, pattern): (usize, &opsmith_ods::model::Pattern)| {
        let name = names::unused(names::snake(&pattern.label), |name| taken.contains(name));
        let (ident, index) = (names::ident(&name), Literal::usize_unsuffixed(index));
        taken.insert(name);
        let label = markdown::code(&pattern.label);
        let docs =
            docs::line(&format!("Rewrites `op` by {label}, and tells whether that applied."));
        quote! {
            #docs
            pub fn #ident(op: ::opsmith::Op, rewriter: &mut ::opsmith::Rewriter<'_>) -> bool {
                Self::__declared().apply(#index, op, rewriter)
            }
        }
    };
    named.map(method).collect()
}

/// Emits the traits of the hooks, and returns the pairs of an index and a hook.
fn link_hooks(
    scope: &Scope<'_>,
    patterns: &CompiledPatterns,
    ty: String,
    out: &mut Output,
) -> Vec<TokenStream> {
    let steps = patterns.desc.patterns.iter().flat_map(|pattern| &pattern.building);
    let called = |step: &Step| if let Step::Call { hook, .. } = step { Some(*hook) } else { None };
    let rewriting: Vec<HookId> = steps.filter_map(called).collect();
    let (hooks, places) = (&patterns.desc.shared.hooks, &patterns.hook_places);
    let host = Host { ty, suffix: "Call", marker: "__Call", hooks, places };

    let (known_links, known_supplied) = (out.links.len(), out.supplied.len());
    hooks::emit_functions(scope, &host, &rewriting, out);
    let mut supplied = out.supplied.split_off(known_supplied);
    for link in &out.links[known_links..] {
        let probe = link.probe(scope);
        supplied.extend(link.hook.map(Literal::u32_unsuffixed).map(|id| quote!((#id, #probe))));
    }
    supplied
}

/// The types of the dialects in the patterns, where they are known.
fn dialects(scope: &Scope<'_>, patterns: &CompiledPatterns) -> Vec<TokenStream> {
    let path = |(name, class): &(String, String)| {
        let class = names::class(class);
        if name == scope.model.dialect_name() {
            return Some(class);
        }
        let (_, module) = scope.options.modules.iter().find(|(key, _)| key == name)?;
        Some(format!("{module}::{class}"))
    };
    patterns.dialects.iter().filter_map(path).map(|path| scope.outer(&path)).collect()
}
