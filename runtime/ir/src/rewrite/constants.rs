//! Keeps one op for each constant, at the start of the region that can share it.

use opsmith_schema::NativeTrait;

use crate::{Attribute, Block, InsertPoint, Ir, Location, Op, OpName, Type};

#[derive(Default)]
pub(super) struct Constants {
    known: hashbrown::HashMap<(Block, OpName, Attribute, Type), Op>,
}

impl Constants {
    /// Replaces a constant op by its twin, or else moves it up to the others. Returns whether it
    /// did either. `outermost` is the op, or the outermost one around it that it may leave.
    pub fn unify(&mut self, ir: &mut Ir, op: Op, outermost: Op) -> bool {
        if op.num_results(ir) != 1 || op.info(ir).slot_count() != 1 || op.has_discardable_attrs(ir)
        {
            return false;
        }
        let result = op.result(ir, 0);
        let home = outermost.parent_region(ir).and_then(|region| region.entry(ir));
        let (Some(value), Some(home)) = (result.constant(ir), home) else { return false };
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
            Some(twin) if outermost.block(ir) != Some(home) || twin.is_before(ir, outermost) => {
                let kept = twin.result(ir, 0);
                // As in MLIR, a constant that stands for several places has no location.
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
