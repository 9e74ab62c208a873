//! A record of changes, by which a rewrite driver learns what a pattern did.

use super::{Block, Ir, Op, Value};

/// One change to the IR. Its handle may have been erased since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The op was put into a block, for the first time or by a move.
    Inserted(Op),
    /// The op's operands, successors, attributes, location or result types changed.
    Modified(Op),
    /// The op was erased.
    Erased(Op),
    /// The value lost a use.
    LostUse(Value),
    /// The block was placed or erased, lost an op, or had its arguments changed.
    Block(Block),
}

impl Ir {
    /// Starts or stops recording changes, and returns whether they were being recorded.
    pub fn record_changes(&mut self, record: bool) -> bool {
        let was_recording = self.journal.is_some();
        if record != was_recording {
            self.journal = record.then(Vec::new);
        }
        was_recording
    }

    /// Moves the changes recorded so far to the end of `changes`.
    pub fn take_changes(&mut self, changes: &mut Vec<Change>) {
        if let Some(journal) = &mut self.journal {
            changes.append(journal);
        }
    }

    #[inline]
    pub(super) fn note(&mut self, change: Change) {
        if let Some(journal) = &mut self.journal {
            journal.push(change);
        }
    }

    /// Notes that the operand at this entry of `uses` is about to let go of its value.
    #[inline]
    pub(super) fn note_lost_use(&mut self, index: u32) {
        if self.journal.is_some() {
            self.note(Change::LostUse(Value::at(self, self.store.uses[index].target.get())));
        }
    }
}
