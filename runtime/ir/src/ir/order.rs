//! Tells in constant time which of two ops in a block comes first.
//!
//! A block's ops get increasing labels at the first query. From then on an insert keeps them so:
//! it takes a label between its neighbours, or else spreads out the smallest aligned range of
//! labels around it that is sparse enough. That costs amortised logarithmic time.

use std::sync::atomic::Ordering;

use super::storage::{BlockData, Storage};
use super::{Ir, Op};

const LABELS: u64 = 1 << 32;

/// The gap left by an append, so that a run of appends does not halve the room each time.
const APPEND_GAP: u64 = 256;

/// A range of `2^n` labels is sparse enough while it holds at most this number to the power `n`.
const GROWTH: f64 = 1.7;

impl Op {
    /// Whether it comes before `other`.
    ///
    /// # Panics
    ///
    /// If the two are not in the same block.
    #[inline]
    #[track_caller]
    pub fn is_before(self, ir: &Ir, other: Op) -> bool {
        let (ours, theirs) = (self.data(ir), other.data(ir));
        let block = ours.block.link().filter(|&block| block == theirs.block.get());
        ir.store.is_before(
            block.expect("the two ops are not in the same block"),
            self.index,
            other.index,
        )
    }
}

impl Storage {
    #[inline]
    pub(crate) fn is_before(&self, block: u32, first: u32, second: u32) -> bool {
        let block = &self.blocks[block];
        if !block.ordered.load(Ordering::Acquire) {
            self.label_block(block);
        }
        self.ops.detail(first).order.get() < self.ops.detail(second).order.get()
    }

    /// Readers that race here write the same labels.
    #[cold]
    fn label_block(&self, block: &BlockData) {
        let count = block.ops.iter(&self.ops).count() as u64;
        self.spread(block.ops.first.get(), count, LABELS / 4, LABELS / 2);
        block.ordered.store(true, Ordering::Release);
    }

    /// Labels `count` ops from `first` on, evenly over `size` labels from `base` on.
    fn spread(&self, first: u32, count: u64, base: u64, size: u64) {
        let (mut op, gap) = (first, size / count.max(1));
        for position in 0..count {
            self.ops.detail(op).order.set((base + position * gap + gap / 2) as u32);
            op = self.ops[op].links.next.get();
        }
    }

    /// Labels an op that was just linked into `block`.
    #[inline(always)]
    pub(super) fn label_inserted(&self, block: &BlockData, op: u32) {
        if block.ordered.load(Ordering::Relaxed) {
            self.label_between_neighbours(op);
        }
    }

    #[inline(never)]
    fn label_between_neighbours(&self, op: u32) {
        let label = |op: u32| u64::from(self.ops.detail(op).order.get());
        let links = &self.ops[op].links;
        let low = links.prev.link().map_or(0, |prev| label(prev) + 1);
        let high = links.next.link().map_or(LABELS, label);
        if low < high {
            let half = (high - low) / 2;
            let step = if links.next.link().is_some() { half } else { half.min(APPEND_GAP) };
            return self.ops.detail(op).order.set((low + step) as u32);
        }
        let (mut first, mut last, mut count, mut allowed) = (op, op, 1, 1.0);
        for size in (1..=32).map(|bits| 1u64 << bits) {
            let base = low.saturating_sub(1) / size * size;
            while let Some(prev) = self.ops[first].links.prev.link().filter(|&op| label(op) >= base)
            {
                (first, count) = (prev, count + 1);
            }
            let end = base + size;
            while let Some(next) = self.ops[last].links.next.link().filter(|&op| label(op) < end) {
                (last, count) = (next, count + 1);
            }
            allowed *= GROWTH;
            if count as f64 <= allowed || size == LABELS {
                return self.spread(first, count, base, size);
            }
        }
    }
}
