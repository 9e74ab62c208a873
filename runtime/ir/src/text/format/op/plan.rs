//! What is worked out once for each kind of op.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use opsmith_schema::format::{OpFormat, TypeSource};
use opsmith_schema::{HookId, OpDesc, OpRef, OpSyntax, OpTrait};

use super::masks::{self, Mask};
use crate::attributes::{Attribute, IntegerAttr};
use crate::context::Context;
use crate::interfaces::InferTypeOpInterface;
use crate::ir::{Ir, Op};
use crate::predicate;
use crate::registry::{OpInfo, OpName};
use crate::text::format::{def, value};
use crate::types::Type;
use crate::verify::declared::Count;

pub(super) struct Plan {
    has_hooks: bool,
    is_complete: AtomicBool,
    pub operands: Count,
    pub results: Count,
    regions: Count,
    successors: Count,
    pub slots: Box<[Slot]>,
    /// The slots that a valid op cannot leave empty.
    required_slots: Box<[usize]>,
    /// The slots that the format does not show, in the order of their names.
    pub other_slots: Box<[usize]>,
    /// The buildable type of each operand group, then of each result group.
    pub built: Box<[OnceLock<Type>]>,
    /// The slots with a stripped form, where that may be unknown for want of a dialect or a hook.
    pub doubtful_slots: Box<[usize]>,
    pub masks: Box<[Mask]>,
    terminator: OnceLock<OpName>,
}

pub(super) struct Slot {
    pub default: Option<Attribute>,
    pub is_shown: bool,
    /// Whether it is a property that may be left out.
    is_property: bool,
    /// The type of its value, where the text leaves that out.
    pub value_type: OnceLock<Type>,
}

impl Plan {
    /// `info` is that of a registered op.
    #[inline]
    pub fn of<'i>(ctx: &Context, info: &'i OpInfo) -> &'i Self {
        info.extensions()
            .get_or_init(|| Self::new(ctx, info, info.desc().expect("the op is registered")))
    }

    #[cold]
    fn new(ctx: &Context, info: &OpInfo, desc: &OpDesc) -> Self {
        let no_format = OpFormat::default();
        let format = if let OpSyntax::Format(format) = &desc.syntax { format } else { &no_format };
        let masks = masks::find(ctx, info, desc, format);
        let doubtful =
            format.stripped_slots.iter().filter(|(_, class)| !def::is_parsed(ctx, class));
        let is_supplied = |id: &HookId| {
            info.hook(*id).is_some() || masks.iter().any(|mask| mask.hooks.contains(id))
        };
        let slots: Box<[_]> = (desc.slots.iter().enumerate())
            .map(|(index, slot)| Slot {
                default: predicate::slot_default(ctx, info, index),
                is_shown: format.shown_slots.contains(&(index as u32)),
                is_property: slot.is_property && (slot.optional || slot.default.is_some()),
                value_type: OnceLock::new(),
            })
            .collect();
        let is_required =
            |&index: &usize| !desc.slots[index].optional && desc.slots[index].default.is_none();
        let mut other_slots: Box<[_]> =
            (0..slots.len()).filter(|&index| !slots[index].is_shown).collect();
        other_slots.sort_by_key(|&index| &desc.slots[index].name);
        Self {
            has_hooks: format.hooks.iter().all(is_supplied),
            is_complete: AtomicBool::new(false),
            operands: Count::of(&desc.operands),
            results: Count::of(&desc.results),
            regions: Count::of(&desc.regions),
            successors: Count::of(&desc.successors),
            required_slots: (0..slots.len()).filter(is_required).collect(),
            other_slots,
            slots,
            built: vec![OnceLock::new(); desc.operands.len() + desc.results.len()].into(),
            doubtful_slots: doubtful.map(|&(slot, _)| slot as usize).collect(),
            masks,
            terminator: OnceLock::new(),
        }
    }

    /// Whether all the code and the definitions that the format needs are there.
    #[inline]
    pub fn is_complete(&self, ctx: &Context, info: &OpInfo, format: &OpFormat) -> bool {
        self.is_complete.load(Ordering::Relaxed)
            || self.has_hooks && self.check_complete(ctx, info, format)
    }

    /// Only success is remembered, since a dialect or an interface may be added late.
    #[cold]
    fn check_complete(&self, ctx: &Context, info: &OpInfo, format: &OpFormat) -> bool {
        let has_source = |(index, source): (usize, &TypeSource)| match source {
            _ if self.is_mask(index) => true,
            TypeSource::Built(expr) | TypeSource::Derived { transform: Some(expr), .. } => {
                info.part().is_some_and(|part| predicate::can_evaluate(ctx, part, expr))
                    && def::builds_readable(ctx, expr)
            }
            _ => true,
        };
        let is_complete =
            format.operand_types.iter().chain(&format.result_types).enumerate().all(has_source)
                && (!format.infers_results || info.interface::<InferTypeOpInterface>().is_some());
        self.is_complete.fetch_or(is_complete, Ordering::Relaxed);
        is_complete
    }

    #[inline]
    pub fn is_mask(&self, index: usize) -> bool {
        self.masks.iter().any(|mask| mask.index == index)
    }

    /// Whether `op` has the parts that its definition declares, so that a printer can reach them.
    #[inline]
    pub fn fits(&self, ir: &Ir, op: Op) -> bool {
        self.operands.admits(op.num_operands(ir))
            && self.results.admits(op.num_results(ir))
            && self.regions.admits(op.num_regions(ir))
            && self.successors.admits(op.num_successors(ir))
            && self.required_slots.iter().all(|&slot| op.slot(ir, slot).is_some())
    }

    #[inline]
    pub fn is_default(&self, ctx: &Context, slot: usize, value: Attribute) -> bool {
        let Slot { default, is_property, .. } = self.slots[slot];
        default == Some(value) || is_property && is_default_property(ctx, default, value)
    }

    /// The op that ends each region without being written, once it is registered.
    pub fn terminator(&self, ctx: &Context, desc: &OpDesc) -> Option<OpName> {
        if let Some(&name) = self.terminator.get() {
            return Some(name);
        }
        let wanted = desc.traits.iter().find_map(|found| match found {
            OpTrait::ImplicitTerminator(wanted) => Some(wanted),
            _ => None,
        })?;
        let name = match wanted {
            OpRef::Name(name) => OpName::lookup(ctx, name)?,
            OpRef::Class(_) => ctx
                .registry()
                .ops()
                .find(|op| op.desc().is_some_and(|desc| wanted.matches(desc)))?
                .op_name(),
        };
        Some(*self.terminator.get_or_init(|| name))
    }
}

/// A property has several attribute forms: an enum may be held in its own attribute, a number may
/// have any integer type, and a unit that is off may be `false`.
fn is_default_property(ctx: &Context, default: Option<Attribute>, value: Attribute) -> bool {
    let number = |value| Some(value::unwrapped(ctx, value).cast::<IntegerAttr>(ctx)?.as_i64(ctx));
    match default {
        Some(default) => number(default).is_some_and(|default| number(value) == Some(default)),
        None => value == Attribute::FALSE,
    }
}
