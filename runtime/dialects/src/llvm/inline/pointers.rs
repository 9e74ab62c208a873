//! Where pointers come from, and where they get out of sight.

use std::collections::{HashMap, HashSet};

use opsmith::analysis::{SliceStep, control_flow_predecessors, walk_slice};
use opsmith::interfaces::{RegionBranchOpInterface, SelectLikeOpInterface};
use opsmith::{Ir, List, NativeTrait, Op, Value};

use crate::llvm::{
    AddrSpaceCastOp, GEPOp, ICmpOp, LifetimeEndOp, LifetimeStartOp, LoadOp, StoreOp,
};

/// The operands of which `op` may leave a copy that [`Derivations`] cannot follow.
pub(super) fn escaping_operands(ir: &Ir, op: Op) -> List<Value> {
    if let Some(store) = op.cast::<StoreOp>(ir) {
        return List::from_slice(&[store.value(ir)]);
    }
    let is_followed = op.is::<GEPOp>(ir)
        || op.is::<AddrSpaceCastOp>(ir)
        || op.is::<SelectLikeOpInterface>(ir)
        || op.is::<RegionBranchOpInterface>(ir)
        || op.has_trait(ir, NativeTrait::Terminator);
    let keeps_nothing = op.is::<LoadOp>(ir)
        || op.is::<ICmpOp>(ir)
        || op.is::<LifetimeStartOp>(ir)
        || op.is::<LifetimeEndOp>(ir);
    if is_followed || keeps_nothing { List::new() } else { op.operands(ir) }
}

/// Where some pointers come from.
#[derive(Default)]
pub(super) struct Derivations {
    /// The values that they may be derived from, and that are not derived themselves.
    pub objects: Vec<Value>,
    /// The values on the way that are made directly from each.
    derived: HashMap<Value, List<Value>>,
}

impl Derivations {
    pub fn of(ir: &Ir, pointers: impl IntoIterator<Item = Value>) -> Self {
        let mut found = Self::default();
        walk_slice(pointers, |value| {
            let base = value.defined_by::<GEPOp>(ir).map(|op| op.base(ir));
            let base = base.or_else(|| Some(value.defined_by::<AddrSpaceCastOp>(ir)?.arg(ir)));
            let sources = base.map(|base| List::from_slice(&[base]));
            let Some(sources) = sources.or_else(|| control_flow_predecessors(ir, value)) else {
                found.objects.push(value);
                return SliceStep::Skip;
            };
            for &source in &sources {
                found.derived.entry(source).or_default().push(value);
            }
            SliceStep::Advance(sources)
        });
        found
    }

    /// `objects`, and all that may be derived from them.
    pub fn reach(&self, objects: impl IntoIterator<Item = Value>) -> HashSet<Value> {
        let mut reached = HashSet::new();
        walk_slice(objects, |value| {
            reached.insert(value);
            SliceStep::to(self.derived.get(&value).into_iter().flatten().copied())
        });
        reached
    }
}
