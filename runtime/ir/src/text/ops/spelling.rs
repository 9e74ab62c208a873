//! What the parser and printer derive, once, from an op's description.

use opsmith_schema::GroupSizes;

use crate::attributes::{Attribute, DenseI32ArrayAttr};
use crate::context::Context;
use crate::ir::OpState;
use crate::registry::OpInfo;
use crate::text::Printer;

pub(super) struct Spelling {
    /// The name as a string literal.
    pub quoted: Vec<u8>,
    /// The length of the dialect's name, if a default dialect can stand for it.
    pub prefix: Option<usize>,
    /// The slots in the order of their names.
    pub sorted_slots: Vec<usize>,
    /// What each slot holds that the text leaves out.
    defaults: Vec<(usize, Attribute)>,
    /// The slots of segment sizes, each with its number of groups.
    pub segments: Vec<(usize, usize)>,
}

impl Spelling {
    #[inline]
    pub fn of<'a>(ctx: &Context, info: &'a OpInfo) -> &'a Self {
        info.extensions().get_or_init(|| Self::new(ctx, info))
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
        let (mut defaults, mut segments) = (Vec::new(), Vec::new());
        if let Some(desc) = info.desc() {
            let required = desc.slots.iter().enumerate().filter(|(_, slot)| !slot.optional);
            defaults.extend(required.filter_map(|(slot, _)| {
                Some((slot, crate::predicate::slot_default(ctx, info, slot)?))
            }));
            for (sizes, groups) in
                [(desc.operand_sizes, desc.operands.len()), (desc.result_sizes, desc.results.len())]
            {
                if let GroupSizes::Segments(slot) = sizes {
                    segments.push((slot as usize, groups));
                    let empty = DenseI32ArrayAttr::new(ctx, &vec![0; groups]);
                    defaults.push((slot as usize, empty.into()));
                }
            }
        }
        Self {
            quoted: quoted.finish(),
            prefix: info.name().find('.').filter(|&dot| info.name().rfind('.') == Some(dot)),
            sorted_slots,
            defaults,
            segments,
        }
    }
}

/// The dialect whose prefix is left out in an op's regions, or nothing.
pub(super) fn default_dialect(info: &OpInfo) -> &str {
    info.desc().and_then(|desc| desc.default_dialect.as_deref()).unwrap_or_default()
}
