//! The functions that predicates call.

use opsmith_schema::expr::{Signature, Sort};
use opsmith_schema::{HookDesc, HookId, HookKind};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Host, OwnTrait};
use crate::names::{self, Locals};
use crate::scope::Scope;
use crate::types::{
    ATTRIBUTE, BLOCK, BUILDER, CONTEXT, IR, OP, REGION, STRING, TYPE, VALUE, option_of, vec_of,
};
use crate::{Output, markdown};

/// Emits the functions of a host. Those among `rewriting` get the rewriter.
pub fn emit_functions(scope: &Scope<'_>, host: &Host<'_>, rewriting: &[HookId], out: &mut Output) {
    for (hook, id) in host.hooks.iter().zip(0..) {
        let Some(signature) = &hook.signature else { continue };
        if let Some(path) = &signature.rust_path {
            let hook = glue(signature, &scope.outer(path));
            out.supplied.push(quote!((#id, ::core::option::Option::Some(#hook))));
        } else {
            let rewrites = rewriting.contains(&id);
            function(host, hook, signature, rewrites).emit_for(scope, host, &[id], out);
        }
    }
}

pub fn emit(scope: &Scope<'_>, out: &mut Output) {
    if let Some(host) = Host::of_dialect(scope) {
        emit_functions(scope, &host, &[], out);
    }
}

fn function(host: &Host<'_>, hook: &HookDesc, signature: &Signature, rewrites: bool) -> OwnTrait {
    let mut locals = Locals::default();
    let first = if rewrites {
        format!("rewriter: &mut {BUILDER}<'_>")
    } else if signature.needs_ir() {
        format!("ir: &{IR}")
    } else {
        format!("ctx: &{CONTEXT}")
    };
    let parameters = signature
        .params
        .iter()
        .map(|sort| format!(", {}: {}", locals.add(noun(sort)), rust_type(sort)));
    let (name, parameters) = (names::snake(&signature.name), parameters.collect::<String>());
    let method = format!(
        "fn {}({first}{parameters}) -> {}",
        names::escaped(&name),
        rust_type(&signature.result)
    );
    let detail = hook.detail.split_whitespace().collect::<Vec<_>>().join(" ");
    let ident = names::ident(&name);
    OwnTrait {
        name: names::class(&name) + host.suffix,
        doc: format!(
            " What stands for the C++ {}. [`{}`] implements it.",
            markdown::code(&detail),
            host.ty
        ),
        methods: vec![(method, " Computes it.")],
        glue: if rewrites { rewriting_glue } else { glue }(signature, &quote!(__T::#ident)),
        reason: match hook.kind {
            HookKind::Function => format!("calls the C++ function `{detail}`"),
            _ => "has a C++ expression that cannot be translated".to_owned(),
        },
    }
}

fn glue(signature: &Signature, function: &TokenStream) -> TokenStream {
    let first = if signature.needs_ir() { quote!(__call.ir()?) } else { quote!(__call.context()) };
    let indexes = (0..signature.params.len()).map(Literal::usize_unsuffixed);
    quote! {
        __rt::Hook::Function(|__call| {
            let result = #function(#first #(, __call.arg(#indexes)?)*);
            ::core::option::Option::Some(::core::convert::From::from(result))
        })
    }
}

fn rewriting_glue(signature: &Signature, function: &TokenStream) -> TokenStream {
    let indexes = (0..signature.params.len()).map(Literal::usize_unsuffixed);
    quote! {
        __rt::Hook::Rewrite(|__rewriter, __args| {
            use ::opsmith::generated::FromDatum;
            let result = #function(__rewriter #(, FromDatum::from_datum(&__args[#indexes])?)*);
            ::core::option::Option::Some(::core::convert::From::from(result))
        })
    }
}

pub fn rust_type(sort: &Sort) -> String {
    let plain = match sort {
        Sort::Bool => "bool",
        Sort::Int => "i64",
        Sort::Float => "f64",
        Sort::String => STRING,
        Sort::Type => TYPE,
        Sort::Attribute => ATTRIBUTE,
        Sort::Value => VALUE,
        Sort::Op => OP,
        Sort::Region => REGION,
        Sort::Block => BLOCK,
        Sort::Any => "::opsmith::Datum",
        Sort::List(element) => return vec_of(&rust_type(element)),
        Sort::Optional(element) => return option_of(&rust_type(element)),
    };
    plain.to_owned()
}

/// A name for a parameter.
fn noun(sort: &Sort) -> &'static str {
    match sort {
        Sort::Type => "ty",
        Sort::Attribute => "attribute",
        Sort::Op => "op",
        Sort::Region => "region",
        Sort::Block => "block",
        Sort::List(_) => "items",
        Sort::Optional(element) => noun(element),
        _ => "value",
    }
}
