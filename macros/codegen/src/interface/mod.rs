//! Interfaces: each becomes a handle and a trait, through the runtime's `interface!`.

mod accessor;
mod core;
mod cpp_body;
mod cpp_type;
mod implement;
mod signature;

use std::rc::Rc;

use opsmith_ods::Mistake;
use opsmith_ods::model::{DefKind, Interface, InterfaceKind, Method};
use opsmith_schema::{HookId, HookKind};
use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;

pub use implement::Owner;

use crate::scope::Scope;
use crate::types::{ATTRIBUTE, OP, TYPE};
use crate::{Output, builtin, docs, markdown, names};
use signature::Signature;

/// Whether the runtime defines it.
pub fn is_builtin(info: &Interface) -> bool {
    builtin_path(info).is_some()
}

/// Whether the runtime has an op interface with this name in `mlir`.
pub fn is_core_name(class: &str) -> bool {
    core::methods(&format!("mlir::{class}")).is_some()
}

/// The runtime's handle: a core interface of ops, or a view such as `ShapedType`.
pub fn builtin_path(info: &Interface) -> Option<String> {
    let class = info.name.strip_prefix("mlir::")?;
    match info.kind {
        InterfaceKind::Op => {
            core::methods(&info.name).map(|_| format!("::opsmith::interfaces::{class}"))
        }
        InterfaceKind::Type => builtin::view(class, DefKind::Type),
        InterfaceKind::Attr => builtin::view(class, DefKind::Attr),
        InterfaceKind::Dialect => None,
    }
}

/// The traits of its bases. A core interface is left out, since a description alone can meet it.
fn supertraits(scope: &Scope<'_>, info: &Interface) -> Vec<TokenStream> {
    own_bases(scope, info).map(|path| scope.outer(&format!("{path}Methods"))).collect()
}

fn own_bases(scope: &Scope<'_>, info: &Interface) -> impl Iterator<Item = String> {
    info.bases.iter().filter(|base| !is_builtin(base)).filter_map(|base| scope.interface_path(base))
}

/// The methods that have a C++ type with no counterpart in Rust.
fn left_out<'m>(info: &'m Interface, kept: &[Signature<'_>]) -> impl Iterator<Item = &'m Method> {
    let is_kept = |method: &Method| kept.iter().any(|kept| std::ptr::eq(kept.method, method));
    info.methods.iter().filter(move |method| !is_kept(method))
}

/// Warns of each method that is left out. An interface from an included file may not be the user's
/// to change, so there the trait's rustdoc has to do.
pub fn warn_of_left_out(scope: &Scope<'_>, info: &Interface) {
    if is_builtin(info) || info.methods.is_empty() || !scope.is_in_root(info.header.place) {
        return;
    }
    for method in left_out(info, &signature::signatures(scope, info)) {
        let (name, class) = (&method.name, &info.class_name);
        let message = format!("`{name}` is left out of `{class}`: Rust lacks one of its C++ types");
        let mistake = Mistake::new(method.place, message).within(info.header.place).warning();
        scope.report(mistake.help("declare it as a `RustMethod`, with Rust types"));
    }
}

/// An op's full name, and for each method how one of its accessors meets it.
type Writer = (String, Vec<Option<String>>);

/// What is known of the interfaces of one expansion.
pub struct Interfaces<'a> {
    signatures: FxHashMap<&'a str, Rc<[Signature<'a>]>>,
    /// The hook of each owner and interface.
    hooks: FxHashMap<(&'a str, &'a str), HookId>,
    /// For each interface, those that implement it by hand.
    writers: FxHashMap<&'a str, Vec<Writer>>,
}

impl<'a> Interfaces<'a> {
    pub fn new(scope: &Scope<'a>) -> Self {
        let hooks =
            scope.desc.hooks.iter().zip(0..).filter(|(hook, _)| hook.kind == HookKind::Interface);
        let hooks = hooks.map(|(hook, id)| ((&*hook.owner, &*hook.detail), id)).collect();
        Self { signatures: FxHashMap::default(), hooks, writers: FxHashMap::default() }
    }

