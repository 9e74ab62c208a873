//! The functions that compiled expressions need written by hand.
//!
//! An attempt at a translation may be abandoned, so a hook is first only wanted. It joins the
//! description when a finished expression calls it.

use heck::ToSnakeCase;
use opsmith_schema::expr::{Class, Expr, Signature, is_same_name};
use opsmith_schema::{HookId, HookKind};

use super::build;
use crate::Tables;
use crate::model::Place;

pub(super) struct WantedHook {
    kind: HookKind,
    detail: String,
    signature: Signature,
    committed: Option<HookId>,
}

/// A provisional id for the function, which [`commit`] replaces.
pub(super) fn want(
    tables: &mut Tables,
    kind: HookKind,
    detail: &str,
    signature: Signature,
) -> HookId {
    let wanted = &mut tables.predicates.hooks;
    let is_same = |hook: &WantedHook| {
        let [known, new] = [&hook.detail, detail].map(|text| text.trim_start_matches("isa<"));
        (hook.detail == detail
            || kind == HookKind::Function
                && hook.signature.name == signature.name
                && is_same_name(known, new))
            && hook.signature.rust_path == signature.rust_path
            && hook.signature.params == signature.params
            && hook.signature.result == signature.result
    };
    wanted.iter().position(is_same).unwrap_or_else(|| {
        wanted.push(WantedHook { kind, detail: detail.to_owned(), signature, committed: None });
        wanted.len() - 1
    }) as HookId
}

/// Adds the hooks that `expr` calls to the description, and gives them their final ids.
pub(super) fn commit(tables: &mut Tables, expr: Expr, place: Place) -> Expr {
    if tables.predicates.hooks.is_empty() || expr.hooks().is_empty() {
        return expr;
    }
    renumber(&expr, &mut |hook| final_id(tables, hook as usize, place))
}

fn renumber(expr: &Expr, id_of: &mut dyn FnMut(HookId) -> HookId) -> Expr {
    let mut expr = build::rebuild(expr, &mut |part| renumber(part, id_of));
    if let Expr::Hook { hook, .. } | Expr::Isa { class: Class::Undeclared { hook, .. }, .. } =
        &mut expr
    {
        *hook = id_of(*hook);
    }
    expr
}

pub(super) fn final_id(tables: &mut Tables, index: usize, place: Place) -> HookId {
    let wanted = &tables.predicates.hooks[index];
    if let Some(id) = wanted.committed {
        return id;
    }
    let (kind, mut signature) = (wanted.kind, wanted.signature.clone());
    let taken = || tables.hooks.iter().filter_map(|hook| Some((hook, hook.signature.as_ref()?)));
    let detail =
        numbered(&wanted.detail, " #", |detail| taken().any(|(hook, _)| hook.detail == detail));
    signature.name = numbered(&signature.name.to_snake_case(), "_", |name| {
        taken().any(|(_, other)| other.name == name)
    });
    let id = tables.hook(kind, &detail, place);
    tables.hooks[id as usize].signature = Some(signature);
    tables.predicates.hooks[index].committed = Some(id);
    id
}

/// `name`, with a number after it if it is taken, as the overloads of a function need.
fn numbered(name: &str, separator: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while is_taken(&candidate) {
        number += 1;
        candidate = format!("{name}{separator}{number}");
    }
    candidate
}
