//! The ops that the greedy driver has yet to look at.

use rustc_hash::FxHashSet;

use crate::Op;

/// A stack that holds each op once. An op in it may have been erased.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    members: FxHashSet<Op>,
}

impl Worklist {
    /// Fills it so that `ops` come out in their order.
    pub fn seed(&mut self, ops: &[Op]) {
        self.members.reserve(ops.len());
        ops.iter().rev().for_each(|&op| self.push(op));
    }

    #[inline]
    pub fn push(&mut self, op: Op) {
        if self.members.insert(op) {
            self.stack.push(op);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Op> {
        self.stack.pop().inspect(|op| _ = self.members.remove(op))
    }
}
