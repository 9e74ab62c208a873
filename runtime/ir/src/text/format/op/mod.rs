//! The custom form of an op.

mod custom;
mod masks;
mod parse;
mod plan;
mod print;
mod resolve;

use opsmith_schema::format::{Groups, Part, Values};
use opsmith_schema::{Arity, GroupDesc, OpSyntax};
use plan::Plan;

use super::def;
use crate::attributes::{Attribute, DenseI32ArrayAttr, DialectAttr};
use crate::context::Context;
use crate::diagnostic::Result;
use crate::hooks::Hook;
use crate::ir::{Ir, Op, OpState};
use crate::registry::OpInfo;
use crate::text::{OpParser, OpPrinter};
use crate::types::Type;

/// Whether `op` has a custom form that reads back as the same op.
#[inline]
pub(crate) fn has_custom_form(ir: &Ir, op: Op) -> bool {
    let info = op.info(ir);
    match info.desc().map(|desc| &desc.syntax) {
        None | Some(OpSyntax::Generic) => false,
        Some(OpSyntax::Hook(id)) => info.hook(*id).is_some() && Plan::of(ir, info).fits(ir, op),
        Some(OpSyntax::Format(format)) => {
            let plan = Plan::of(ir, info);
            let subject = Subject { ir, op, info, plan };
            plan.is_complete(ir, info, format)
                && plan.fits(ir, op)
                && plan.doubtful_slots.iter().all(|&slot| subject.can_strip(slot))
                && plan.masks.iter().all(|mask| subject.has_mask(mask))
                && format
                    .requirements
                    .iter()
                    .all(|required| required.is_met(|parts| subject.has_any(parts)))
        }
    }
}

/// Reads what follows the op's name into `state`.
#[inline]
pub(crate) fn parse_op(parser: &mut OpParser, info: &OpInfo, state: &mut OpState) -> Result<()> {
    let problem = match info.desc().zip(info.part()) {
        Some((desc, part)) => match &desc.syntax {
            OpSyntax::Generic => "has no custom assembly form",
            OpSyntax::Hook(id) => match info.hook(*id) {
                Some(Hook::OpSyntax { parse, .. }) => return parse(parser, state),
                _ => NEEDS_HOOK,
            },
            OpSyntax::Format(format) => {
                let plan = Plan::of(parser.context(), info);
                if plan.is_complete(parser.context(), info, format) {
                    return parse::parse(
                        parser,
                        parse::Rules { info, part, desc, format, plan },
                        state,
                    );
                }
                NEEDS_HOOK
            }
        },
        None => "has no custom assembly form",
    };
    Err(parser.error_at(parser.name_position(), problem))
}

const NEEDS_HOOK: &str = "needs a hook that is not supplied, so only its generic form can be read";

/// Writes what follows the name of an op that [`has_custom_form`].
#[inline]
pub(crate) fn print_op(printer: &mut OpPrinter, info: &OpInfo, op: Op) {
    let ir = printer.ir();
    match info.desc().map(|desc| &desc.syntax).zip(info.part()) {
        Some((OpSyntax::Format(format), part)) => {
            let subject = Subject { ir, op, info, plan: Plan::of(ir, info) };
            print::Writer { printer, subject, part, format }.elements(&format.elements);
        }
        Some((OpSyntax::Hook(id), _)) => {
            if let Some(Hook::OpSyntax { print, .. }) = info.hook(*id) {
                print(op, printer);
            }
        }
        _ => {}
    }
}

/// An op that is being written.
#[derive(Clone, Copy)]
struct Subject<'s> {
    ir: &'s Ir,
    op: Op,
    info: &'s OpInfo,
    plan: &'s Plan,
}

type Positions = std::ops::Range<usize>;

impl<'s> Subject<'s> {
    #[inline]
    fn operands(self, groups: Groups) -> Positions {
        match groups {
            Groups::One(index) if self.plan.operands.is_fixed() => {
                index as usize..index as usize + 1
            }
            Groups::One(index) => self.op.operand_range(self.ir, index as usize),
            Groups::All => 0..self.op.num_operands(self.ir),
        }
    }

    #[inline]
    fn results(self, groups: Groups) -> Positions {
        match groups {
            Groups::One(index) if self.plan.results.is_fixed() => {
                index as usize..index as usize + 1
            }
            Groups::One(index) => self.op.result_range(self.ir, index as usize),
            Groups::All => 0..self.op.num_results(self.ir),
        }
    }

    fn regions(self, groups: Groups) -> Positions {
        trailing(
            self.info.desc().map_or(&[], |desc| &desc.regions),
            groups,
            self.op.num_regions(self.ir),
        )
    }

    fn successors(self, groups: Groups) -> Positions {
        trailing(
            self.info.desc().map_or(&[], |desc| &desc.successors),
            groups,
            self.op.num_successors(self.ir),
        )
    }

    /// The sizes of the lists in a variadic of variadics.
    #[inline(always)]
    fn lists(self, groups: Groups) -> Option<&'s [i32]> {
        if self.plan.operands.is_fixed() { None } else { self.list_sizes(groups) }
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
    fn has_value(self, slot: usize) -> bool {
        self.op.slot(self.ir, slot).is_some_and(|value| !self.plan.is_default(self.ir, slot, value))
    }

    #[inline]
    fn has_any(self, parts: &[Part]) -> bool {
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
    fn can_strip(self, slot: usize) -> bool {
        let ir = self.ir;
        self.op.slot(ir, slot).is_none_or(|value| {
            value
                .cast::<DialectAttr>(ir)
                .is_some_and(|attr| def::can_strip(ir, attr.def(ir), attr.params(ir)))
        })
    }

    /// Whether the parser would find the type that the op has.
    fn has_mask(self, mask: &masks::Mask) -> bool {
        self.types(mask.source).map(|ty| masks::mask_of(self.ir, ty)).eq(self.types(mask.target))
    }

    #[inline]
    fn types(self, of: Values) -> impl Iterator<Item = Type> + use<'s> {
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

fn sizes_in(ctx: &Context, slot: Option<Attribute>) -> &[i32] {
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
