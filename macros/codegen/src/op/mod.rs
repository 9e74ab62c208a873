//! The wrapper of an op.
//!
//! Most of a large dialect's build is rustc's checking of these, so each body is one plain call.

mod accessors;
mod builder;

use opsmith_ods::model::Op;
use proc_macro2::Literal;
use quote::quote;

pub use accessors::Accessor;

use crate::scope::Scope;
use crate::{Output, docs, markdown, names};

/// Emits the op at `index`, and gives its accessors.
pub fn emit(scope: &Scope<'_>, index: usize, op: &Op, out: &mut Output) -> Vec<Accessor> {
    let desc = &scope.desc.ops[index];
    let class = names::class(&op.class_name);
    let name = names::ident(&class);
    let docs = docs::with_deprecation(&markdown::code(&op.name), &op.header);
    out.items.push(quote! {
        #docs
        #[allow(clippy::all, clippy::pedantic)]
        pub struct #name { op: ::opsmith::Op }
    });

    let builders = builder::emit(scope, op, desc);
    let (methods, accessors) = accessors::emit(scope, op, desc);
    let (full_name, index) = (&op.name, Literal::usize_unsuffixed(index));
    out.impls.push(quote! {
        impl #name {
            #[doc = " The op's full name."]
            pub const NAME: &'static str = #full_name;
            #builders
            #(#methods)*
        }
    });
    out.op_views.extend(quote!(#name #class #index #full_name,));
    accessors
}
