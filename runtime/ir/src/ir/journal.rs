//! A record of changes, by which a rewrite driver learns what a pattern did.

use super::{Block, Ir, Op, Value};

/// One change to the IR. Its handle may have been erased since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The op was put into a block, for the first time or by a move.
    Inserted(Op),
    /// The op's operands, successors, attributes, location or result types changed, or it was
    /// detached.
    Modified(Op),
    /// The op was erased.
    Erased(Op),
    /// The value lost a use.
    LostUse(Value),
    /// The block was placed or erased, lost an op, or had its arguments changed.
    Block(Block),
}

/// Reads the changes that are made to an IR from its start on. Recorders may nest.
#[derive(Debug)]
#[must_use]
pub struct Recorder {
    /// How far it has read, if an outer recorder still needs those changes.
    shared: Option<usize>,
}

impl Recorder {
    /// Starts recording.
    pub fn start(ir: &mut Ir) -> Self {
        let shared = ir.journal.as_ref().map(Vec::len);
        ir.journal.get_or_insert_default();
        Self { shared }
    }

    /// Replaces the content of `changes` by the changes since the last call.
    #[inline]
    pub fn take(&mut self, ir: &mut Ir, changes: &mut Vec<Change>) {
        changes.clear();
        match (&mut ir.journal, &mut self.shared) {
            (Some(journal), Some(read)) => {
                changes.extend_from_slice(&journal[std::mem::replace(read, journal.len())..]);
            }
            (Some(journal), None) => std::mem::swap(journal, changes),
            (None, _) => {}
        }
    }

    /// Stops recording.
    pub fn stop(self, ir: &mut Ir) {
        if self.shared.is_none() {
            ir.journal = None;
        }
    }
}

impl Ir {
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