    fn signatures(&mut self, scope: &Scope<'_>, info: &'a Interface) -> Rc<[Signature<'a>]> {
        let known = self.signatures.entry(&info.name);
        known.or_insert_with(|| signature::signatures(scope, info).into()).clone()
    }

    /// Emits an interface, after all that implement it.
    pub fn define(&mut self, scope: &Scope<'_>, info: &'a Interface, name: &str, out: &mut Output) {
        let (subject, any) = match info.kind {
            InterfaceKind::Op => ("Op", OP),
            InterfaceKind::Type => ("Type", TYPE),
            InterfaceKind::Attr => ("Attribute", ATTRIBUTE),
            InterfaceKind::Dialect => ("Dialect", "::opsmith::Identifier"),
        };
        // A view such as `ShapedType` holds only builtin types.
        let is_handle = |base: &&Rc<Interface>| {
            base.kind == info.kind && (info.kind == InterfaceKind::Op || !is_builtin(base))
        };
        let first_base =
            info.bases.iter().find(is_handle).and_then(|base| scope.interface_path(base));
        let inner = scope.outer(first_base.as_deref().unwrap_or(any));
        let bases: Vec<_> = own_bases(scope, info).map(|path| scope.outer(&path)).collect();
        let supertraits = supertraits(scope, info);
        let (bases, supertraits) = match bases.is_empty() {
            true => (quote!(), quote!()),
            false => (quote!(bases #(#bases),*;), quote!(: [#(#supertraits)+*])),
        };

        let signatures = self.signatures(scope, info);
        let (mut methods, mut statics) = (Vec::new(), Vec::new());
        for (index, signature) in signatures.iter().enumerate() {
            let first = format!(" {}.", markdown::code(&signature.method.name));
            let docs = docs::described(&first, &signature.method.description);
            let text = scope.outer(&signature.text());
            let body =
                self.by_accessor(info, index, signature).or_else(|| signature.default.clone());
            let body = body.iter().map(|body| scope.outer(body));
            let method = quote!(#docs #text #({ #body })*;);
            if signature.is_static { statics.push(method) } else { methods.push(method) }
        }
        let statics = (!statics.is_empty()).then(|| quote!(static { #(#statics)* }));

        let handle_docs = docs::header(&format!("The interface `{name}`"), &info.header);
        let mut trait_docs = docs::line(&format!("The methods of [`{name}`]."));
        let left_out: Vec<_> =
            left_out(info, &signatures).map(|method| markdown::code(&method.name)).collect();
        if !left_out.is_empty() {
            trait_docs.extend(docs::line(&format!(
                "Left out, as Rust lacks their C++ types: {}.",
                left_out.join(", ")
            )));
        }
        let (handle, methods_trait) = (names::ident(name), names::ident(&format!("{name}Methods")));
        let (subject, cpp_name) = (names::ident(subject), &info.name);
        out.items.push(quote! {
            ::opsmith::generated::interface! {
                #handle_docs
                pub struct #handle(#inner) for #subject = #cpp_name;
                #bases
                #trait_docs
                pub trait #methods_trait #supertraits { #(#methods)* }
                #statics
            }
        });
    }

    /// A default body that calls the op's accessor, where each op that implements the interface by
    /// hand has one. Then those ops write only the other methods.
    fn by_accessor(
        &self,
        info: &Interface,
        index: usize,
        signature: &Signature<'_>,
    ) -> Option<String> {
        let writers = self.writers.get(&*info.name)?;
        let arms = writers
            .iter()
            .enumerate()
            .map(|(at, (_, calls))| Some(format!("{at} => {},", calls[index].as_ref()?)));
        let arms: String = arms.collect::<Option<_>>()?;
        let names: Vec<_> = writers.iter().map(|(name, _)| name).collect();
        let (error, otherwise) = match &signature.default {
            Some(default) => (String::new(), default.as_str()),
            None => (
                format!("this op must implement `{}` of `{}`", signature.name, info.class_name),
                "::core::unreachable!()",
            ),
        };
        let position = format!("::opsmith::generated::position::<Self>(&{names:?}, {error:?})");
        Some(format!("match const {{ {position} }} {{ {arms} _ => {{ {otherwise}\n}} }}"))
    }
}
