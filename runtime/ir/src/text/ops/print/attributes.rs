//! An op's attribute dictionary.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::super::spelling::Spelling;
use super::OpPrinter;
use crate::attributes::NamedAttribute;
use crate::ir::Op;
use crate::text::NamedAttributes;

/// The text of some attributes that were written lately. Most ops repeat one of them.
#[derive(Default)]
pub(super) struct RecentAttributes(Vec<(Option<NamedAttribute>, Vec<u8>)>);

const RECENT_COUNT: usize = 64;
const RECENT_LENGTH: usize = 256;

impl OpPrinter<'_> {
    /// Writes `name = value`.
    #[inline]
    pub(super) fn print_entry(&mut self, entry: NamedAttribute) {
        if self.is_surveying() {
            return self.print_named_attribute(entry);
        }
        self.recent.0.resize_with(RECENT_COUNT, Default::default);
        let (known, text) =
            &mut self.recent.0[FxBuildHasher.hash_one(entry) as usize % RECENT_COUNT];
        if *known == Some(entry) {
            return self.printer.bytes(text);
        }
        let start = self.printer.buffer().len();
        self.printer.print_named_attribute(entry);
        let printed = &self.printer.buffer()[start..];
        // Text of several lines depends on the indentation.
        if printed.len() <= RECENT_LENGTH && !printed.contains(&b'\n') {
            *known = Some(entry);
            printed.clone_into(text);
        }
    }

    /// Writes ` {...}` with the op's inherent and discardable attributes, less those named in
    /// `elided`. Writes nothing if none is left.
    pub fn print_attr_dict(&mut self, op: Op, elided: &[&str]) {
        self.print_attr_dict_but(op, false, elided);
    }

    /// As [`Self::print_attr_dict`], with the word `attributes` first.
    pub fn print_attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) {
        self.print_attr_dict_but(op, true, elided);
    }

    /// Writes ` {...}` with these attributes in this order, or nothing if there are none.
    pub fn print_attributes(&mut self, attributes: &[NamedAttribute]) {
        if !attributes.is_empty() {
            self.str(" {");
            self.print_separated(attributes, |printer, &entry| printer.print_entry(entry));
            self.byte(b'}');
        }
    }

    fn print_attr_dict_but(&mut self, op: Op, keyword: bool, elided: &[&str]) {
        let spelling = Spelling::of(self.ir(), op.info(self.ir()));
        let mut attributes = self.attributes(op, |slot| spelling.slots[slot].is_attribute);
        attributes.retain(|entry| !elided.contains(&entry.name.as_str(self.ir())));
        self.print_sorted(keyword, &mut attributes);
    }

    /// Writes the discardable attributes, and the inherent ones in the slots that `show` accepts.
    #[inline]
    pub(crate) fn print_attr_dict_where(
        &mut self,
        op: Op,
        keyword: bool,
        show: impl Fn(usize) -> bool,
    ) {
        self.print_sorted(keyword, &mut self.attributes(op, show));
    }

    #[inline]
    fn attributes(&self, op: Op, show: impl Fn(usize) -> bool) -> NamedAttributes {
        let (ir, mut attributes) = (self.ir(), NamedAttributes::new());
        for (slot, &name) in op.info(ir).slot_names().iter().enumerate() {
            if show(slot)
                && let Some(value) = op.slot(ir, slot)
            {
                attributes.push(NamedAttribute { name, value });
            }
        }
        if op.has_discardable_attrs(ir) {
            attributes.extend(op.iter_discardable_attrs(ir));
        }
        attributes
    }

    #[inline]
    fn print_sorted(&mut self, keyword: bool, attributes: &mut [NamedAttribute]) {
        if !attributes.is_empty() {
            NamedAttribute::sort(self.ir(), attributes);
            self.str(if keyword { " attributes" } else { "" });
            self.print_attributes(attributes);
        }
    }
}
