//! Checks that each operand is defined where its op may use it.
//!
//! Operands are checked as the verifier passes them. The faults are reported at the end of the
//! scope, since any other error in it is the likelier cause.

use opsmith_schema::NativeTrait;
use rustc_hash::FxHashMap;

use super::structure::plain_error;
use crate::analysis::Dominance;
use crate::diagnostic::Result;
use crate::ir::storage::ARGUMENT;
use crate::ir::{Block, Definition, Ir, Op, Region, Use, Value};

#[derive(Default)]
pub(super) struct OperandChecker {
    /// The nearest op that is isolated from above.
    boundary: Option<Op>,
    dominance: Dominance,
    /// For each region of the scope around the current one, its op that holds the current one. So
    /// an operand from any depth is checked in constant time.
    holders: FxHashMap<Region, Op>,
    reachable: bool,
    ordered: bool,
    first_escape: Option<Op>,
    first_undominated: Option<Use>,
}

impl OperandChecker {
    pub fn new(ir: &Ir, root: Op) -> Self {
        let mut outwards = std::iter::once(root).chain(root.ancestors(ir));
        let boundary = outwards.find(|op| op.has_trait(ir, NativeTrait::IsolatedFromAbove));
        Self { boundary, ..Self::default() }
    }

    pub fn enter_op(&mut self, ir: &Ir, op: Op) {
        self.holders.extend(op.parent_region(ir).map(|region| (region, op)));
    }

    pub fn leave_op(&mut self, ir: &Ir, op: Op) {
        if let Some(region) = op.parent_region(ir) {
            self.holders.remove(&region);
        }
    }

    pub fn enter_block(&mut self, ir: &Ir, block: Block) {
        self.reachable = self.dominance.is_reachable(ir, block);
        self.ordered = block.region(ir).is_none_or(|region| region.has_ssa_dominance(ir));
    }

    /// Checks an op of the block that was last entered.
    #[inline]
    pub fn check(&mut self, ir: &Ir, user: Op) {
        let (store, block) = (&ir.store, user.data(ir).block.get());
        for (position, entry) in store.ops.detail(user.index).operands.range().enumerate() {
            let index = store.uses[entry].target.get();
            let value = &store.values[index];
            let owner = value.owner.get();
            let settled = store.defining_block(value) == block
                && (owner & ARGUMENT != 0
                    || !self.ordered
                    || store.is_before(block, owner, user.index));
            if !settled {
                self.check_distant(ir, Value::of(index, value), Use { user, position });
            }
        }
    }

    fn check_distant(&mut self, ir: &Ir, value: Value, used: Use) {
        let home = value.region(ir);
        let beside_definition = match home {
            _ if home == used.user.parent_region(ir) => Some(used.user),
            Some(home) => self.holders.get(&home).copied(),
            None => None,
        };
        if let Some(boundary) = self.boundary
            && beside_definition.is_none()
            && self.first_escape.is_none()
        {
            let mut region = used.user.parent_region(ir);
            while let Some(inner) = region.filter(|&inner| Some(inner) != home) {
                if inner.parent(ir) == Some(boundary) {
                    if !home.is_some_and(|home| inner.contains(ir, home)) {
                        self.first_escape = Some(used.user);
                    }
                    break;
                }
                region = inner.parent_region(ir);
            }
        }
        if self.reachable
            && self.first_undominated.is_none()
            && !self.dominance.value_dominates(ir, value, beside_definition.unwrap_or(used.user))
        {
            self.first_undominated = Some(used);
        }
    }

    /// Reports the first use of a value from outside the isolated op.
    pub fn isolation(&self, ir: &Ir) -> Result<()> {
        let (Some(user), Some(boundary)) = (self.first_escape, self.boundary) else {
            return Ok(());
        };
        let error = user.error(ir, "using value defined outside the region");
        Err(error.with_note(ir, boundary.location(ir), "required by region isolation constraints"))
    }

    /// Reports the first use that its definition does not dominate.
    pub fn dominance(&self, ir: &Ir) -> Result<()> {
        let Some(Use { user, position }) = self.first_undominated else { return Ok(()) };
        let error =
            plain_error(ir, user, &format!("operand #{position} does not dominate this use"));
        let value = user.operand(ir, position);
        let place = match (value.region(ir), user.parent_region(ir)) {
            _ if value.block(ir) == user.block(ir) => Some("in the same block"),
            (Some(home), Some(region)) => relation(ir, home, region),
            _ => None,
        };
        let elsewhere = "neither in a parent nor in a child region";
        Err(match value.definition(ir) {
            Definition::Result(op, _) => {
                let place = place.map_or_else(|| format!("is {elsewhere}"), str::to_owned);
                error.with_note(
                    ir,
                    op.location(ir),
                    format_args!("operand defined here (op {place})"),
                )
            }
            Definition::Argument(block, _) => {
                let number = std::iter::successors(block.prev(ir), |block| block.prev(ir)).count();
                let place = place.unwrap_or(elsewhere);
                let note = format!("operand defined as a block argument (block #{number} {place})");
                error.with_note(ir, block.parent(ir).unwrap_or(user).location(ir), note)
            }
        })
    }
}

fn relation(ir: &Ir, home: Region, used_in: Region) -> Option<&'static str> {
    if home == used_in {
        Some("in the same region")
    } else if home.contains(ir, used_in) {
        Some("in a parent region")
    } else {
        used_in.contains(ir, home).then_some("in a child region")
    }
}
