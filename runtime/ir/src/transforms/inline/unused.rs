//! Erases the callables that inlining leaves without a use.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{SymbolTables, Visibility};
use crate::interfaces::{CallableOpInterface, SymbolOpInterface};
use crate::{Identifier, Ir, Op};

/// Erases each definition in `root` that may be discarded and that only erased ones refer to, and
/// returns how many.
pub(super) fn erase_callables(ir: &mut Ir, root: Op) -> usize {
    let mut tables = SymbolTables::new();
    let mut uses = FxHashMap::<Op, usize>::default();
    let mut targets = FxHashMap::<Op, Vec<Op>>::default();
    // An unregistered op around a reference hides which symbol of that name it means.
    let mut unresolved = FxHashSet::<Identifier>::default();
    root.walk(ir, |user: Op| {
        for symbol in user.symbol_refs(ir) {
            let Some(target) = tables.lookup(ir, user, symbol) else {
                unresolved.insert(symbol.leaf(ir));
                continue;
            };
            *uses.entry(target).or_default() += 1;
            let holder = user.cast(ir).or_else(|| user.ancestor::<CallableOpInterface>(ir));
            targets.entry(holder.map_or(root, Op::from)).or_default().push(target);
        }
    });

    let callables = root.walker().post_order().collect::<CallableOpInterface>(ir);
    let mut pending = Vec::from_iter(callables.iter().map(|&callable| *callable));
    let inside = FxHashSet::from_iter(pending.iter().copied());
    let sees_all_uses = root.parent(ir).is_none();
    let is_discardable = |op: Op| {
        op.cast::<CallableOpInterface>(ir).is_some_and(|op| op.callable_region(ir).is_some())
            && op.cast::<SymbolOpInterface>(ir).is_some_and(|op| op.can_discard_on_use_empty(ir))
            && op.symbol_name(ir).is_some_and(|name| !unresolved.contains(&name))
            && (sees_all_uses || op.visibility(ir) == Visibility::Private)
            && op != root
            && inside.contains(&op)
            && !op.is_used(ir)
    };
    pending.retain(|op| !uses.contains_key(op));
    let mut dead = FxHashSet::default();
    while let Some(op) = pending.pop() {
        if is_discardable(op) && dead.insert(op) {
            for target in targets.remove(&op).unwrap_or_default() {
                let count = uses.entry(target).and_modify(|count| *count -= 1).or_default();
                pending.extend((*count == 0).then_some(target));
            }
        }
    }
    callables.into_iter().filter(|op| dead.contains(op)).for_each(|op| op.erase(ir));
    dead.len()
}
