//! The wrapper of a `NamedAttrDef`, or of an entry of `discardableAttrs`.

use opsmith_ods::model::{DefKind, NamedAttr};
use proc_macro2::Literal;
use quote::quote;

use crate::scope::Scope;
use crate::types::{AS_MUT, CONTEXT, IR, OP, impl_into};
use crate::{Output, docs, markdown, names};

pub fn emit(scope: &Scope<'_>, index: usize, named: &NamedAttr, out: &mut Output) {
    let name = names::ident(&names::class(&named.class_name));
    let docs = docs::header(
        &format!("The attribute {}", markdown::code(&named.scoped_name)),
        &named.header,
    );
    out.items.push(quote! {
        #docs
        #[derive(Clone, Copy, Debug)]
        #[allow(dead_code, clippy::all, clippy::pedantic)]
        pub struct #name;
    });

    let view = scope.view_or_any(&named.value_type, scope.model.cpp_namespace(), DefKind::Attr);
    let (value, given) = (scope.inner(&view), scope.inner(&impl_into(&view)));
    let (ir, context, option) =
        (scope.inner(IR), scope.inner(CONTEXT), scope.inner("::core::option::Option"));
    let (op, as_mut) = (scope.inner(&impl_into(OP)), scope.inner(AS_MUT));
    let (mnemonic, scoped, index) =
        (&*named.mnemonic, &named.scoped_name, Literal::usize_unsuffixed(index));
    out.impls.push(quote! {
        const _: () = {
            static NAMED: __rt::NamedAttr = __rt::NamedAttr {
                dialect: &DIALECT,
                index: #index,
                mnemonic: ::opsmith::registry::StaticName::new(#mnemonic),
                scoped: ::opsmith::registry::StaticName::new(#scoped),
            };

            impl #name {
                #[doc = " Its name on an op that declares it."]
                pub const MNEMONIC: &'static str = #mnemonic;
                #[doc = " Its name on any other op."]
                pub const SCOPED_NAME: &'static str = #scoped;

                #[doc = " The name that it has on `op`."]
                #[inline]
                pub fn name(ir: &#ir, op: #op) -> ::opsmith::Identifier {
                    NAMED.name(ir, op.into())
                }

                #[doc = " Whether `attribute` has the scoped name."]
                #[inline]
                pub fn is(ctx: &#context, attribute: ::opsmith::NamedAttribute) -> bool {
                    attribute.name == NAMED.scoped.identifier(ctx)
                }

                #[doc = " Whether `attribute` has the mnemonic as its name."]
                #[inline]
                pub fn is_inherent(ctx: &#context, attribute: ::opsmith::NamedAttribute) -> bool {
                    attribute.name == NAMED.mnemonic.identifier(ctx)
                }

                #[doc = " Whether `op` has it."]
                #[inline]
                pub fn has(ir: &#ir, op: #op) -> bool {
                    NAMED.get(ir, op.into()).is_some()
                }

                #[doc = " Its value on `op`."]
                #[inline]
                pub fn get(ir: &#ir, op: #op) -> #option<#value> {
                    NAMED.get(ir, op.into())?.cast(ir)
                }

                #[doc = " Its value on `op`, or else on the nearest ancestor that has one. The search ends with"]
                #[doc = " the first op that is isolated from above."]
                #[inline]
                pub fn lookup(ir: &#ir, op: #op) -> #option<#value> {
                    NAMED.lookup(ir, op.into())
                }

                #[doc = " Sets it on `op`."]
                #[inline]
                pub fn set(ir: &mut impl #as_mut<#ir>, op: #op, value: #given) {
                    NAMED.set(ir.as_mut(), op.into(), ::core::convert::Into::into(value.into()));
                }

                #[doc = " Removes it from `op`, and returns its value."]
                #[inline]
                pub fn remove(ir: &mut #ir, op: #op) -> #option<#value> {
                    NAMED.remove(ir, op.into())?.cast(ir)
                }

                #[doc = " `value` under the scoped name, for an op that is being built."]
                #[inline]
                pub fn create(ctx: &#context, value: #given) -> ::opsmith::NamedAttribute {
                    ::opsmith::NamedAttribute { name: NAMED.name_to_set(ctx), value: ::core::convert::Into::into(value.into()) }
                }
            }
        };
    });
}
