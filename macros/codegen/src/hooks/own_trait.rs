//! A dialect's own native traits, and the C++ verifiers of its interfaces.

use std::collections::{BTreeMap, BTreeSet};

use opsmith_ods::cpp;
use opsmith_schema::{HookId, OpTrait};
use proc_macro2::TokenStream;
use quote::quote;

use super::OwnTrait;
use crate::scope::Scope;
use crate::types::{IR, OP};
use crate::{Output, markdown, names};

pub fn emit(scope: &Scope<'_>, out: &mut Output) {
    let traits = scope.desc.ops.iter().flat_map(|op| &op.traits);
    let foreign: BTreeMap<HookId, &str> = traits
        .filter_map(|found| match found {
            OpTrait::Foreign { name, hook, .. } => Some((*hook, &**name)),
            _ => None,
        })
        .collect();
    let mut with_handle: BTreeSet<_> =
        scope.model.interfaces.iter().map(|info| &*info.name).collect();
    for (hook, name) in foreign {
        let template = name.split('<').next().unwrap_or(name);
        let class = cpp::unqualified(template);
        let own = OwnTrait {
            name: format!("{}Verifier", names::class(class)),
            doc: format!(
                " The verifier of {}. The dialect's type implements it.",
                markdown::code(name)
            ),
            methods: vec![(
                format!("fn verify(op: {OP}, ir: &{IR}) -> ::opsmith::Result<()>"),
                " Checks an op that lists it.",
            )],
            glue: quote!(__rt::Hook::Verify(__T::verify)),
            reason: format!("lists `{class}`, which C++ verifies"),
        };
        own.emit(scope, &[hook], out);
        if with_handle.insert(template) {
            let wanted = format!("{}Trait", names::class(class));
            let name = scope.fresh(&wanted, scope.hook_places[hook as usize]);
            out.items.push(handle(&name, template));
        }
    }
}

/// The view of the ops that list a trait.
fn handle(name: &str, cpp_name: &str) -> TokenStream {
    let name = names::ident(name);
    let doc = format!(" An op, of any dialect, that lists {}.", markdown::code(cpp_name));
    quote! {
        #[doc = #doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(dead_code)]
        pub struct #name(::opsmith::Op);

        impl ::opsmith::OpCast for #name {
            fn cast(ir: &::opsmith::Ir, op: ::opsmith::Op) -> ::core::option::Option<Self> {
                ::opsmith::generated::has_own_trait(ir, op, #cpp_name).then_some(Self(op))
            }
        }

        impl ::core::convert::From<#name> for ::opsmith::Op {
            fn from(op: #name) -> Self {
                op.0
            }
        }

        impl ::core::ops::Deref for #name {
            type Target = ::opsmith::Op;

            fn deref(&self) -> &::opsmith::Op {
                &self.0
            }
        }
    }
}
