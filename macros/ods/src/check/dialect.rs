//! Checks the names in a dialect.

use super::duplicates;
use crate::Mistake;
use crate::model::{Def, Model, NamedAttr, Place};
use crate::words::{KEYWORD_HELP, is_keyword};

pub(super) fn check(model: &Model, mistakes: &mut Vec<Mistake>) {
    let Some(dialect) = &model.dialect else { return };
    let name = &dialect.name;
    if !name.is_empty() && (!is_keyword(name) || name.contains('.')) {
        let message = format!("`{name}` cannot be the name of a dialect");
        let help = "use letters, digits, `_` and `$`, and start with a letter or `_`";
        mistakes.push(Mistake::new(dialect.header.place.field("name"), message).help(help));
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
}

fn check_named_attr(model: &Model, attr: &NamedAttr, mistakes: &mut Vec<Mistake>) {
    if !is_keyword(&attr.mnemonic) {
        let message = format!("`{}` cannot be the name of an attribute", attr.mnemonic);
        mistakes.push(Mistake::new(attr.mnemonic.place, message).help(KEYWORD_HELP));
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
