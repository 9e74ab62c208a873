//! Mistakes that only show once definitions become Rust.

use std::collections::hash_map::Entry;

use opsmith_ods::Mistake;
use opsmith_ods::model::{Place, Text};
use proc_macro2::TokenStream;
use rustc_hash::FxHashMap;

use crate::names;
use crate::scope::Scope;

/// The scope has checked the names of items as it was made.
pub fn check(scope: &Scope<'_>) {
    let model = scope.model;
    for op in &model.ops {
        let elements = op.elements().map(|(_, name, place)| (name, place));
        distinct(scope, op.header.place, "$", elements, names::element);
    }
    for def in model.types.iter().chain(&model.attrs) {
        let parameters = def.parameters.iter().map(|parameter| (&*parameter.name, parameter.place));
        distinct(scope, def.header.place, "$", parameters, names::parameter);
    }
    for pass in &model.passes {
        let options = pass.options.iter().map(|option| &option.field);
        let fields = options.chain(pass.statistics.iter().map(|statistic| &statistic.field));
        distinct(scope, pass.header.place, "", fields.map(|it| (&**it, it.place)), names::snake);
    }
    for info in &model.enums {
        let cases = info.cases.iter().map(|case| (&*case.symbol, case.place));
        distinct(scope, info.header.place, "", cases, |symbol| names::case(info, symbol));
    }
    for info in &model.interfaces {
        for method in info.methods.iter().filter(|method| method.is_rust) {
            let types = method.arguments.iter().map(|argument| &argument.ty);
            for text in types.chain([&method.return_type]).chain(&method.rust_default) {
                is_rust(scope, text, info.header.place);
            }
        }
    }
}

/// Two equal names are a mistake in any language, and are reported as such elsewhere.
fn distinct<'n>(
    scope: &Scope<'_>,
    owner: Place,
    sigil: &str,
    written: impl Iterator<Item = (&'n str, Place)>,
    convert: impl Fn(&str) -> String,
) {
    let mut taken = FxHashMap::default();
    for (name, place) in written.filter(|(name, _)| !name.is_empty()) {
        match taken.entry(convert(name)) {
            Entry::Vacant(free) => _ = free.insert((name, place)),
            Entry::Occupied(entry) if entry.get().0 != name => {
                let (rust, (first, first_place)) = (entry.key(), entry.get());
                let message =
                    format!("`{sigil}{first}` and `{sigil}{name}` are both `{rust}` in Rust");
                let mistake = Mistake::new(place, message).help("rename one of them").within(owner);
                scope.report(mistake.related(*first_place, format!("`{sigil}{first}` is here")));
            }
            Entry::Occupied(_) => {}
        }
    }
}

fn is_rust(scope: &Scope<'_>, text: &Text, owner: Place) {
    if text.parse::<TokenStream>().is_err() {
        let mistake = Mistake::new(text.place, "this is not Rust").within(owner);
        scope.report(mistake.help("look for a bracket or a quote that is not closed"));
    }
}
