//! What a format asks of the op that it writes.

use opsmith_schema::format::{Groups, Part, Values};
use opsmith_schema::{Arity, GroupDesc};

use super::masks;
use super::plan::Plan;
use crate::attributes::{Attribute, DenseI32ArrayAttr, DialectAttr};
use crate::context::Context;
use crate::ir::{Ir, Op};
use crate::registry::OpInfo;
use crate::text::format::def;
use crate::types::Type;

/// An op that is being written.
#[derive(Clone, Copy)]
pub(super) struct Subject<'s> {
    pub ir: &'s Ir,
    pub op: Op,
    pub info: &'s OpInfo,
    pub plan: &'s Plan,
}

pub(super) type Positions = std::ops::Range<usize>;

impl<'s> Subject<'s> {
    #[inline]
    pub fn operands(self, groups: Groups) -> Positions {
        match groups {
            Groups::One(index) if self.plan.operands.is_exact => index as usize..index as usize + 1,
            Groups::One(index) => self.op.operand_range(self.ir, index as usize),
            Groups::All => 0..self.op.num_operands(self.ir),
        }
    }

    #[inline]
    pub fn results(self, groups: Groups) -> Positions {
        match groups {
            Groups::One(index) if self.plan.results.is_exact => index as usize..index as usize + 1,
            Groups::One(index) => self.op.result_range(self.ir, index as usize),
            Groups::All => 0..self.op.num_results(self.ir),
        }
    }

    pub fn regions(self, groups: Groups) -> Positions {
        trailing(
            self.info.desc().map_or(&[], |desc| &desc.regions),
            groups,
            self.op.num_regions(self.ir),
        )
    }

    pub fn successors(self, groups: Groups) -> Positions {
        trailing(
            self.info.desc().map_or(&[], |desc| &desc.successors),
            groups,
            self.op.num_successors(self.ir),
        )
    }

    /// The sizes of the lists in a variadic of variadics.
    #[inline(always)]
    pub fn lists(self, groups: Groups) -> Option<&'s [i32]> {
        if self.plan.operands.is_exact { None } else { self.list_sizes(groups) }
    }

    fn list_sizes(self, groups: Groups) -> Option<&'s [i32]> {
        let Groups::One(index) = groups else { return None };
        let Arity::VariadicOfVariadic(slot) = self.info.desc()?.operands[index as usize].arity
        else {
            return None;
        };
        Some(sizes_in(self.ir, self.op.slot(self.ir, slot as usize)))
    }

    /// Whether the slot holds something other than its default.
    #[inline]
    pub fn has_value(self, slot: usize) -> bool {
        self.op.slot(self.ir, slot).is_some_and(|value| !self.plan.is_default(self.ir, slot, value))
    }

    #[inline]
    pub fn has_any(self, parts: &[Part]) -> bool {
        parts.iter().any(|&part| match part {
            Part::Field(slot) => self.has_value(slot as usize),
            Part::Operands(groups) | Part::Types(Values::Operands(groups)) => {
                match self.lists(groups) {
                    Some(sizes) => !sizes.is_empty(),
                    None => !self.operands(groups).is_empty(),
                }
            }
            Part::Types(Values::Results(groups)) => !self.results(groups).is_empty(),
            Part::Regions(groups) => self.has_regions(groups),
            Part::Successors(groups) => !self.successors(groups).is_empty(),
            Part::AttrDict => {
                self.op.has_discardable_attrs(self.ir)
                    || self.plan.other_slots.iter().any(|&slot| self.has_value(slot))
            }
            Part::PropDict => false,
        })
    }

    /// An attribute in full would take a `:` after it for the start of its type.
    pub fn can_strip(self, slot: usize) -> bool {
        let ir = self.ir;
        self.op.slot(ir, slot).is_none_or(|value| {
            value
                .cast::<DialectAttr>(ir)
                .is_some_and(|attr| def::can_strip(ir, attr.def(ir), attr.params(ir)))
        })
    }

    /// Whether the parser would find the type that the op has.
    pub fn has_mask(self, mask: &masks::Mask) -> bool {
        self.types(mask.source).map(|ty| masks::mask_of(self.ir, ty)).eq(self.types(mask.target))
    }

    #[inline]
    pub fn types(self, of: Values) -> impl Iterator<Item = Type> + use<'s> {
        let Self { ir, op, .. } = self;
        let (positions, of_operands) = match of {
            Values::Operands(groups) => (self.operands(groups), true),
            Values::Results(groups) => (self.results(groups), false),
        };
        positions
            .map(move |at| if of_operands { op.operand(ir, at) } else { op.result(ir, at) }.ty(ir))
    }

    /// A single region counts if it has a block.
    fn has_regions(self, groups: Groups) -> bool {
        let positions = self.regions(groups);
        match (groups, self.info.desc()) {
            (Groups::One(index), Some(desc))
                if desc.regions[index as usize].arity == Arity::Single =>
            {
                !self.op.region(self.ir, positions.start).is_empty(self.ir)
            }
            _ => !positions.is_empty(),
        }
    }
}

pub(super) fn sizes_in(ctx: &Context, slot: Option<Attribute>) -> &[i32] {
    slot.and_then(|sizes| sizes.cast::<DenseI32ArrayAttr>(ctx))
        .map_or(&[], |sizes| sizes.values(ctx))
}

/// The positions of some regions or successors, of which only the last group may be variadic.
fn trailing(declared: &[GroupDesc], groups: Groups, total: usize) -> Positions {
    match groups {
        Groups::All => 0..total,
        Groups::One(index) if declared[index as usize].arity == Arity::Single => {
            index as usize..index as usize + 1
        }
        Groups::One(index) => index as usize..total,
    }
}
