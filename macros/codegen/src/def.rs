//! The wrapper of a `TypeDef` or an `AttrDef`.

use opsmith_ods::model::{Def, DefKind};
use opsmith_schema::DefDesc;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::held::Held;
use crate::names::{self, Locals};
use crate::op::Accessor;
use crate::scope::Scope;
use crate::types::CONTEXT;
use crate::{Output, builtin, docs, markdown};

/// Emits the definition that is at `index` in the embedded description, and gives its accessors.
pub fn emit(
    scope: &Scope<'_>,
    index: usize,
    def: &Def,
    desc: &DefDesc,
    out: &mut Output,
) -> Vec<Accessor> {
    let name = names::ident(&names::class(&def.class_name));
    let (sigil, cast) = match def.kind {
        DefKind::Type => ('!', quote!(::opsmith::types::TypeCast)),
        DefKind::Attr => ('#', quote!(::opsmith::attributes::AttrCast)),
    };
    let full_name = match &def.mnemonic {
        Some(mnemonic) => format!("{}.{mnemonic}", def.dialect.name),
        None => def.name.clone(),
    };
    let docs = docs::with_deprecation(&markdown::code(&format!("{sigil}{full_name}")), &def.header);
    let base = scope.outer(builtin::any(def.kind));
    out.items.push(quote! {
        #docs
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(clippy::all, clippy::pedantic)]
        pub struct #name(#base);
    });

    let context = scope.inner(CONTEXT);
    let mut locals = Locals::default();
    locals.add("ctx");
    let (mut accessors, mut methods) = (Vec::<Accessor>::new(), Vec::new());
    let (mut arguments, mut types, mut encoded) = (Vec::new(), Vec::new(), Vec::new());
    for (at, (parameter, desc)) in def.parameters.iter().zip(&desc.params).enumerate() {
        let getter = names::parameter(&parameter.name);
        let given = Held::given_parameter(scope, parameter, desc);
        let read = if desc.default.is_some() {
            Held::parameter(scope, parameter, desc)
        } else {
            given.clone()
        };
        let argument = names::ident(&locals.add(&getter));
        types.push(scope.inner(&given.argument()));
        encoded.push(given.encode(scope, &names::ident("ctx"), &argument));
        arguments.push(argument);

        let doc = docs::titled(&format!("The parameter `{getter}`"), &parameter.summary);
        let (ident, at) = (names::ident(&getter), Literal::usize_unsuffixed(at));
        let (ty, codec) = (scope.inner(&read.get), scope.inner(&read.codec));
        methods.push(quote! {
            #[doc = #doc]
            #[inline]
            pub fn #ident(self, ctx: &#context) -> #ty {
                __rt::param::<#codec>(ctx, self.0, #at)
            }
        });
        if let Some(item) = Held::item(scope, parameter, desc) {
            methods.push(iterator(scope, def, &getter, &at, &item));
        }
        accessors.push(Accessor { name: getter, ty: read.get, is_setter: false });
    }

    let index = Literal::usize_unsuffixed(index);
    out.impls.push(quote! {
        impl #name {
            #[doc = " The full name."]
            pub const NAME: &'static str = #full_name;

            #[doc = " The instance with these parameters. Panics where `try_new` fails."]
            #[inline]
            #[track_caller]
            pub fn new(ctx: &#context #(, #arguments: #types)*) -> Self {
                __rt::valid(Self::try_new(ctx #(, #arguments)*))
            }

            #[doc = " The instance with these parameters, unless they break its definition."]
            #[inline]
            pub fn try_new(
                ctx: &#context #(, #arguments: #types)*
            ) -> ::core::result::Result<Self, ::opsmith::types::InvalidValue> {
                __rt::make(ctx, Self::OPSMITH_ID, &[#(#encoded),*]).map(Self)
            }

            #(#methods)*
        }

        __rt::def_view!(#name, #base, #cast, __rt::Id(&DIALECT, #index, #full_name));
    });
    accessors
}

/// The method that reads a list without copying it.
fn iterator(scope: &Scope<'_>, def: &Def, getter: &str, at: &Literal, item: &Held) -> TokenStream {
    let is_taken = |name: &str| def.parameters.iter().any(|it| names::parameter(&it.name) == name);
    let name = names::ident(&names::unused(format!("iter_{getter}"), is_taken));
    let doc = format!(" The items of `{getter}`, with no copy.");
    let (context, ty, codec) =
        (scope.inner(CONTEXT), scope.inner(&item.get), scope.inner(&item.codec));
    quote! {
        #[doc = #doc]
        #[inline]
        pub fn #name(self, ctx: &#context) -> impl ::core::iter::ExactSizeIterator<Item = #ty> + '_ {
            __rt::items::<#codec>(ctx, self.0, #at)
        }
    }
}
