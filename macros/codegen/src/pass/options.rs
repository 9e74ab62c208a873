//! The fields that hold options.

use opsmith_ods::model::{OptionCase, OptionValue, PassOption};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::scope::Scope;
use crate::{Output, docs, markdown, names};

/// The enums that are emitted. Options with the same type and cases share one.
pub type Choices<'m> = Vec<(&'m str, &'m [OptionCase], Ident)>;

/// The type of an option's field, and its default.
pub fn field<'m>(
    scope: &Scope<'_>,
    option: &'m PassOption,
    choices: &mut Choices<'m>,
    out: &mut Output,
) -> (TokenStream, TokenStream) {
    let primitive = |default: TokenStream| {
        let ty = names::ident(&option.value.expected());
        (quote!(#ty), default)
    };
    let (ty, default) = match &option.value {
        OptionValue::Bool(default) => primitive(quote!(#default)),
        OptionValue::Integer { default, .. } => primitive(scope.outer(&default.to_string())),
        OptionValue::Float(_, default) => primitive(scope.outer(&format!("{default:?}"))),
        OptionValue::String(default) => {
            (quote!(::std::string::String), quote!(::std::string::String::from(#default)))
        }
        OptionValue::Choice { class_name, cases, default } => {
            let known = choices.iter().find(|it| (it.0, it.1) == (class_name, cases));
            let ident = known.map(|it| it.2.clone()).unwrap_or_else(|| {
                let ident =
                    names::ident(&scope.fresh(&names::class(class_name), option.name.place));
                emit_choice(&ident, option, cases, out);
                choices.push((class_name, cases, ident.clone()));
                ident
            });
            let variant = &variants(cases)[*default];
            (quote!(#ident), quote!(#ident::#variant))
        }
    };
    if option.is_list {
        (quote!(::std::vec::Vec<#ty>), quote!(::std::vec::Vec::new()))
    } else {
        (ty, default)
    }
}

/// The variant of each case. Two spellings of one symbol have the same.
fn variants(cases: &[OptionCase]) -> Vec<Ident> {
    cases.iter().map(|case| names::ident(&names::class(&case.symbol))).collect()
}

fn emit_choice(ident: &Ident, option: &PassOption, cases: &[OptionCase], out: &mut Output) {
    let variants = variants(cases);
    let is_first = |&(index, variant): &(usize, &Ident)| !variants[..index].contains(variant);
    let declared = variants.iter().enumerate().filter(is_first).map(|(index, variant)| {
        let doc = docs::titled(&markdown::code(&cases[index].spelling), &cases[index].description);
        quote!(#[doc = #doc] #variant)
    });
    let docs = docs::line(&format!("A value of the option {}.", markdown::code(&option.name)));
    out.items.push(quote! {
        #docs
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[allow(dead_code, non_camel_case_types, clippy::all, clippy::pedantic)]
        pub enum #ident { #[default] #(#declared),* }
    });
    let spellings: Vec<_> = cases.iter().map(|case| Literal::string(&case.spelling)).collect();
    let expected = option.value.expected();
    out.items.push(quote! {
        #[automatically_derived]
        #[allow(unreachable_patterns, unused_qualifications, clippy::all, clippy::pedantic)]
        impl ::opsmith::pass::OptionValue for #ident {
            fn set(&mut self, text: &str) -> bool {
                *self = match text { #(#spellings => Self::#variants,)* _ => return false };
                true
            }

            fn show(&self) -> ::std::string::String {
                match self { #(Self::#variants => #spellings,)* }.into()
            }

            fn expected(&self) -> ::std::string::String {
                #expected.into()
            }
        }
    });
}
