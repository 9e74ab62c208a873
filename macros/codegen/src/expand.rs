//! Runs the emitters in order.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::interface::{Interfaces, Owner};
use crate::scope::Scope;
use crate::{
    Output, Show, def, dialect, enums, hooks, interface, named_attr, names, op, pass, pattern,
};

pub fn definitions(scope: &Scope<'_>) -> Output {
    let (model, mut out) = (scope.model, Output::default());
    let mut interfaces = Interfaces::new(scope);
    let implementor = |kind: &str, index| {
        let (kind, index) = (names::ident(kind), Literal::usize_unsuffixed(index));
        quote!(__Implementor::#kind(#index))
    };

    for (index, (op, desc)) in model.ops.iter().zip(&scope.desc.ops).enumerate() {
        let accessors = op::emit(scope, index, op, &mut out);
        let (rust, implementor) = (names::class(&op.class_name), implementor("Op", index));
        let owner = Owner {
            header: &op.header,
            name: &op.name,
            rust,
            implementor,
            op: Some(desc),
            accessors,
        };
        interfaces.implement(scope, &owner, &op.traits, &mut out);
    }
    for (kind, defs, descs) in
        [("Type", &model.types, &scope.desc.types), ("Attr", &model.attrs, &scope.desc.attrs)]
    {
        let own = defs.iter().zip(descs).filter(|(def, _)| scope.module_of_def(def).is_none());
        for (index, (def, desc)) in own.enumerate() {
            let accessors = def::emit(scope, index, def, desc, &mut out);
            let (rust, implementor) = (names::class(&def.class_name), implementor(kind, index));
            let owner = Owner {
                header: &def.header,
                name: &desc.name,
                rust,
                implementor,
                op: None,
                accessors,
            };
            interfaces.implement(scope, &owner, &def.traits, &mut out);
        }
    }
    for (index, named) in
        model.named_attrs.iter().filter(|named| !scope.is_elsewhere(named)).enumerate()
    {
        named_attr::emit(scope, index, named, &mut out);
    }
    for info in model.enums.iter().filter(|info| scope.module_of_enum(info).is_none()) {
        enums::emit(scope, info, &scope.enum_path(info).unwrap_or_default(), &mut out);
    }
    for info in &model.interfaces {
        if !interface::is_builtin(info) && scope.module_of_interface(info).is_none() {
            interfaces.define(
                scope,
                info,
                &scope.interface_path(info).unwrap_or_default(),
                &mut out,
            );
        }
    }
    hooks::emit(scope, &mut out);
    pass::emit(scope, &mut out);
    if let Some(dialect) = &model.dialect {
        dialect::emit(scope, dialect, &mut out);
    }
    pattern::emit(scope, &mut out);
    out
}

/// A dialect's Rust, in pieces that are each some whole items.
pub struct Expansion {
    /// What the user names.
    pub items: Vec<TokenStream>,
    /// What goes into the [`anonymous_block`].
    pub impls: Vec<TokenStream>,
}

pub fn assemble(scope: &Scope<'_>, out: Output, show: Show<'_>) -> Expansion {
    let required = out.links.iter().filter(|_| !scope.options.optional_hooks);
    let demands: Vec<TokenStream> = required.filter_map(|link| link.demand(scope, show)).collect();
    let (imports, ops) = (scope.imports(), &out.op_views);
    let op_views = (!ops.is_empty()).then(|| quote!(__rt::op_views!(DIALECT: #ops);));
    let head = quote! {
        use ::opsmith::generated::{
            self as __rt, GeneratedDef as _, GeneratedOp as _, Unsupplied as _, codec as __codec,
        };
        use ::opsmith::registry::Implementor as __Implementor;
        #(use #imports;)*

        #op_views
    };
    let impls = [head].into_iter().chain(out.impls).chain(demands).collect();
    Expansion { items: out.items, impls }
}

/// Holds everything that needs no name outside.
pub fn anonymous_block(impls: &[TokenStream]) -> TokenStream {
    quote! {
        #[allow(dead_code, deprecated, unreachable_code, unreachable_patterns, unused_imports, unused_parens, unused_qualifications, unused_variables)]
        #[allow(clippy::all, clippy::pedantic)]
        const _: () = { #(#impls)* };
    }
}
