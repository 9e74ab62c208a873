//! The type of each pass, with its options and statistics as fields.

mod options;
mod target;

use opsmith_ods::model::Pass;
use proc_macro2::TokenStream;
use quote::quote;

use crate::hooks::{Link, Requirement};
use crate::scope::Scope;
use crate::{Output, docs, markdown, names};
use options::Choices;

pub fn emit(scope: &Scope<'_>, out: &mut Output) {
    let mut choices = Choices::default();
    for pass in &scope.model.passes {
        emit_one(scope, pass, &mut choices, out);
    }
}

fn emit_one<'m>(scope: &Scope<'_>, pass: &'m Pass, choices: &mut Choices<'m>, out: &mut Output) {
    let (class, name) = (names::class(&pass.class_name), &pass.name.value);
    let (ident, field) = (names::ident(&class), |name: &str| names::ident(&names::snake(name)));
    let options: Vec<_> = pass.options.iter().map(|option| field(&option.field)).collect();
    let statistics: Vec<_> = pass.statistics.iter().map(|it| field(&it.field)).collect();
    let (types, defaults): (Vec<_>, Vec<_>) =
        pass.options.iter().map(|option| options::field(scope, option, choices, out)).unzip();
    let option_docs = pass.options.iter().map(|it| field_docs("option", &it.name, &it.description));
    let statistic_docs =
        pass.statistics.iter().map(|it| field_docs("statistic", &it.name, &it.description));
    let docs = docs::with_deprecation(&format!("The pass {}", markdown::code(name)), &pass.header);
    let body = if options.is_empty() && statistics.is_empty() {
        quote!(;)
    } else {
        quote!({
            #(#option_docs pub #options: #types,)*
            #(#statistic_docs pub #statistics: ::opsmith::pass::Statistic,)*
        })
    };
    out.items.push(quote! {
        #docs
        #[derive(Clone, Debug)]
        #[allow(dead_code, clippy::all, clippy::pedantic)]
        pub struct #ident #body
    });

    let target = target::resolve(scope, &pass.target);
    let (op, anchor) = (scope.outer(&target.rust), &target.anchor);
    let (title, summary) = (&pass.class_name, one_line(&pass.header.summary));
    let option_infos =
        pass.options.iter().map(|it| info(quote!(OptionInfo), &it.name, &it.description));
    let statistic_infos =
        pass.statistics.iter().map(|it| info(quote!(StatisticInfo), &it.name, &it.description));
    // Not among the other impls, whose imports could hide the name of the op or of an enum.
    out.items.push(quote! {
        #[automatically_derived]
        #[allow(deprecated, unused_qualifications, clippy::all, clippy::pedantic)]
        impl ::opsmith::pass::PassDef for #ident {
            type Op = #op;

            const INFO: &'static ::opsmith::pass::PassInfo = &::opsmith::pass::PassInfo {
                name: #name,
                title: #title,
                summary: #summary,
                anchor: #anchor,
                options: &[#(#option_infos),*],
                statistics: &[#(#statistic_infos),*],
            };

            fn options(&mut self) -> ::std::vec::Vec<&mut dyn ::opsmith::pass::OptionValue> {
                ::std::vec![#(&mut self.#options),*]
            }

            fn statistics(&self) -> ::std::vec::Vec<&::opsmith::pass::Statistic> {
                ::std::vec![#(&self.#statistics),*]
            }
        }

        #[automatically_derived]
        #[allow(deprecated, unused_qualifications, clippy::all, clippy::pedantic)]
        impl ::core::default::Default for #ident {
            fn default() -> Self {
                Self { #(#options: #defaults,)* #(#statistics: ::core::default::Default::default(),)* }
            }
        }
    });

    let run = format!(
        "fn run(&self, op: {}, ir: &mut opsmith::Ir, cx: &mut opsmith::PassContext) -> opsmith::Result<()>",
        target.rust
    );
    out.links.push(Link {
        kind: "__rt::kinds::Pass".to_owned(),
        owner: class,
        hook: None,
        implementor: None,
        requirement: Some(Requirement {
            record: pass.header.record.clone(),
            reason: "is a pass, and needs a body".to_owned(),
            place: pass.header.place,
            methods_trait: "opsmith::Pass".to_owned(),
            methods: Requirement::unwritten(&[&run]),
        }),
    });
}

fn field_docs(what: &str, name: &str, description: &str) -> TokenStream {
    docs::described(&docs::titled(&format!("The {what} {}", markdown::code(name)), description), "")
}

fn info(kind: TokenStream, name: &str, description: &str) -> TokenStream {
    let description = one_line(description);
    quote!(::opsmith::pass::#kind { name: #name, description: #description })
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
