//! Turns checked ODS definitions into Rust.
//!
//! A build script uses `Build`, which the feature `source` adds. The rest serves opsmith's own macros
//! and commands, and may change in any release. They all come through [`expand`].

#[cfg(feature = "source")]
mod build;
mod builtin;
mod check;
mod def;
mod dialect;
mod docs;
mod enums;
mod expand;
mod held;
mod hooks;
mod interface;
pub mod markdown;
mod named_attr;
mod names;
mod op;
mod pass;
mod pattern;
mod scope;
#[cfg(feature = "source")]
mod source;
mod types;

use opsmith_ods::{Compiled, Loaded};
use opsmith_schema::{HookDesc, HookKind};
use opsmith_tablegen::{Diagnostic, Sources};
use proc_macro2::{Span, TokenStream};
use rustc_hash::FxHashSet;

#[cfg(feature = "source")]
pub use {build::Build, source::rust_source};

use scope::Scope;

/// How to write the Rust.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Whether hooks may be left unwritten.
    pub optional_hooks: bool,
    /// The Rust module that already has the definitions of a dialect, of a C++ namespace, or of one
    /// interface or enum: its name, and the module's path.
    pub modules: Vec<(String, String)>,
}

/// Where in a macro's input rustc is to show a diagnostic.
#[derive(Clone, Copy, Debug)]
pub enum Shown {
    /// On the very token that it is about.
    On(Span),
    /// On what leads to it, so its text has to show the place.
    Near(Span),
}

/// Finds the [`Shown`] of a diagnostic.
pub type Show<'a> = &'a dyn Fn(&Diagnostic, &Sources) -> Shown;

/// What the emitters add to.
#[derive(Default)]
struct Output {
    /// Items that the user names.
    items: Vec<TokenStream>,
    /// Items in the anonymous block, which has the runtime's names in scope.
    impls: Vec<TokenStream>,
    /// The input of `op_views!`.
    op_views: TokenStream,
    links: Vec<hooks::Link>,
    /// Pairs of a hook's index and the hook.
    supplied: Vec<TokenStream>,
}

/// Adds to `loaded` the mistakes that only show in Rust, such as two names that become one.
pub fn check(loaded: &mut Loaded, options: &Options) {
    let (mut mistakes, mut errors) = (Vec::new(), Vec::new());
    for compiled in &loaded.dialects {
        let scope = Scope::new(loaded, compiled, options);
        check::check(&scope);
        errors.extend(check::modules(&scope));
        mistakes.append(&mut scope.mistakes.borrow_mut());
    }
    loaded.report(mistakes);
    loaded.diagnostics.append(&mut errors);
}

/// The Rust for the dialect in `loaded`, or `None` if it has errors, before [`check`] or after.
pub fn expand(loaded: &mut Loaded, options: &Options, show: Show<'_>) -> Option<TokenStream> {
    generate(loaded, options, |scope, out| {
        let expand::Expansion { items, impls } = expand::assemble(scope, out, show);
        items.into_iter().chain([expand::anonymous_block(&impls)]).collect()
    })
    .map(|each: Vec<TokenStream>| each.into_iter().collect())
}

/// An `impl` with `todo!()` bodies for each hook to write, or `None` if `loaded` has errors.
pub fn hook_skeletons(loaded: &mut Loaded, options: &Options) -> Option<String> {
    generate(loaded, options, |_, out| {
        let skeletons = out.links.iter().filter_map(hooks::Link::skeleton);
        skeletons.map(|skeleton| skeleton + "\n").collect::<Vec<_>>().join("\n")
    })
    .map(|each| each.concat())
}

/// The hooks of `compiled` that are left to write, each with an owner. The description also has
/// hooks for interfaces that the generated code or the runtime implements.
pub fn hooks_to_write<'a>(
    loaded: &Loaded,
    compiled: &'a Compiled,
    options: &Options,
) -> Vec<(&'a str, &'a HookDesc)> {
    let links = expand::definitions(&Scope::new(loaded, compiled, options)).links;
    let required = links.iter().filter(|link| link.skeleton().is_some());
    let required: FxHashSet<_> = required.filter_map(|link| link.hook).collect();
    let uses = compiled.hook_uses.iter().filter_map(|(owner, id)| {
        let hook = &compiled.desc.hooks[*id as usize];
        (hook.kind != HookKind::Interface || required.contains(id)).then_some((&**owner, hook))
    });
    uses.collect()
}

/// What `finish` makes of each dialect.
fn generate<T>(
    loaded: &mut Loaded,
    options: &Options,
    finish: impl Fn(&Scope<'_>, Output) -> T,
) -> Option<Vec<T>> {
    check(loaded, options);
    let each = loaded.dialects.iter().map(|compiled| {
        let scope = Scope::new(loaded, compiled, options);
        finish(&scope, expand::definitions(&scope))
    });
    (!loaded.has_errors()).then(|| each.collect())
}

impl Shown {
    /// The span and the text of one of rustc's diagnostics, which puts `error: ` before the text.
    pub fn message(self, diagnostic: &Diagnostic, sources: &Sources) -> (Span, String) {
        let (mut text, details) = (diagnostic.message.clone(), diagnostic.details(sources));
        let position = sources.position(diagnostic.primary_span(sources));
        if let (Self::Near(_), Some(position)) = (self, position) {
            text += &format!("\n --> {position}");
        }
        // The details start with the source line, in a margin.
        let is_repeated = |line: &&str| {
            matches!(self, Self::On(_))
                && line.starts_with(|c: char| c == ' ' || c.is_ascii_digit())
        };
        for line in details.trim_end().lines().skip_while(is_repeated) {
            text.extend(["\n", line]);
        }
        let (Self::On(span) | Self::Near(span)) = self;
        (span, text)
    }
}
