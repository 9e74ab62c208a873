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
