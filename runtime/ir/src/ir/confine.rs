//! Checks that a task changes only what is inside its op, so that no two threads write one entry.

use super::storage::{ARGUMENT, BlockData, OpData, RegionData, ValueData};
use super::{Block, Ir, Op, Region, Value};

/// Confines changes to one op.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub root: u32,
    /// Marks the detached entities that the task made, and the blocks found to be inside its op.
    pub id: u32,
    /// Whether neither it nor a task around it has siblings.
    pub is_alone: bool,
}

impl Ir {
    /// What a new or newly detached entity is marked with.
    #[inline]
    pub(super) fn task_id(&self) -> u32 {
        self.task.map_or(0, |task| task.id)
    }

    fn owns_block(&self, task: &Task, block: u32) -> bool {
        let store = &self.store;
        let mut current = &store.blocks[block];
        let owned = loop {
            if current.task.get() == task.id {
                break true;
            }
            let Some(region) = current.region.link() else { break false };
            let region = &store.regions[region];
            let Some(op) = region.op.link() else { break region.task.get() == task.id };
            if op == task.root {
                break true;
            }
            let Some(outer) = store.ops[op].block.link() else {
                break store.ops.detail(op).order.get() == task.id;
            };
            current = &store.blocks[outer];
        };
        if owned {
            store.blocks[block].task.set(task.id);
        }
        owned
    }

    #[inline(never)]
    fn owns_value(&self, task: &Task, value: &ValueData) -> bool {
        let owner = value.owner.get();
        if owner & ARGUMENT == 0 {
            self.owns_op(task, owner)
        } else {
            self.owns_block(task, self.store.defining_block(value))
        }
    }

    fn owns_op(&self, task: &Task, op: u32) -> bool {
        match self.store.ops[op].block.link() {
            Some(block) => {
                self.store.blocks[block].task.get() == task.id || self.owns_block(task, block)
            }
            None => self.store.ops.detail(op).order.get() == task.id,
        }
    }

    /// Panics if a task is running and the value's type and use list are not its to change.
    #[inline]
    #[track_caller]
    pub(super) fn check_value(&self, value: &ValueData) {
        if let Some(task) = &self.task {
            confine(self.owns_value(task, value));
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn check_block(&self, block: u32) {
        confine(self.task.as_ref().is_none_or(|task| self.owns_block(task, block)));
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn check_op(&self, op: u32) {
        if let Some(task) = &self.task {
            confine(self.owns_op(task, op));
        }
    }

    /// Checks what an op refers to, since letting go of that changes its use list.
    #[inline(always)]
    #[track_caller]
    pub(super) fn check_references(&self, op: u32) {
        if let Some(task) = &self.task {
            confine(self.owns_references(task, op));
        }
    }

    fn owns_references(&self, task: &Task, op: u32) -> bool {
        let (data, detail) = self.store.ops.with_detail(op);
        let target = |index: u32| self.store.uses[index].target.get();
        detail
            .operands
            .range()
            .all(|index| self.owns_value(task, &self.store.values[target(index)]))
            && self.store.successor_uses(data).all(|index| self.owns_block(task, target(index)))
    }
}

#[inline]
#[track_caller]
fn confine(owned: bool) {
    assert!(owned, "a task or pass may change only what is inside the op that it runs on");
}

impl Op {
    #[inline]
    #[track_caller]
    pub(super) fn writable(self, ir: &Ir) -> &OpData {
        let data = self.data(ir);
        ir.check_op(self.index);
        data
    }

    /// As [`Self::writable`], but a task's own op passes too.
    #[inline]
    #[track_caller]
    pub(super) fn annotatable(self, ir: &Ir) -> &OpData {
        let data = self.data(ir);
        confine(
            ir.task.is_none_or(|task| task.root == self.index || ir.owns_op(&task, self.index)),
        );
        data
    }
}

impl Value {
    #[inline]
    #[track_caller]
    pub(super) fn writable(self, ir: &Ir) -> &ValueData {
        let data = self.data(ir);
        ir.check_value(data);
        data
    }
}

impl Block {
    #[inline]
    #[track_caller]
    pub(super) fn writable(self, ir: &Ir) -> &BlockData {
        let data = self.data(ir);
        ir.check_block(self.index);
        data
    }
}

impl Region {
    #[track_caller]
    pub(super) fn writable(self, ir: &Ir) -> &RegionData {
        let data = self.data(ir);
        match data.op.link() {
            Some(op) => _ = Op::at(ir, op).annotatable(ir),
            None => confine(ir.task.is_none_or(|task| data.task.get() == task.id)),
        }
        data
    }
}
