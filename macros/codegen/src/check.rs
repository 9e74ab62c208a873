//! Mistakes that only show once definitions become Rust.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use opsmith_ods::model::{Place, Text};
use opsmith_ods::{Mistake, cpp};
use opsmith_tablegen::{Diagnostic, Span, did_you_mean};
use proc_macro2::TokenStream;
use rustc_hash::FxHashMap;

use crate::scope::Scope;
use crate::{interface, names};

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
        interface::warn_of_left_out(scope, info);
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

/// The mistakes in the option `modules`. A name that nothing has does no harm, unless it is a slip.
pub fn modules(scope: &Scope<'_>) -> Vec<Diagnostic> {
    let (model, modules) = (scope.model, &scope.options.modules);
    if modules.is_empty() {
        return Vec::new();
    }
    let values = model.ops.iter().flat_map(|op| op.operands.iter().chain(&op.results));
    let attributes = model.ops.iter().flat_map(|op| &op.attributes);
    let defs = values
        .map(|value| &value.constraint.def)
        .chain(attributes.filter_map(|attr| Some(&attr.as_attr()?.def)));
    let dialects = defs.flatten().map(|def| &def.dialect).chain(&model.dialect);
    let enums =
        model.enums.iter().map(|info| (&info.class_name, &info.cpp_namespace, &info.dialect));
    let interfaces =
        model.interfaces.iter().map(|info| (&info.class_name, &info.cpp_namespace, &info.dialect));
    let others = enums
        .chain(interfaces)
        .flat_map(|(class, namespace, dialect)| [class, namespace].into_iter().chain(dialect));
    let known = dialects.flat_map(|dialect| [&dialect.name, &dialect.cpp_namespace]).chain(others);
    let in_patterns = scope.loaded.patterns.iter().flat_map(|patterns| &patterns.dialects);
    let known = known.chain(in_patterns.map(|(name, _)| name));
    let known: BTreeSet<&str> = known.map(|name| cpp::bare(name)).collect();

    let errors = modules.iter().filter_map(|(name, path)| {
        let error = |message| Diagnostic::error(Span::NONE, message);
        if !names::is_path(path) {
            return Some(error(format!(
                "`{path}`, given for `{name}`, is not the path of a Rust module"
            )));
        }
        let near = did_you_mean(name, known.iter().copied())
            .filter(|_| !known.contains(cpp::bare(name)))?;
        let error =
            error(format!("a module is given for `{name}`, which the definitions do not use"));
        modules
            .iter()
            .all(|(other, _)| other != near)
            .then(|| error.with_help(format!("did you mean `{near}`?")))
    });
    errors.collect()
}
