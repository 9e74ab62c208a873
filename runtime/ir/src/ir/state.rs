//! What a new op is made of.

use super::{Block, Ir, List, Op, Region, Value};
use crate::attributes::{Attribute, Location, NamedAttribute};
use crate::context::{Context, IntoIdentifier};
use crate::registry::OpName;
use crate::types::Type;

/// Everything that a new op is made of, borrowed. [`OpState`] is the owned form.
#[derive(Clone, Copy, Debug)]
pub struct OpParts<'a> {
    /// The name.
    pub name: OpName,
    /// The location.
    pub location: Location,
    /// The operands.
    pub operands: &'a [Value],
    /// The types of the results.
    pub results: &'a [Type],
    /// The inherent attributes, by slot. Those past the end are absent.
    pub slots: &'a [Option<Attribute>],
    /// The discardable attributes, whose names differ.
    pub discardable: &'a [NamedAttribute],
    /// Detached regions, which the op adopts.
    pub regions: &'a [Region],
    /// The successors.
    pub successors: &'a [Block],
}

impl OpParts<'_> {
    /// An op that has only a name and a location.
    #[inline]
    pub fn new(name: OpName, location: Location) -> Self {
        let (operands, results, slots, discardable, regions, successors) = Default::default();
        Self { name, location, operands, results, slots, discardable, regions, successors }
    }

    /// The inherent or discardable attribute of this name.
    pub fn attr(&self, ctx: &Context, name: impl IntoIdentifier) -> Option<Attribute> {
        let name = name.into_identifier(ctx);
        match self.name.info(ctx).slot_named(name) {
            Some(slot) => *self.slots.get(slot)?,
            None => self.discardable.iter().find(|attr| attr.name == name).map(|attr| attr.value),
        }
    }
}

/// Gathers what a new op is made of. It serves any op, and nothing is checked until the op is
/// verified.
#[derive(Clone, Debug)]
pub struct OpState {
    /// The name.
    pub name: OpName,
    /// The location.
    pub location: Location,
    /// The operands.
    pub operands: List<Value>,
    /// The types of the results.
    pub results: List<Type>,
    /// The inherent attributes, by slot. Those past the end are absent.
    pub slots: List<Option<Attribute>>,
    /// The discardable attributes, whose names differ.
    pub discardable: Vec<NamedAttribute>,
    /// Detached regions, which the op adopts.
    pub regions: List<Region>,
    /// The successors.
    pub successors: List<Block>,
}

impl OpState {
    /// An op that has only a name and a location.
    #[inline]
    pub fn new(name: OpName, location: Location) -> Self {
        let (operands, results, slots, discardable, regions, successors) = Default::default();
        Self { name, location, operands, results, slots, discardable, regions, successors }
    }

    /// Adds operands.
    #[must_use]
    pub fn with_operands(mut self, operands: impl IntoIterator<Item = Value>) -> Self {
        self.operands.extend(operands);
        self
    }

    /// Adds results of these types.
    #[must_use]
    pub fn with_results(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.results.extend(types);
        self
    }

    /// Adds detached regions.
    #[must_use]
    pub fn with_regions(mut self, regions: impl IntoIterator<Item = Region>) -> Self {
        self.regions.extend(regions);
        self
    }

    /// Adds successors.
    #[must_use]
    pub fn with_successors(mut self, successors: impl IntoIterator<Item = Block>) -> Self {
        self.successors.extend(successors);
        self
    }

    /// Sets an attribute, as [`Self::set_attr`] does.
    #[must_use]
    pub fn with_attr(
        mut self,
        ctx: &Context,
        name: impl IntoIdentifier,
        value: impl Into<Attribute>,
    ) -> Self {
        self.set_attr(ctx, name, value);
        self
    }

    /// Sets the inherent attribute of this name if the op has one, or else a discardable one.
    pub fn set_attr(
        &mut self,
        ctx: &Context,
        name: impl IntoIdentifier,
        value: impl Into<Attribute>,
    ) {
        let (name, value) = (name.into_identifier(ctx), value.into());
        if let Some(slot) = self.name.info(ctx).slot_named(name) {
            self.set_slot(slot, Some(value));
        } else if let Some(known) = self.discardable.iter_mut().find(|known| known.name == name) {
            known.value = value;
        } else {
            self.discardable.push(NamedAttribute { name, value });
        }
    }

    /// The inherent or discardable attribute of this name.
    pub fn attr(&self, ctx: &Context, name: impl IntoIdentifier) -> Option<Attribute> {
        self.parts().attr(ctx, name)
    }

    /// The inherent attribute in a slot.
    #[inline]
    pub fn slot(&self, slot: usize) -> Option<Attribute> {
        *self.slots.get(slot)?
    }

    /// Sets or clears the inherent attribute in a slot.
    #[inline]
    pub fn set_slot(&mut self, slot: usize, value: Option<Attribute>) {
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, None);
        }
        self.slots[slot] = value;
    }

    /// The borrowed form.
    #[inline]
    pub fn parts(&self) -> OpParts<'_> {
        OpParts {
            name: self.name,
            location: self.location,
            operands: &self.operands,
            results: &self.results,
            slots: &self.slots,
            discardable: &self.discardable,
            regions: &self.regions,
            successors: &self.successors,
        }
    }

    /// Makes the op, in no block.
    #[inline]
    #[track_caller]
    pub fn create(&self, ir: &mut Ir) -> Op {
        ir.create_op(&self.parts())
    }
}
