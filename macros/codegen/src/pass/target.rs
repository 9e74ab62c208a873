//! The Rust type of the op that a pass runs on.

use opsmith_ods::cpp;
use opsmith_ods::model::{Entity, PassTarget};
use proc_macro2::TokenStream;
use quote::quote;

use crate::scope::Scope;
use crate::types::OP;
use crate::{interface, names};

const MODULE: &str = "::opsmith::builtin::ModuleOp";

pub struct Target {
    pub rust: String,
    /// The op's name, as an `Option<&str>`.
    pub anchor: TokenStream,
}

pub fn resolve(scope: &Scope<'_>, target: &PassTarget) -> Target {
    let unnamed = |rust: String| Target { rust, anchor: quote!(::core::option::Option::None) };
    let typed = |rust: String| {
        let ty = scope.outer(&rust);
        Target {
            rust,
            anchor: quote!(::core::option::Option::Some(<#ty as ::opsmith::OpKind>::NAME)),
        }
    };
    let own = |name: &str| scope.model.ops.iter().find(|op| op.name == name);
    match target {
        PassTarget::Any => unnamed(OP.to_owned()),
        PassTarget::Named(name) if name == "builtin.module" => typed(MODULE.to_owned()),
        PassTarget::Named(name) => match own(name) {
            Some(op) => typed(names::class(&op.class_name)),
            None => {
                Target { rust: OP.to_owned(), anchor: quote!(::core::option::Option::Some(#name)) }
            }
        },
        PassTarget::Class(class) | PassTarget::Interface(class) => {
            let short = class.strip_prefix("mlir::").unwrap_or(class);
            let found = scope.model.resolve(class, scope.model.cpp_namespace());
            match found {
                _ if class == "mlir::ModuleOp" => typed(MODULE.to_owned()),
                Some(Entity::Op(op)) if own(&op.name).is_some() => {
                    typed(names::class(&op.class_name))
                }
                _ if short == "ModuleOp" => typed(MODULE.to_owned()),
                Some(Entity::Interface(info)) => {
                    unnamed(scope.interface_path(&info).unwrap_or_else(|| path(scope, short)))
                }
                _ if interface::is_core_name(short) => {
                    unnamed(format!("::opsmith::interfaces::{short}"))
                }
                _ if matches!(target, PassTarget::Interface(_)) => unnamed(path(scope, short)),
                _ => typed(path(scope, short)),
            }
        }
    }
}

/// The class in the module that the options give for its namespace. Without one, the path as it is
/// written, for rustc to find where the macro is called.
fn path(scope: &Scope<'_>, qualified: &str) -> String {
    let class = names::class(cpp::unqualified(qualified));
    let Some((namespace, _)) = qualified.rsplit_once("::") else { return class };
    let is_its =
        |name: &str| cpp::bare(name).trim_start_matches("mlir::").eq_ignore_ascii_case(namespace);
    match scope.options.modules.iter().find(|(name, _)| is_its(name)) {
        Some((_, module)) => format!("{module}::{class}"),
        None => format!("{namespace}::{class}"),
    }
}
