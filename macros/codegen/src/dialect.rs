//! The dialect's type, and the `static` that every wrapper refers to.

use std::borrow::Cow;

use opsmith_ods::model::Dialect;
use opsmith_schema::{Codec, DialectDesc};
use proc_macro2::Literal;
use quote::quote;

use crate::scope::Scope;
use crate::{Output, docs, markdown, names};

/// Emits the dialect, after all that links a hook.
pub fn emit(scope: &Scope<'_>, dialect: &Dialect, out: &mut Output) {
    let (ident, name) = (names::ident(&names::class(&dialect.class_name)), &dialect.name);
    let docs = docs::header(&format!("The dialect {}", markdown::code(name)), &dialect.header);
    let item = quote! {
        #docs
        #[derive(Clone, Copy, Debug, Default)]
        #[allow(dead_code, clippy::all, clippy::pedantic)]
        pub struct #ident;
    };
    out.items.insert(0, item);

    // No record says that a dialect can be inlined: it is enough to write the impl.
    let inliner = quote!(::opsmith::interfaces::DialectInlinerInterface);
    let mut interfaces =
        vec![quote!((__Implementor::Dialect, __rt::Probe::<#inliner, #ident>::HOOK))];
    for link in &out.links {
        let probe = link.probe(scope);
        out.supplied.extend(link.hook.map(Literal::u32_unsuffixed).map(|id| quote!((#id, #probe))));
        interfaces
            .extend(link.implementor.iter().map(|implementor| quote!((#implementor, #probe))));
    }
    let (bytes, supplied) = (Literal::byte_string(&description(scope).encode()), &out.supplied);
    let mut dependencies = scope.dependencies.take();
    dependencies.extend(scope.extended_module().map(|module| format!("{module}::{ident}")));
    let dependencies = dependencies.iter().map(|path| scope.outer(path));
    out.impls.push(quote! {
        impl ::opsmith::Dialect for #ident {
            const NAME: &'static str = #name;

            #[inline]
            fn definition() -> &'static ::opsmith::registry::StaticDialect {
                &DIALECT
            }
        }

        /// Stands for a trait of the dialect's own, by its first hook.
        struct __Own<const HOOK: u32>;

        static DIALECT: ::opsmith::registry::StaticDialect = ::opsmith::registry::StaticDialect::new(|| {
            const HOOKS: &[__rt::Supplied<u32>] = &[#(#supplied),*];
            const INTERFACES: &[__rt::Supplied<__Implementor>] = &[#(#interfaces),*];
            let dependencies = [#(<#dependencies as ::opsmith::Dialect>::definition()),*];
            __rt::link(#bytes, HOOKS, INTERFACES, &dependencies)
        });
    });
}

/// The description without what another module has, where this file only adds to the dialect.
fn description<'a>(scope: &Scope<'a>) -> Cow<'a, DialectDesc> {
    fn own<M, D>(descs: &mut Vec<D>, models: &[M], is_own: impl Fn(&M) -> bool) {
        let mut models = models.iter();
        descs.retain(|_| models.next().is_some_and(&is_own));
    }
    if scope.extended_module().is_none() {
        return Cow::Borrowed(scope.desc);
    }
    let (model, mut desc) = (scope.model, scope.desc.clone());
    own(&mut desc.types, &model.types, |def| scope.module_of_def(def).is_none());
    own(&mut desc.attrs, &model.attrs, |def| scope.module_of_def(def).is_none());
    own(&mut desc.named_attrs, &model.named_attrs, |named| !scope.is_elsewhere(named));
    Cow::Owned(desc)
}
