//! One op: its results, name, generic form, attributes and location.

use super::super::spelling::Spelling;
use super::{OpPrinter, RegionStyle};
use crate::attributes::NamedAttribute;
use crate::ir::Op;
use crate::registry::OpInfo;
use crate::text::{NamedAttributes, format};

impl OpPrinter<'_> {
    pub(super) fn print_op(&mut self, op: Op) {
        let (ir, debug_info) = (self.ir(), self.scope.options.debug_info);
        if !self.is_surveying() {
            self.scope.names.write_results(&mut self.printer, op.iter_results(ir));
            self.print_op_body(op);
            if debug_info {
                self.byte(b' ');
                self.print_location(op.location(ir));
            }
        } else {
            if debug_info {
                self.survey_location(op.location(ir), true);
            }
            self.print_op_body(op);
        }
    }

    /// Writes an op from its name on, without its location.
    #[inline]
    pub fn print_op_body(&mut self, op: Op) {
        let info = op.info(self.ir());
        let spelling = Spelling::of(self.ir(), info);
        if spelling.has_custom_form && !self.scope.options.generic {
            let name = info.name().as_bytes();
            let dialect = self.scope.default_dialect.as_bytes();
            let prefix = spelling.prefix.filter(|&len| name[..len] == *dialect);
            self.bytes(&name[prefix.map_or(0, |len| len + 1)..]);
            format::print_op(self, info, op);
        } else if self.is_surveying() {
            self.survey_generic(op);
        } else {
            self.bytes(&spelling.quoted);
            self.print_generic(op, info, spelling);
        }
    }

    /// MLIR numbers aliases in this order, and does not look at an unregistered op's properties.
    fn survey_generic(&mut self, op: Op) {
        let ir = self.ir();
        op.regions(ir).into_iter().for_each(|region| self.print_region(region));
        for value in op.iter_operands(ir).chain(op.iter_results(ir)) {
            self.survey_type(value.ty(ir));
        }
        for attribute in self.sorted(self.attributes(op)) {
            self.survey_attribute(attribute.value);
        }
    }

    fn print_generic(&mut self, op: Op, info: &OpInfo, spelling: &Spelling) {
        let ir = self.ir();
        self.byte(b'(');
        self.print_operands(op.iter_operands(ir));
        self.byte(b')');
        if op.num_successors(ir) > 0 {
            self.byte(b'[');
            self.print_separated(op.successors(ir), Self::print_successor);
            self.byte(b']');
        }
        self.print_properties(op, info, spelling);
        if op.num_regions(ir) > 0 {
            let style = RegionStyle { empty_block: true, ..RegionStyle::default() };
            self.str(" (");
            self.print_separated(op.regions(ir), |printer, region| printer.print_region_with(region, style));
            self.byte(b')');
        }
        if op.has_discardable_attrs(ir) {
            self.print_attributes(&self.sorted(op.iter_discardable_attrs(ir)));
        }
        self.str(" : ");
        self.print_op_type(op);
    }

    /// Writes the types of its operands and results as a function type.
    #[inline]
    pub fn print_op_type(&mut self, op: Op) {
        let ir = self.ir();
        self.print_function_type(
            op.iter_operands(ir).map(|value| value.ty(ir)),
            op.iter_results(ir).map(|value| value.ty(ir)),
        );
    }

    fn print_properties(&mut self, op: Op, info: &OpInfo, spelling: &Spelling) {
        let ir = self.ir();
        if !info.is_registered() {
            if let Some(whole) = op.slot(ir, 0) {
                self.str(" <");
                self.print_attribute(whole);
                self.byte(b'>');
            }
            return;
        }
        let mut is_first = true;
        for &slot in &spelling.sorted_slots {
            if let Some(value) = op.slot(ir, slot) {
                self.str(if is_first { " <{" } else { ", " });
                self.print_named_attribute(NamedAttribute { name: info.slot_names()[slot], value });
                is_first = false;
            }
        }
        if !is_first {
            self.str("}>");
        }
    }

    /// Writes ` {...}` with the op's inherent and discardable attributes, less those named in
    /// `elided`. Writes nothing if none is left.
    pub fn print_attr_dict(&mut self, op: Op, elided: &[&str]) {
        self.print_attributes(&self.attributes_but(op, elided));
    }

    /// As [`Self::print_attr_dict`], with the word `attributes` first.
    pub fn print_attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) {
        let attributes = self.attributes_but(op, elided);
        if !attributes.is_empty() {
            self.str(" attributes");
            self.print_attributes(&attributes);
        }
    }

    /// Writes ` {...}` with these attributes in this order, or nothing if there are none.
    pub fn print_attributes(&mut self, attributes: &[NamedAttribute]) {
        if !attributes.is_empty() {
            self.str(" {");
            self.print_separated(attributes, |printer, &entry| printer.print_named_attribute(entry));
            self.byte(b'}');
        }
    }

    fn attributes_but(&self, op: Op, elided: &[&str]) -> NamedAttributes {
        let ir = self.ir();
        self.sorted(self.attributes(op).filter(|entry| !elided.contains(&entry.name.as_str(ir))))
    }

    fn attributes(&self, op: Op) -> impl Iterator<Item = NamedAttribute> {
        let ir = self.ir();
        let slots = op.info(ir).slot_names().iter().zip(op.slots(ir));
        let inherent = slots.filter_map(|(&name, value)| Some(NamedAttribute { name, value: value? }));
        inherent.chain(op.iter_discardable_attrs(ir))
    }

    fn sorted(&self, attributes: impl Iterator<Item = NamedAttribute>) -> NamedAttributes {
        let mut attributes: NamedAttributes = attributes.collect();
        attributes.sort_unstable_by_key(|attribute| attribute.name.as_bytes(self.ir()));
        attributes
    }
}
