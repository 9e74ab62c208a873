//! Finds the mistakes that show in the model. Formats and predicates are checked as they compile.

mod conditions;
mod def;
mod defaults;
mod dialect;
mod effects;
mod enums;
mod interface;
mod op;
mod parameters;
mod positions;
mod references;
mod satisfiable;
mod traits;

pub(crate) use references::{Role, references, unknown_op};
pub(crate) use satisfiable::satisfiable;
pub(crate) use traits::unknown_names;

use rustc_hash::FxHashMap;

use crate::Mistake;
use crate::model::{Model, Place};

pub(crate) fn model(model: &Model, mistakes: &mut Vec<Mistake>) {
    let mut within = |owner: Place, check: &dyn Fn(&mut Vec<Mistake>)| {
        let mut found = Vec::new();
        check(&mut found);
        mistakes.extend(found.into_iter().map(|mistake| mistake.within(owner)));
    };
    for info in &model.enums {
        within(info.header.place, &|found| enums::check(info, found));
    }
    for interface in model.interfaces.iter().filter(|interface| !interface.is_core) {
        within(interface.header.place, &|found| interface::check(interface, found));
    }
    for def in model.types.iter().chain(&model.attrs) {
        within(def.header.place, &|found| def::check(model, def, found));
    }
    for op in &model.ops {
        within(op.header.place, &|found| op::check(model, op, found));
    }
    dialect::check(model, mistakes);
}

/// Each item whose key an earlier one has, after that earlier one.
fn duplicates<T: Copy, K: AsRef<str>>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(T) -> K,
) -> Vec<(T, T)> {
    let (mut all, mut keys) = (Vec::new(), Vec::new());
    for item in items {
        all.push(item);
        keys.push(key(item));
    }
    let mut pairs = Vec::new();
    for (first, second) in repeats(keys.len(), &|index| keys[index].as_ref()) {
        pairs.push((all[first], all[second]));
    }
    pairs
}

/// The same by index. It is not generic, so that users compile one map and not a dozen.
fn repeats<'k>(count: usize, key: &dyn Fn(usize) -> &'k str) -> Vec<(usize, usize)> {
    let (mut firsts, mut pairs) = (FxHashMap::default(), Vec::new());
    for index in (0..count).filter(|_| count > 1) {
        let first = *firsts.entry(key(index)).or_insert(index);
        if first != index {
            pairs.push((first, index));
        }
    }
    pairs
}
