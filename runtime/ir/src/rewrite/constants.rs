//! Keeps one op for each constant, at the start of the region that can share it.

use opsmith_schema::NativeTrait;

use crate::{Attribute, Block, InsertPoint, Ir, Location, Op, OpName, Type};

#[derive(Default)]
pub(super) struct Constants {
    known: hashbrown::HashMap<(Block, OpName, Attribute, Type), Op>,
}

impl Constants {
    /// Replaces a constant op by its twin, or else moves it up to the others. Returns whether it
    /// did either.
    pub fn unify(&mut self, ir: &mut Ir, op: Op, root: Op) -> bool {
        if op.num_results(ir) != 1 || op.info(ir).slot_count() != 1 || op.has_discardable_attrs(ir)
        {
            return false;
        }
        let result = op.result(ir, 0);
        let (Some(value), Some(home)) = (result.constant(ir), home_of(ir, op, root)) else {
            return false;
        };
        let ty = result.ty(ir);
        let known = self.known.entry((home, op.name(ir), value, ty)).or_insert(op);
        // A pattern may have erased, moved or changed the known one.
        let intact = |twin: Op| {
            let result = twin.result(ir, 0);
            twin.block(ir) == Some(home)
                && result.constant(ir) == Some(value)
                && result.ty(ir) == ty
        };
        let twin = Some(*known).filter(|&twin| twin != op && twin.is_live(ir) && intact(twin));
        match twin {
            Some(twin) if home.ancestor_of(ir, op).is_none_or(|at| twin.is_before(ir, at)) => {
                let kept = twin.result(ir, 0);
                if twin.location(ir) != op.location(ir) {
                    twin.set_location(ir, Location::UNKNOWN);
                }
                op.replace_with(ir, &[kept]);
                return true;
            }
            Some(twin) => twin.replace_with(ir, &[result]),
            None => {}
        }
        *known = op;
        hoist(ir, op, home) || twin.is_some()
    }
}

fn hoist(ir: &mut Ir, op: Op, home: Block) -> bool {
    let is_constant = |op: Op| op.has_trait(ir, NativeTrait::ConstantLike);
    if op.block(ir) == Some(home) && op.prev(ir).is_none_or(is_constant) {
        return false;
    }
    if op.block(ir) != Some(home) {
        op.set_location(ir, Location::UNKNOWN);
    }
    op.move_to(ir, InsertPoint::Start(home));
    true
}

/// The entry block of the nearest region whose op may be isolated, or is `root`.
fn home_of(ir: &Ir, op: Op, root: Op) -> Option<Block> {
    let is_limit = |parent: Op| {
        parent == root || parent.info(ir).might_have_trait(NativeTrait::IsolatedFromAbove)
    };
    let mut regions =
        std::iter::successors(op.parent_region(ir), |region| region.parent_region(ir));
    regions.find(|region| region.parent(ir).is_none_or(is_limit))?.entry(ir)
}
