//! One op: its results, name, generic form and location.

use super::super::spelling::{self, Spelling};
use super::{OpPrinter, RegionStyle};
use crate::attributes::NamedAttribute;
use crate::ir::{Op, Region};
use crate::registry::OpInfo;
use crate::text::format::CustomForm;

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
            if op.num_regions(ir) > 0 || self.holds_alias(op) {
                self.print_op_body(op);
            }
        }
    }

    /// Whether any of the op's own types and attributes has a part that prints through an alias.
    fn holds_alias(&self, op: Op) -> bool {
        let ir = self.ir();
        let values = op.iter_operands(ir).chain(op.iter_results(ir));
        let discardable = op.iter_discardable_attrs(ir).map(|attribute| attribute.value);
        let mut extents = (values.map(|value| value.ty(ir).extent(ir)))
            .chain(op.slots(ir).flatten().chain(discardable).map(|attr| attr.extent(ir)));
        self.needs_survey() && extents.any(|extent| extent.aliased)
    }

    /// Writes an op from its name on, without its location.
    #[inline]
    pub fn print_op_body(&mut self, op: Op) {
        let info = op.info(self.ir());
        let spelling = Spelling::of(self.ir(), info);
        if !self.scope.options.generic
            && let Some(form) = CustomForm::of(self.ir(), op, info)
        {
            let name = info.name().as_bytes();
            let dialect = self.scope.default_dialect.as_bytes();
            let prefix = spelling.prefix.filter(|&len| name[..len] == *dialect);
            self.bytes(&name[prefix.map_or(0, |len| len + 1)..]);
            let outer =
                std::mem::replace(&mut self.scope.inner_dialect, spelling::default_dialect(info));
            form.print(self);
            self.scope.inner_dialect = outer;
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
        self.print_each(op.regions(ir).into_iter(), |printer, region| {
            printer.print_generic_region(region)
        });
        for value in op.iter_operands(ir).chain(op.iter_results(ir)) {
            self.survey_type(value.ty(ir));
        }
        for attribute in op.attrs(ir) {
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
            self.str(" (");
            self.print_each(op.regions(ir).into_iter().enumerate(), |printer, (index, region)| {
                printer.str(if index > 0 { ", " } else { "" });
                printer.print_generic_region(region);
            });
            self.byte(b')');
        }
        self.print_attr_dict_where(op, false, |slot| spelling.plain_slots.contains(&slot));
        self.str(" : ");
        self.print_op_type(op);
    }

    /// Only a custom form tells the parser of a default dialect.
    fn print_generic_region(&mut self, region: Region) {
        let outer = std::mem::take(&mut self.scope.inner_dialect);
        self.print_region_with(region, RegionStyle { empty_block: true, ..RegionStyle::default() });
        self.scope.inner_dialect = outer;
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
            if let Some(value) = op.slot(ir, slot).or(spelling.slots[slot].unset) {
                self.str(if is_first { " <{" } else { ", " });
                self.print_entry(NamedAttribute { name: info.slot_names()[slot], value });
                is_first = false;
            }
        }
        if !is_first {
            self.str("}>");
        }
    }
}
