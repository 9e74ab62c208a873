//! The types and attributes that a loaded file uses from other dialects.

use std::collections::BTreeSet;
use std::path::Path;

use opsmith::schema::DialectDesc;
use opsmith::schema::expr::{Class, Expr};
use opsmith_ods::{Loaded, Options, Root};

/// The dialects whose types or attributes the constraints of `file` name.
pub(crate) fn used_by(file: &Loaded) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for constraint in file.dialects.iter().flat_map(|dialect| &dialect.desc.constraints) {
        constraint.predicate.walk(&mut |step| {
            if let Expr::Isa { class: Class::Def(def), .. } | Expr::Make { def, .. } = step {
                names.insert(def.dialect.clone());
            }
        });
    }
    names
}

/// What the file at `path` holds of the dialect `name`, with or without its ops.
pub(crate) fn load(
    path: &Path,
    search: &Options,
    name: &str,
    with_ops: bool,
) -> Result<Vec<DialectDesc>, String> {
    let options =
        Options { dialect: Some(name.to_owned()), every_dialect: false, ..search.clone() };
    let file = opsmith_ods::load(Root::File(path.to_owned()), &options);
    if file.has_errors() {
        return Err(file.render());
    }
    let kept = |desc: DialectDesc| {
        let ops = if with_ops { desc.ops } else { Vec::new() };
        DialectDesc { ops, is_partial: true, ..desc }
    };
    Ok(file.dialects.into_iter().map(|dialect| kept(dialect.desc)).collect())
}
