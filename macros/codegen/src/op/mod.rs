//! The wrapper of an op.

mod accessors;
mod builder;

use opsmith_ods::model::Op;
use proc_macro2::Literal;
use quote::quote;

pub use accessors::Accessor;

use crate::scope::{OP, Scope};
use crate::{Output, docs, markdown, names};

/// Emits the op at `index`, and gives its accessors.
pub fn emit(scope: &Scope<'_>, index: usize, op: &Op, out: &mut Output) -> Vec<Accessor> {
    let desc = &scope.desc.ops[index];
    let name = names::ident(&names::class(&op.class_name));
    let docs = docs::with_deprecation(&markdown::code(&op.name), &op.header);
    out.items.push(quote! {
        #docs
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(clippy::all, clippy::pedantic)]
        pub struct #name(::opsmith::Op);
    });

    let builders = builder::emit(scope, op, desc);
    let (methods, accessors) = accessors::emit(scope, op, desc);
    let (full_name, index, any_op) = (&op.name, Literal::usize_unsuffixed(index), scope.inner(OP));
    out.impls.push(quote! {
        impl #name {
            #[doc = " The op's full name."]
            pub const NAME: &'static str = #full_name;
            #builders
            #(#methods)*
        }

        impl __GeneratedOp for #name {
            const OPSMITH_ID: &'static __rt::Id = &__rt::Id(&DIALECT, #index, #full_name);
            #[inline]
            fn wrap(op: #any_op) -> Self {
                Self(op)
            }
        }

        impl __Deref for #name {
            type Target = #any_op;
            #[inline]
            fn deref(&self) -> &#any_op {
                &self.0
            }
        }
    });
    accessors
}
