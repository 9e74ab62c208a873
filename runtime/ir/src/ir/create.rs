//! Makes ops.

use super::storage::NONE;
use super::{Block, Change, Ir, Op, OpParts, Region};

impl Ir {
    /// Makes an op, in no block.
    #[inline(never)]
    #[track_caller]
    pub fn create_op(&mut self, parts: &OpParts<'_>) -> Op {
        self.create_op_at(parts, NONE, NONE)
    }

    /// Makes an op ahead of `next` in `block`, which is writable or [`NONE`].
    ///
    /// A foreign type or attribute panics after entries have been taken, but before anything
    /// refers to them.
    #[inline(always)]
    #[track_caller]
    pub(super) fn create_op_at(&mut self, parts: &OpParts<'_>, block: u32, next: u32) -> Op {
        let (name, location) = (parts.name.to_raw(self), parts.location.to_raw(self));
        let info = self.infos.cover(&self.ctx, name);
        let slot_count = info.slot_count();
        assert!(parts.slots.len() <= slot_count, "'{}' has fewer slots", info.name());
        for value in parts.operands {
            value.writable(self);
        }
        let has_extras =
            parts.discardable.len() | parts.regions.len() | parts.successors.len() != 0;
        if has_extras {
            self.check_extras(parts);
        }
        let task = self.task_id();
        let Self { ctx, store, .. } = self;

        let slots = store.slots.take(slot_count);
        for (position, index) in slots.clone().enumerate() {
            let value = parts.slots.get(position).copied().flatten();
            store.slots[index].set(match value {
                Some(value) => value.to_raw(ctx),
                None => 0,
            });
        }
        let op = Op { index: store.ops.take_one(), stamp: store.stamp() };
        let results = store.values.take(parts.results.len());
        for (index, ty) in (results.start..).zip(parts.results) {
            let value = &store.values[index];
            value.ty.set(ty.to_raw(ctx));
            value.stamp.set(op.stamp.get());
            value.first_use.set(NONE);
            value.owner.set(op.index);
        }
        let operands = store.uses.take(parts.operands.len());
        for (index, value) in (operands.start..).zip(parts.operands) {
            store.attach_operand(index, op.index, value.index);
        }

        let (data, detail) = store.ops.with_detail(op.index);
        data.stamp.set(op.stamp.get());
        data.name.set(name);
        data.structure.set(NONE);
        data.slots.set(slots.start);
        data.discardable.set(NONE);
        detail.order.set(task);
        detail.operands.set(operands);
        detail.results.set(results);
        detail.location.set(location);
        if block == NONE {
            data.links.clear();
            data.block.set(NONE);
        } else {
            store.link_op(op.index, data, block, next);
            self.note(Change::Inserted(op));
        }
        if has_extras {
            self.attach_extras(op.index, parts);
        }
        op
    }

    /// Panics on any discardable attribute, region or successor that cannot be used.
    #[inline(never)]
    #[track_caller]
    fn check_extras(&self, parts: &OpParts<'_>) {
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
    }

    #[inline(never)]
    fn attach_extras(&mut self, op: u32, parts: &OpParts<'_>) {
        for attr in parts.discardable {
            self.push_discardable(op, attr.name, attr.value);
        }
        if !parts.regions.is_empty() || !parts.successors.is_empty() {
            self.attach_structure(op, parts.regions, parts.successors);
        }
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
