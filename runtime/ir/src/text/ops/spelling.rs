//! What the parser and printer derive, once, from an op's description.

use opsmith_schema::{GroupSizes, SlotDesc};

use crate::attributes::{ArrayAttr, Attribute, DenseI32ArrayAttr};
use crate::context::{Context, Identifier};
use crate::ir::OpState;
use crate::registry::OpInfo;
use crate::text::Printer;

pub(super) struct Spelling {
    /// The name as a string literal.
    pub quoted: Vec<u8>,
    /// The length of the dialect's name, if a default dialect can stand for it.
    pub prefix: Option<usize>,
    /// By slot.
    pub slots: Vec<SlotSpelling>,
    /// The slots in the order of their names.
    pub sorted_slots: Vec<usize>,
    /// The slots that the generic form shows among the discardable attributes instead.
    pub plain_slots: Vec<usize>,
    /// What each slot holds that the text leaves out.
    defaults: Vec<(usize, Attribute)>,
    /// The slots of segment sizes, each with its number of groups.
    pub segments: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub(super) struct SlotSpelling {
    /// Whether an attribute dictionary can hold it. There, a property's name is that of a
    /// discardable attribute.
    pub is_attribute: bool,
    /// What the generic form shows for a property that is not set.
    pub unset: Option<Attribute>,
}

impl SlotSpelling {
    fn new(ctx: &Context, slot: &SlotDesc) -> Self {
        let unset = match slot.storage.as_str() {
            "mlir::UnitAttr" if slot.is_property => Some(Attribute::FALSE),
            "mlir::ArrayAttr" if slot.is_property && slot.optional => {
                Some(ArrayAttr::new(ctx, &[]).into())
            }
            _ => None,
        };
        Self { is_attribute: !slot.is_property, unset }
    }
}

impl Spelling {
    #[inline]
    pub fn of<'a>(ctx: &Context, info: &'a OpInfo) -> &'a Self {
        info.extensions().get_or_init(|| Self::new(ctx, info))
    }

    /// The slot that an entry of an attribute dictionary belongs in.
    #[inline]
    pub fn attribute_slot(&self, info: &OpInfo, name: Identifier) -> Option<usize> {
        info.slot_named(name).filter(|&slot| self.slots[slot].is_attribute)
    }

    #[inline]
    pub fn fill_defaults(&self, state: &mut OpState) {
        for &(slot, default) in &self.defaults {
            if state.slot(slot).is_none() {
                state.set_slot(slot, Some(default));
            }
        }
    }

    #[cold]
    fn new(ctx: &Context, info: &OpInfo) -> Self {
        let mut quoted = Printer::new(ctx);
        quoted.print_string(info.identifier().as_bytes(ctx));
        let mut sorted_slots: Vec<_> = (0..info.slot_names().len()).collect();
        sorted_slots.sort_by_key(|&slot| info.slot_names()[slot].as_bytes(ctx));
        let (mut slots, mut defaults, mut segments) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(desc) = info.desc() {
            slots.extend(desc.slots.iter().map(|slot| SlotSpelling::new(ctx, slot)));
            let required = desc.slots.iter().enumerate().filter(|(_, slot)| !slot.optional);
            defaults.extend(required.filter_map(|(slot, _)| {
                Some((slot, crate::predicate::slot_default(ctx, info, slot)?))
            }));
            for (sizes, groups) in
                [(desc.operand_sizes, desc.operands.len()), (desc.result_sizes, desc.results.len())]
            {
                if let GroupSizes::Segments(slot) = sizes {
                    slots[slot as usize].is_attribute = true;
                    segments.push((slot as usize, groups));
                    let empty = DenseI32ArrayAttr::new(ctx, &vec![0; groups]);
                    defaults.push((slot as usize, empty.into()));
                }
            }
        }
        let has_plain = info.desc().is_some_and(|desc| desc.has_plain_attributes);
        let plain_slots =
            sorted_slots.extract_if(.., |slot| has_plain && slots[*slot].is_attribute).collect();
        Self {
            quoted: quoted.finish(),
            prefix: info.name().find('.').filter(|&dot| info.name().rfind('.') == Some(dot)),
            slots,
            sorted_slots,
            plain_slots,
            defaults,
            segments,
        }
    }
}

/// The dialect whose prefix is left out in an op's regions, or nothing.
pub(super) fn default_dialect(info: &OpInfo) -> &str {
    info.desc().and_then(|desc| desc.default_dialect.as_deref()).unwrap_or_default()
}
