//! Makes ops.

use super::storage::NONE;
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
        let name = name.into_identifier(ctx);
        match self.name.info(ctx).slot_named(name) {
            Some(slot) => self.slot(slot),
            None => self.discardable.iter().find(|attr| attr.name == name).map(|attr| attr.value),
        }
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

impl Ir {
    /// Makes an op, in no block.
    #[track_caller]
    pub fn create_op(&mut self, parts: &OpParts<'_>) -> Op {
        self.infos.cover(self.ctx.registry(), parts.name.to_raw(&self.ctx));
        let slot_count = self.check_parts(parts);
        let location = parts.location.to_raw(self);
        let task = self.task_id();
        let Self { ctx, store, .. } = self;

        let op = Op { index: store.ops.take_one(), stamp: store.stamp() };
        let results = store.values.take(parts.results.len());
        for (index, ty) in results.clone().zip(parts.results) {
            let stamp = store.stamp();
            let value = &store.values[index];
            value.stamp.set(stamp.get());
            value.ty.set(ty.to_raw(ctx));
            value.first_use.set(NONE);
            value.owner.set(op.index);
        }
        let operands = store.uses.take(parts.operands.len());
        for (index, value) in operands.clone().zip(parts.operands) {
            store.attach_operand(index, op.index, value.index);
        }
        let slots = store.slots.take(slot_count);
        for (position, index) in slots.clone().enumerate() {
            let value = parts.slots.get(position).copied().flatten();
            store.slots[index].set(value.map_or(0, |value| value.to_raw(ctx)));
        }

        let (data, detail) = (&store.ops[op.index], store.ops.detail(op.index));
        data.stamp.set(op.stamp.get());
        data.name.set(parts.name.to_raw(ctx));
        data.links.clear();
        data.structure.set(NONE);
        data.block.set(NONE);
        detail.order.set(task);
        detail.operands.set(operands);
        detail.results.set(results);
        data.slots.set(slots.start);
        data.discardable.set(NONE);
        detail.location.set(location);
        for attr in parts.discardable {
            self.push_discardable(op.index, attr.name, attr.value);
        }
        if !parts.regions.is_empty() || !parts.successors.is_empty() {
            self.attach_structure(op.index, parts.regions, parts.successors);
        }
        op
    }

    /// Panics on any part that cannot be used. Returns the op's number of slots.
    #[inline]
    #[track_caller]
    fn check_parts(&self, parts: &OpParts<'_>) -> usize {
        let info = self.infos.get(self, parts.name.to_raw(self));
        assert!(parts.slots.len() <= info.slot_count(), "'{}' has fewer slots", info.name());
        for value in parts.operands {
            value.writable(self);
        }
        for ty in parts.results {
            ty.to_raw(self);
        }
        for value in parts.slots.iter().flatten() {
            value.to_raw(self);
        }
        for attr in parts.discardable {
            attr.name.to_raw(self);
            attr.value.to_raw(self);
        }
        for block in parts.successors {
            block.writable(self);
        }
        for region in parts.regions {
            assert!(region.writable(self).op.link().is_none(), "the region already has an op");
        }
        assert!(
            distinct(parts.regions.iter().map(|region| region.index)),
            "a region is given twice"
        );
        assert!(
            distinct(parts.discardable.iter().map(|attr| attr.name.to_raw(self))),
            "an attribute is given twice"
        );
        info.slot_count()
    }

    fn attach_structure(&mut self, op: u32, regions: &[Region], successors: &[Block]) {
        let store = &mut self.store;
        let (structure, list) = (store.structures.take_one(), store.lists.take(regions.len()));
        for (position, (entry, region)) in list.clone().zip(regions).enumerate() {
            store.lists[entry].set(region.index);
            store.regions[region.index].op.set(op);
            store.regions[region.index].position.set(position as u32);
        }
        store.structures[structure].regions.set(list);
        store.structures[structure].successors.set(NONE..NONE);
        store.ops[op].structure.set(structure);
        store.replace_successors(op, successors);
    }
}

#[inline]
fn distinct(keys: impl ExactSizeIterator<Item = u32>) -> bool {
    keys.len() < 2 || {
        let mut keys: smallvec::SmallVec<[u32; 16]> = keys.collect();
        keys.sort_unstable();
        keys.windows(2).all(|pair| pair[0] != pair[1])
    }
}
