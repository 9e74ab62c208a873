//! Joins hand-written code to the description, and says what is missing.

mod directive;
mod fixed;
mod function;
mod own_trait;

use std::fmt::Write;

use opsmith_ods::Mistake;
use opsmith_ods::model::Place;
use opsmith_schema::{HookDesc, HookId};
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

pub use function::rust_type;

use crate::scope::Scope;
use crate::types::readable;
use crate::{Output, Show, names};
pub use function::emit_functions;

/// A hook that is found if its trait is implemented.
pub struct Link {
    /// The type that stands for the trait in the runtime's `Probe`.
    pub kind: String,
    /// The type that implements the trait.
    pub owner: String,
    pub hook: Option<HookId>,
    /// For an interface, the definition that gets it.
    pub implementor: Option<TokenStream>,
    /// `None` where nothing need be written, or another link asks for the same.
    pub requirement: Option<Requirement>,
}

/// An `impl` that the user must write.
pub struct Requirement {
    pub record: String,
    /// What the record does that asks for it: "sets `hasVerifier`".
    pub reason: String,
    pub place: Place,
    pub methods_trait: String,
    /// Each signature, with its body where that is known.
    pub methods: Vec<(String, Option<String>)>,
}

impl Requirement {
    pub fn unwritten(signatures: &[&str]) -> Vec<(String, Option<String>)> {
        signatures.iter().map(|&signature| (signature.to_owned(), None)).collect()
    }
}

/// Emits the traits that are particular to the dialect, and links every hook but interfaces.
pub fn emit(scope: &Scope<'_>, out: &mut Output) {
    fixed::link(scope, out);
    directive::emit(scope, out);
    function::emit(scope, out);
    own_trait::emit(scope, out);
}

/// The type that implements the traits of a table of hooks: the dialect's, or that of the patterns.
pub struct Host<'a> {
    pub ty: String,
    /// What the name of a function's trait ends in.
    pub suffix: &'static str,
    /// The type that stands for one of its traits, given the index of a hook.
    pub marker: &'static str,
    pub hooks: &'a [HookDesc],
    pub places: &'a [Place],
}

impl<'a> Host<'a> {
    fn of_dialect(scope: &Scope<'a>) -> Option<Self> {
        let ty = names::class(&scope.model.dialect.as_ref()?.class_name);
        let (hooks, places) = (&scope.desc.hooks, scope.hook_places);
        Some(Self { ty, suffix: "Function", marker: "__Own", hooks, places })
    }
}

/// A trait that a [`Host`] implements.
struct OwnTrait {
    name: String,
    doc: String,
    /// Each signature with its documentation.
    methods: Vec<(String, &'static str)>,
    /// The runtime's `Hook`, made of the methods of `__T`.
    glue: TokenStream,
    reason: String,
}

impl OwnTrait {
    fn emit(self, scope: &Scope<'_>, hooks: &[HookId], out: &mut Output) {
        if let Some(host) = Host::of_dialect(scope) {
            self.emit_for(scope, &host, hooks, out);
        }
    }

    fn emit_for(self, scope: &Scope<'_>, host: &Host<'_>, hooks: &[HookId], out: &mut Output) {
        let Some(&first) = hooks.first() else { return };
        let place = host.places[first as usize];
        let name = scope.fresh(&self.name, place);
        let (ident, doc, glue) = (names::ident(&name), self.doc, self.glue);
        let methods = self.methods.iter().map(|(signature, doc)| {
            let signature = scope.outer(signature);
            quote!(#[doc = #doc] #signature;)
        });
        out.items.push(quote! {
            #[doc = #doc]
            #[allow(dead_code, deprecated, clippy::all, clippy::pedantic)]
            pub trait #ident { #(#methods)* }
        });
        let (marker, index) = (names::ident(host.marker), Literal::u32_unsuffixed(first));
        out.impls.push(quote! {
            impl<__T: #ident> __rt::Supply<__T> for #marker<#index> {
                const HOOK: __rt::Hook = #glue;
            }
        });
        let mut requirement = Some(Requirement {
            record: record_of(scope, &host.hooks[first as usize].owner),
            reason: self.reason,
            place,
            methods_trait: name,
            methods: self.methods.into_iter().map(|(signature, _)| (signature, None)).collect(),
        });
        out.links.extend(hooks.iter().map(|&hook| Link {
            kind: format!("{marker}<{first}>"),
            owner: host.ty.clone(),
            hook: Some(hook),
            implementor: None,
            requirement: requirement.take(),
        }));
    }
}

/// The record of the op, type or attribute with this full name.
fn record_of(scope: &Scope<'_>, name: &str) -> String {
    let model = scope.model;
    let ops = model.ops.iter().map(|op| (&op.name, &op.header));
    let defs = model.types.iter().chain(&model.attrs).map(|def| (&def.name, &def.header));
    let found = ops.chain(defs).find(|(known, _)| *known == name);
    found.map_or(name, |(_, header)| &header.record).to_owned()
}

impl Link {
    /// The `Option<Hook>`.
    pub fn probe(&self, scope: &Scope<'_>) -> TokenStream {
        let (kind, owner) = (scope.inner(&self.kind), names::ident(&self.owner));
        quote!(__rt::Probe::<#kind, #owner>::HOOK)
    }

    /// The `impl` to write, as source.
    pub fn skeleton(&self) -> Option<String> {
        let requirement = self.requirement.as_ref()?;
        let mut text = format!("impl {} for {} {{\n", requirement.methods_trait, self.owner);
        for (index, (signature, body)) in requirement.methods.iter().enumerate() {
            let (gap, body) =
                (if index == 0 { "" } else { "\n" }, body.as_deref().unwrap_or("todo!()"));
            _ = write!(text, "{gap}    {signature} {{\n        {body}\n    }}\n");
        }
        Some(readable(&(text + "}")))
    }

    /// An item that fails to compile unless the hook is supplied.
    pub fn demand(&self, scope: &Scope<'_>, show: Show<'_>) -> Option<TokenStream> {
        let (requirement, skeleton) = (self.requirement.as_ref()?, self.skeleton()?);
        let message = format!("missing hook: `{}` {}", requirement.record, requirement.reason);
        let help = format!("write this, or pass `hooks = optional`:\n\n{skeleton}\n");
        let diagnostic =
            scope.loaded.diagnose(&Mistake::new(requirement.place, message).help(help));
        let sources = scope.loaded.sources();
        let (span, message) = show(&diagnostic, sources).message(&diagnostic, sources);
        let probe = self.probe(scope);
        Some(quote_spanned!(span=> const _: () = __rt::require(#probe, #message);))
    }
}
