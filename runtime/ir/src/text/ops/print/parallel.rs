//! Writes the ops of a large block on several threads.
//!
//! Names and aliases are settled beforehand, so any run of ops can be written by itself.

use super::OpPrinter;
use crate::ir::{Block, Op};

/// Below this many ops in all, starting threads costs more than it saves.
const LARGE_IR: usize = 20_000;
const LARGE_BLOCK: usize = 64;
/// About how many ops, nested ones included, a thread writes at a time.
const BATCH_WEIGHT: usize = 1024;
const BATCHES_PER_THREAD: usize = 16;

impl OpPrinter<'_> {
    /// How many of the block's ops make a batch, if threads would help.
    pub(super) fn parallel_batch(&self, block: Block) -> Option<usize> {
        let (own, all) = (self.scope.names.ops_in(block), self.scope.names.op_count);
        let helps = all >= LARGE_IR
            && own >= LARGE_BLOCK
            && self.sink.is_some()
            && !self.is_surveying()
            && self.is_stateless()
            && rayon_core::current_num_threads() > 1;
        helps.then(|| (own * BATCH_WEIGHT).div_ceil(all))
    }

    /// While the pool writes one window of batches, this thread hands on the one before.
    pub(super) fn print_in_parallel(&mut self, ops: &mut dyn Iterator<Item = Op>, batch: usize) {
        self.flush();
        let Self { printer, scope, shadowed, sink: Some(sink), .. } = self else { return };
        let write = &|ops: &[Op], buffer: &mut Vec<u8>| {
            let (printer, shadowed) = (printer.fork(), shadowed.clone());
            let mut worker = OpPrinter::new(printer, *scope, shadowed);
            std::mem::swap(worker.buffer(), buffer);
            for &op in ops {
                worker.newline();
                worker.print_op(op);
            }
            std::mem::swap(worker.buffer(), buffer);
        };
        let batches = rayon_core::current_num_threads() * BATCHES_PER_THREAD;
        let (mut filling, mut full) = (vec![Vec::new(); batches], vec![Vec::new(); batches]);
        loop {
            let window: Vec<Op> = ops.take(batch * batches).collect();
            rayon_core::in_place_scope(|pool| {
                for (ops, buffer) in window.chunks(batch).zip(&mut filling) {
                    pool.spawn(move |_| write(ops, buffer));
                }
                full.iter_mut().for_each(|buffer| sink.take(buffer));
            });
            if window.is_empty() {
                return;
            }
            std::mem::swap(&mut filling, &mut full);
        }
    }
}
