//! Ties each op, type and attribute to the interfaces that it lists.

use std::rc::Rc;

use opsmith_ods::model::{Header, InterfaceUse, Trait};
use opsmith_schema::OpDesc;
use proc_macro2::TokenStream;
use quote::quote;

use super::signature::Signature;
use super::{Interfaces, accessor, core, is_builtin};
use crate::hooks::{Link, Requirement};
use crate::op::Accessor;
use crate::scope::Scope;
use crate::types::{IR, VALUE};
use crate::{Output, names};

/// An op, a type or an attribute that is emitted here.
pub struct Owner<'a> {
    pub header: &'a Header,
    /// Its full name in the description.
    pub name: &'a str,
    /// Its Rust type.
    pub rust: String,
    /// Its `Implementor`.
    pub implementor: TokenStream,
    pub op: Option<&'a OpDesc>,
    pub accessors: Vec<Accessor>,
}

impl<'a> Interfaces<'a> {
    pub fn implement(
        &mut self,
        scope: &Scope<'_>,
        owner: &Owner<'_>,
        traits: &'a [Rc<Trait>],
        out: &mut Output,
    ) {
        // Bases are listed first, and are needed where a trait that extends theirs is.
        let (first, mut needed) = (out.links.len(), Vec::new());
        for used in traits.iter().rev().filter_map(|listed| listed.as_interface()) {
            let info = &used.interface;
            if self.implement_one(scope, owner, used, needed.contains(&&info.name), out) {
                let extended =
                    info.bases.iter().filter(|base| is_builtin(info) || !is_builtin(base));
                // The runtime's traits extend only each other.
                let in_runtime = |name: &str| core::methods(name).is_some();
                let names = extended.map(|base| &base.name);
                needed.extend(names.filter(|base| !in_runtime(&info.name) || in_runtime(base)));
            }
        }
        out.links[first..].reverse();
    }

    /// Tells whether the owner has to have the trait.
    fn implement_one(
        &mut self,
        scope: &Scope<'_>,
        owner: &Owner<'_>,
        used: &'a InterfaceUse,
        is_extended: bool,
        out: &mut Output,
    ) -> bool {
        let info = &*used.interface;
        let Some(handle) = scope.interface_path(info) else { return false };
        let hook = self.hooks.get(&(owner.name, &*info.name)).copied();
        // The base library's own defaults need no hook, even where they do not carry over.
        let is_called = hook.is_some() && info.name != core::ARG_AND_RESULT_ATTRS;
        let mut is_needed = is_extended || is_called || !info.is_core;
        let methods = match (core::methods(&info.name), owner.op) {
            _ if info.name == core::SELECT_LIKE && select_like(scope, owner, out) => None,
            (Some(_), Some(op)) if op.meets(&info.name) => {
                is_needed = is_extended;
                Some(Vec::new())
            }
            (Some(methods), _) => {
                Some(Requirement::unwritten(core::listed(used).as_deref().unwrap_or(methods)))
            }
            _ if is_builtin(info) => return false,
            _ => self.methods(scope, owner, used, &handle, out),
        };
        let methods = methods.filter(|_| is_needed);
        let requirement = methods.map(|methods| Requirement {
            record: owner.header.record.clone(),
            reason: format!("lists `{}`", info.class_name),
            place: hook.map_or(owner.header.place, |hook| scope.hook_places[hook as usize]),
            methods_trait: format!("{handle}Methods"),
            methods,
        });
        let implementor = Some(owner.implementor.clone());
        out.links.push(Link {
            kind: handle,
            owner: owner.rust.clone(),
            hook,
            implementor,
            requirement,
        });
        is_needed
    }

    /// Implements the interface if accessors and defaults are enough. Otherwise gives the methods
    /// that the user must write.
    fn methods(
        &mut self,
        scope: &Scope<'_>,
        owner: &Owner<'_>,
        used: &'a InterfaceUse,
        handle: &str,
        out: &mut Output,
    ) -> Option<Vec<(String, Option<String>)>> {
        let info = &*used.interface;
        let signatures = self.signatures(scope, info);
        let is_overridden = |signature: &Signature<'_>| {
            used.overridden.iter().any(|name| name.value == signature.method.name)
        };
        let is_needed =
            |signature: &Signature<'_>| signature.default.is_none() || is_overridden(signature);
        let call = |signature: &Signature<'_>, subject| {
            accessor::call(signature, &owner.rust, subject, &owner.accessors)
                .filter(|_| !is_overridden(signature))
        };
        let calls = signatures.iter().map(|signature| (signature, call(signature, "self")));
        let calls: Vec<_> =
            calls.filter(|(signature, call)| call.is_some() || is_needed(signature)).collect();
        if calls.iter().any(|(_, call)| call.is_none()) {
            let subject = "::opsmith::generated::GeneratedOp::wrap(*self)";
            let by_default =
                signatures.iter().map(|signature| owner.op.and(call(signature, subject)));
            self.writers
                .entry(&info.name)
                .or_default()
                .push((owner.name.to_owned(), by_default.collect()));
            return Some(
                calls.into_iter().map(|(signature, call)| (signature.text(), call)).collect(),
            );
        }
        let methods = calls.iter().filter_map(|(signature, call)| {
            Some(scope.outer(&format!("#[inline] {} {{ {} }}", signature.text(), call.as_ref()?)))
        });
        // The binder defers the bound, so that a missing base is reported once, as a missing hook.
        let (rust, methods_trait) =
            (names::ident(&owner.rust), scope.outer(&format!("{handle}Methods")));
        let bases = super::supertraits(scope, info);
        let bounds = (!bases.is_empty()).then(|| quote!(where #(for<'deferred> #rust: #bases),*));
        out.items.push(quote! {
            #[allow(deprecated, clippy::all, clippy::pedantic)]
            impl #methods_trait for #rust #bounds { #(#methods)* }
        });
        None
    }
}

/// Implements `SelectLikeOpInterface`, if the getters meet it.
fn select_like(scope: &Scope<'_>, owner: &Owner<'_>, out: &mut Output) -> bool {
    let operands = ["condition", "true_value", "false_value"];
    let has_getter = |name: &&str| {
        owner.accessors.iter().any(|getter| getter.name == *name && getter.ty == VALUE)
    };
    let is_met = operands.iter().all(has_getter);
    if is_met {
        let (rust, operands) = (names::ident(&owner.rust), operands.map(names::ident));
        let (ir, value) = (scope.inner(IR), scope.inner(VALUE));
        out.impls.push(quote! {
            impl ::opsmith::interfaces::SelectLikeOpInterfaceMethods for #rust {
                #(#[inline] fn #operands(self, ir: &#ir) -> #value { #rust::#operands(self, ir) })*
            }
        });
    }
    is_met
}
