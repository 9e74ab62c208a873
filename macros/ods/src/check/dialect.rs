//! Checks the names in a dialect.

use super::duplicates;
use crate::model::{Def, DefKind, Model, NamedAttr, Place};
use crate::words::{KEYWORD_HELP, is_keyword};
use crate::{Mistake, cpp};

pub(super) fn check(model: &Model, mistakes: &mut Vec<Mistake>) {
    check_classes(model, mistakes);
    let Some(dialect) = &model.dialect else { return };
    let name = &dialect.name;
    if !name.is_empty() && (!is_keyword(name) || name.contains('.')) {
        let message = format!("`{name}` cannot be the name of a dialect");
        let help = "use letters, digits, `_` and `$`, and start with a letter or `_`";
        mistakes.push(Mistake::new(dialect.header.place.field("name"), message).help(help));
    }
    let namespace = cpp::bare(&dialect.cpp_namespace);
    // The namespace is the name unless it is set.
    if !namespace.is_empty() && namespace != name && !namespace.split("::").all(cpp::is_identifier)
    {
        let message = format!("`{namespace}` cannot be the name of a namespace");
        let help = "set `cppNamespace` to identifiers with `::` between them";
        mistakes.push(Mistake::new(dialect.header.place.field("cppNamespace"), message).help(help));
    }
    let prefix = format!("{name}.");
    for op in model
        .ops
        .iter()
        .filter(|op| op.name.strip_prefix(&prefix).is_some_and(|it| it.starts_with(&prefix)))
    {
        mistakes.push(repeated_prefix(op.header.place.field("opName"), &op.name));
    }
    let mnemonics = model.types.iter().chain(&model.attrs).filter_map(|def| def.mnemonic.as_ref());
    for mnemonic in mnemonics.chain(model.named_attrs.iter().map(|attr| &attr.mnemonic)) {
        if mnemonic.starts_with(&prefix) {
            mistakes.push(repeated_prefix(mnemonic.place, &format!("{prefix}{mnemonic}")));
        }
    }
    for (first, second) in duplicates(&model.ops, |op| &op.name) {
        let [at_first, at_second] = [first, second].map(|op| op.header.place.field("opName"));
        let what = format!("the op `{}`", second.name);
        mistakes.push(defined_twice(&what, at_second, at_first, &first.header.record));
    }
    for (noun, defs) in [("type", &model.types), ("attribute", &model.attrs)] {
        check_defs(noun, &defs.iter().map(|def| &**def).collect::<Vec<_>>(), mistakes);
    }
    for (first, second) in duplicates(&model.named_attrs, |attr| &attr.scoped_name) {
        let what = format!("the attribute name `{}`", second.scoped_name);
        let (at_first, at_second) = (first.mnemonic.place, second.mnemonic.place);
        mistakes.push(defined_twice(&what, at_second, at_first, &first.header.record));
    }
    for attr in &model.named_attrs {
        check_named_attr(model, attr, mistakes);
    }
}

fn repeated_prefix(place: Place, name: &str) -> Mistake {
    let mistake = Mistake::new(place, format!("the full name is `{name}`"));
    mistake.help("leave the dialect out of the mnemonic").warning()
}

/// Enums and interfaces are known by their C++ names, so the second of two would be lost.
fn check_classes(model: &Model, mistakes: &mut Vec<Mistake>) {
    let enums = model
        .enums
        .iter()
        .map(|info| (cpp::qualify(&info.cpp_namespace, &info.class_name), &info.header));
    let own = model.interfaces.iter().filter(|interface| !interface.is_core);
    let all: Vec<_> = enums.chain(own.map(|it| (it.name.clone(), &it.header))).collect();
    for ((name, first), (_, second)) in duplicates(&all, |(name, _)| name) {
        let what = format!("the class `{name}`");
        mistakes.push(defined_twice(&what, second.place, first.place, &first.record));
    }
}

fn defined_twice(what: &str, second: Place, first: Place, record: &str) -> Mistake {
    Mistake::new(second, format!("{what} is defined twice"))
        .related(first, format!("`{record}` defines it first"))
}

fn check_defs(noun: &str, defs: &[&Def], mistakes: &mut Vec<Mistake>) {
    let named = defs.iter().filter_map(|def| Some((*def, def.mnemonic.as_ref()?)));
    let named = named.filter(|(_, mnemonic)| !mnemonic.is_empty());
    for ((first, at_first), (_, mnemonic)) in duplicates(named, |(_, mnemonic)| &mnemonic.value) {
        let what = format!("the {noun} mnemonic `{mnemonic}`");
        mistakes.push(defined_twice(&what, mnemonic.place, at_first.place, &first.header.record));
    }
    for (first, second) in duplicates(defs, |def| &def.name) {
        // The name is mostly made of the mnemonic or the class, which have errors of their own.
        let is_new = first.class_name != second.class_name
            && (first.mnemonic.is_none()
                || first.mnemonic.as_deref() != second.mnemonic.as_deref());
        if is_new {
            let field = if second.kind == DefKind::Type { "typeName" } else { "attrName" };
            let [at_first, at_second] = [first, second].map(|def| def.header.place.field(field));
            let what = format!("the {noun} `{}`", second.name);
            mistakes.push(defined_twice(&what, at_second, at_first, &first.header.record));
        }
    }
}

fn check_named_attr(model: &Model, attr: &NamedAttr, mistakes: &mut Vec<Mistake>) {
    if !is_keyword(&attr.mnemonic) {
        let message = format!("`{}` cannot be the name of an attribute", attr.mnemonic);
        mistakes.push(Mistake::new(attr.mnemonic.place, message).help(KEYWORD_HELP));
    }
    if !attr.always_scoped && !cpp::is_identifier(&attr.class_name) {
        let message = format!("`{}` cannot be the name of a class", attr.class_name);
        mistakes.push(Mistake::new(attr.header.place.field("cppClassName"), message));
    }
    for allowed in &attr.allowed_ops {
        let names = || model.ops.iter().map(|op| &*op.name);
        match allowed.split_once('.') {
            None => {
                let message = format!("`{allowed}` is not the full name of an op");
                let help = format!("put its dialect first: `{}.{allowed}`", model.dialect_name());
                mistakes.push(Mistake::new(allowed.place, message).help(help));
            }
            // The dialect's ops may stand in another file, and those of others usually do.
            Some((dialect, _)) if dialect != model.dialect_name() || model.ops.is_empty() => {}
            Some(_) if model.is_partial => {}
            Some(_) if names().any(|name| name == allowed.value) => {}
            Some(_) => {
                let message = format!("there is no op `{allowed}`");
                mistakes.push(Mistake::new(allowed.place, message).suggest(allowed, names()));
            }
        }
    }
}
