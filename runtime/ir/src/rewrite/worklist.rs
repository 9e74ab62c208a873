//! The ops that the greedy driver has yet to look at.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{Handle, Ir, Op};

/// Holds each op once.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    /// Ops that are costly to look at. They wait for the stack, so one look serves many changes.
    deferred: VecDeque<Op>,
    /// A bit for each op's index, in words of 64. A table would be as large as the whole IR even
    /// for a small function, and a set of ops would not stay in the cache for a large one.
    members: FxHashMap<usize, u64>,
}

impl Worklist {
    #[inline]
    pub fn push(&mut self, op: Op) {
        if self.mark(op) {
            self.stack.push(op);
        }
    }

    pub fn defer(&mut self, op: Op) {
        if self.mark(op) {
            self.deferred.push_back(op);
        }
    }

    /// The next op that has not been erased.
    #[inline]
    pub fn pop(&mut self, ir: &Ir) -> Option<Op> {
        loop {
            let op = self.stack.pop().or_else(|| self.deferred.pop_front())?;
            if op.is_live(ir) {
                self.unmark(op);
                return Some(op);
            }
        }
    }

    /// Must be called for an erased op, since a new one may get its index.
    #[inline]
    pub fn unmark(&mut self, op: Op) {
        let (word, bit) = self.place(op);
        *word &= !bit;
    }

    /// Whether it was not a member.
    #[inline]
    fn mark(&mut self, op: Op) -> bool {
        let (word, bit) = self.place(op);
        let was_absent = *word & bit == 0;
        *word |= bit;
        was_absent
    }

    #[inline]
    fn place(&mut self, op: Op) -> (&mut u64, u64) {
        (self.members.entry(op.index() / 64).or_default(), 1 << (op.index() % 64))
    }
}
