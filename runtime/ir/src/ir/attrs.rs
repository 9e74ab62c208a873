//! An op's attributes: inherent ones in fixed slots, and discardable ones in a list.

use std::ops::Range;

use super::storage::{AttrEntry, NONE, OpData, Wide};
use super::{Change, Ir, Op, out_of_range};
use crate::attributes::{Attribute, NamedAttribute};
use crate::context::{Identifier, IntoIdentifier};

#[inline]
fn stored(cell: &Wide) -> Option<Attribute> {
    Some(cell.get()).filter(|&raw| raw != 0).map(Attribute::from_raw)
}

impl Op {
    #[inline]
    #[track_caller]
    fn slot_cell<'a>(ir: &'a Ir, data: &OpData, slot: usize) -> &'a Wide {
        let count = ir.info_of(data).slot_count();
        if slot >= count {
            out_of_range("slot", slot, count);
        }
        &ir.store.slots[data.slots.get() + slot as u32]
    }

    /// The inherent attribute in a slot of its description. An unregistered op has its
    /// properties, whole, in slot 0.
    #[inline]
    #[track_caller]
    pub fn slot(self, ir: &Ir, slot: usize) -> Option<Attribute> {
        stored(Self::slot_cell(ir, self.data(ir), slot))
    }

    /// The content of each slot.
    #[inline]
    #[track_caller]
    pub fn slots(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Option<Attribute>> + Clone + use<'_> {
        ir.slot_entries(self.data(ir)).map(|index| stored(&ir.store.slots[index]))
    }

    /// Sets or clears a slot, and returns what it held.
    #[inline]
    #[track_caller]
    pub fn set_slot(self, ir: &mut Ir, slot: usize, value: Option<Attribute>) -> Option<Attribute> {
        let cell = Self::slot_cell(ir, self.annotatable(ir), slot);
        let old = stored(cell);
        cell.set(match value {
            Some(value) => value.to_raw(ir),
            None => 0,
        });
        ir.note(Change::Modified(self));
        old
    }

    /// The inherent attribute of this name if its definition has one, or else the discardable one.
    #[track_caller]
    pub fn attr(self, ir: &Ir, name: impl IntoIdentifier) -> Option<Attribute> {
        let name = name.into_identifier(ir);
        match self.info(ir).slot_named(name) {
            Some(slot) => self.slot(ir, slot),
            None => self.discardable_attr(ir, name),
        }
    }

    /// Sets the attribute that [`Self::attr`] reads.
    #[track_caller]
    pub fn set_attr(
        self,
        ir: &mut impl AsMut<Ir>,
        name: impl IntoIdentifier,
        value: impl Into<Attribute>,
    ) {
        let ir = ir.as_mut();
        let name = name.into_identifier(ir);
        match self.info(ir).slot_named(name) {
            Some(slot) => _ = self.set_slot(ir, slot, Some(value.into())),
            None => self.set_discardable_attr(ir, name, value.into()),
        }
    }

    /// Removes the attribute that [`Self::attr`] reads, and returns it.
    #[track_caller]
    pub fn remove_attr(self, ir: &mut Ir, name: impl IntoIdentifier) -> Option<Attribute> {
        let name = name.into_identifier(ir);
        match self.info(ir).slot_named(name) {
            Some(slot) => self.set_slot(ir, slot, None),
            None => self.remove_discardable_attr(ir, name),
        }
    }

    /// Its inherent and discardable attributes, sorted by name.
    #[track_caller]
    pub fn attrs(self, ir: &Ir) -> Vec<NamedAttribute> {
        let slots = self.info(ir).slot_names().iter().zip(self.slots(ir));
        let inherent =
            slots.filter_map(|(&name, value)| Some(NamedAttribute { name, value: value? }));
        sorted(ir, inherent.chain(self.iter_discardable_attrs(ir)))
    }

    /// Its discardable attributes, sorted by name.
    #[track_caller]
    pub fn discardable_attrs(self, ir: &Ir) -> Vec<NamedAttribute> {
        sorted(ir, self.iter_discardable_attrs(ir))
    }

    /// Its discardable attributes, the latest added first.
    #[inline]
    #[track_caller]
    pub fn iter_discardable_attrs(self, ir: &Ir) -> impl Iterator<Item = NamedAttribute> + use<'_> {
        ir.attr_entries(self.data(ir)).map(|entry| NamedAttribute {
            name: Identifier::from_raw(ir, entry.name.get()),
            value: Attribute::from_raw(entry.value.get()),
        })
    }

    /// Whether it has any discardable attribute.
    #[inline]
    #[track_caller]
    pub fn has_discardable_attrs(self, ir: &Ir) -> bool {
        self.data(ir).discardable.get() != NONE
    }

    /// The discardable attribute of this name.
    #[inline]
    #[track_caller]
    pub fn discardable_attr(self, ir: &Ir, name: Identifier) -> Option<Attribute> {
        let name = name.to_raw(ir);
        stored(&ir.attr_entries(self.data(ir)).find(|entry| entry.name.get() == name)?.value)
    }

    /// Sets a discardable attribute.
    #[inline]
    #[track_caller]
    pub fn set_discardable_attr(self, ir: &mut impl AsMut<Ir>, name: Identifier, value: Attribute) {
        let ir = ir.as_mut();
        let (raw_name, raw_value) = (name.to_raw(ir), value.to_raw(ir));
        let found =
            ir.attr_entries(self.annotatable(ir)).find(|entry| entry.name.get() == raw_name);
        match found {
            Some(entry) => entry.value.set(raw_value),
            None => ir.push_discardable(self.index, name, value),
        }
        ir.note(Change::Modified(self));
    }

    /// Removes a discardable attribute, and returns it.
    #[track_caller]
    pub fn remove_discardable_attr(self, ir: &mut Ir, name: Identifier) -> Option<Attribute> {
        let name = name.to_raw(ir);
        let mut link = &self.annotatable(ir).discardable;
        loop {
            let index = link.link()?;
            let entry = &ir.store.attrs[index];
            if entry.name.get() == name {
                let value = stored(&entry.value);
                link.set(entry.next.get());
                ir.store.attrs.release_one(index);
                ir.note(Change::Modified(self));
                return value;
            }
            link = &entry.next;
        }
    }
}

fn sorted(ir: &Ir, attrs: impl Iterator<Item = NamedAttribute>) -> Vec<NamedAttribute> {
    let mut attrs: Vec<NamedAttribute> = attrs.collect();
    attrs.sort_by_key(|attr| attr.name.as_bytes(ir));
    attrs
}

impl Ir {
    /// The entries of `slots` that hold an op's inherent attributes.
    #[inline(always)]
    pub(super) fn slot_entries(&self, op: &OpData) -> Range<u32> {
        match op.slots.link() {
            Some(start) => start..start + self.info_of(op).slot_count() as u32,
            None => NONE..NONE,
        }
    }

    #[inline]
    fn attr_entries(&self, op: &OpData) -> impl Iterator<Item = &AttrEntry> + use<'_> {
        let entry = |index: u32| &self.store.attrs[index];
        std::iter::successors(op.discardable.link().map(entry), move |last| {
            last.next.link().map(entry)
        })
    }

    /// Adds a discardable attribute whose name the op does not have.
    #[inline]
    pub(super) fn push_discardable(&mut self, op: u32, name: Identifier, value: Attribute) {
        let index = self.store.attrs.take_one();
        let (entry, head) = (&self.store.attrs[index], &self.store.ops[op].discardable);
        entry.name.set(name.to_raw(self));
        entry.value.set(value.to_raw(self));
        entry.next.set(head.get());
        head.set(index);
    }
}
