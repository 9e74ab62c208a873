//! Finds the mistakes that show in the model. Formats and predicates are checked as they compile.

mod def;
mod dialect;
mod enums;
mod interface;
mod op;
mod satisfiable;
mod traits;

pub(crate) use satisfiable::satisfiable;
pub(crate) use traits::{misnamed_op, unknown_names};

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
        within(def.header.place, &|found| def::check(def, found));
    }
    for op in &model.ops {
        within(op.header.place, &|found| op::check(op, found));
    }
    dialect::check(model, mistakes);
}

/// Each item whose key an earlier one has, after that earlier one.
fn duplicates<T: Copy, K: Ord>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(T) -> K,
) -> Vec<(T, T)> {
    let mut firsts = std::collections::BTreeMap::new();
    let mut pairs = Vec::new();
    for item in items {
        firsts.entry(key(item)).and_modify(|first| pairs.push((*first, item))).or_insert(item);
    }
    pairs
}
