//! Ties each op, type and attribute to the interfaces that it lists.

use opsmith_ods::model::{Header, Interface, InterfaceUse};
use opsmith_schema::OpDesc;
use proc_macro2::TokenStream;
use quote::quote;

use super::signature::Signature;
use super::{Interfaces, accessor, core, is_builtin};
use crate::hooks::{Link, Requirement};
use crate::op::Accessor;
use crate::scope::{IR, Scope, VALUE};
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
        used: &'a InterfaceUse,
        out: &mut Output,
    ) {
        let info = &*used.interface;
        let Some(handle) = scope.interface_path(info) else { return };
        let hook = self.hooks.get(&(owner.name, &*info.name)).copied();
        let methods = match (core::methods(&info.name), owner.op) {
            (Some(methods), Some(op)) => core_methods(scope, owner, op, info, methods, out),
            _ if is_builtin(info) => return,
            _ => self.methods(scope, owner, used, &handle, out),
        };
        // The base library's own defaults need no hook, even where they do not carry over.
        let methods = methods.filter(|_| hook.is_some() || !info.is_core);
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

/// The methods that the user must write, unless the description or the getters meet the interface.
fn core_methods(
    scope: &Scope<'_>,
    owner: &Owner<'_>,
    op: &OpDesc,
    info: &Interface,
    methods: &[&str],
    out: &mut Output,
) -> Option<Vec<(String, Option<String>)>> {
    let operands = ["condition", "true_value", "false_value"];
    let has_getter = |name: &&str| {
        owner.accessors.iter().any(|getter| getter.name == *name && getter.ty == VALUE)
    };
    if info.class_name == core::SELECT_LIKE && operands.iter().all(has_getter) {
        let (rust, operands) = (names::ident(&owner.rust), operands.map(names::ident));
        let (ir, value) = (scope.inner(IR), scope.inner(VALUE));
        out.impls.push(quote! {
            impl ::opsmith::interfaces::SelectLikeOpInterfaceMethods for #rust {
                #(#[inline] fn #operands(self, ir: &#ir) -> #value { #rust::#operands(self, ir) })*
            }
        });
        return None;
    }
    (!op.meets(&info.name)).then(|| Requirement::unwritten(methods))
}
