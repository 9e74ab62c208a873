//! Changes isolated ops on separate threads.
//!
//! Each thread has a fork of the storage: the same pages, and free entries of its own. Nothing is
//! copied, and handles stay valid throughout.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};

use opsmith_schema::NativeTrait;
use rustc_hash::FxHashSet;

use super::confine::Task;
use super::{Change, Ir, Op};

/// A fork takes time in proportion to the whole IR. So where there may be many tasks, each forks
/// again only for this many ops.
const NESTED_FORK_OPS: usize = 256;

impl Ir {
    /// Runs `task` for each of `ops`, on the threads of rayon's current pool, and returns the
    /// results in order.
    ///
    /// A task may change what is inside its op, and the op's own attributes. It may read whatever
    /// no other task changes. Reading what another is changing may see half a change, or panic.
    ///
    /// # Panics
    ///
    /// If an op is not isolated from above, is given twice or is inside another of `ops`; or if a
    /// task changes anything else. That holds for any number of threads.
    #[track_caller]
    pub fn for_each_isolated<R: Send>(
        &mut self,
        ops: &[Op],
        task: impl Fn(&mut Ir, Op) -> R + Sync,
    ) -> Vec<R> {
        self.check_disjoint(ops);
        let is_alone = self.task.is_none_or(|task| task.is_alone);
        let fewest = if is_alone { 2 } else { NESTED_FORK_OPS };
        let threads =
            if ops.len() < fewest { 1 } else { rayon_core::current_num_threads().min(ops.len()) };
        let results = if threads == 1 {
            self.run_in_place(ops, is_alone && ops.len() == 1, task)
        } else {
            self.run_on_forks(ops, threads, task)
        };
        ops.iter().for_each(|&op| self.note(Change::Modified(op)));
        results
    }

    fn start_task(&mut self, op: Op, is_alone: bool) {
        self.task = Some(Task { root: op.index, id: self.store.stamp().get(), is_alone });
    }

    /// The tasks are confined and unrecorded, as on a fork.
    fn run_in_place<R>(
        &mut self,
        ops: &[Op],
        is_alone: bool,
        task: impl Fn(&mut Ir, Op) -> R,
    ) -> Vec<R> {
        let outer = (self.task, self.journal.take());
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let run = |&op: &Op| {
                self.start_task(op, is_alone);
                task(self, op)
            };
            ops.iter().map(run).collect()
        }));
        (self.task, self.journal) = outer;
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    fn run_on_forks<R: Send>(
        &mut self,
        ops: &[Op],
        threads: usize,
        task: impl Fn(&mut Ir, Op) -> R + Sync,
    ) -> Vec<R> {
        let next = AtomicUsize::new(0);
        // Neighbours share cache lines, so a thread takes several at a time.
        let batch = (ops.len() / (threads * 16)).clamp(1, 64);
        let work = |fork: &mut Ir, ()| {
            let mut results = Vec::new();
            loop {
                let start = next.fetch_add(batch, Ordering::Relaxed);
                if start >= ops.len() {
                    return results;
                }
                for (position, &op) in ops.iter().enumerate().skip(start).take(batch) {
                    fork.start_task(op, false);
                    results.push((position, task(fork, op)));
                }
                fork.store.end_chains();
            }
        };
        let mut results: Vec<_> =
            self.with_forks(vec![(); threads], work).into_iter().flatten().collect();
        results.sort_by_key(|&(position, _)| position);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Whether what forks make can join it as if it had made them itself.
    #[inline]
    pub(crate) fn is_unwatched(&self) -> bool {
        self.task.is_none() && self.journal.is_none()
    }

    /// Runs `work` for each of `states`, in parallel, each time on a fork of its own. Nothing keeps
    /// a fork from changing what another uses: that is up to `work`.
    pub(crate) fn with_forks<S: Send, R: Send>(
        &mut self,
        mut states: Vec<S>,
        work: impl Fn(&mut Ir, S) -> R + Sync,
    ) -> Vec<R> {
        let mut forks: Vec<Ir> = (1..=states.len()).rev().map(|ways| self.fork(ways)).collect();
        // The forks hold pages that the IR now points into, so they are joined even after a panic.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| match &mut forks[..] {
            [only] => vec![work(only, states.remove(0))],
            several => {
                let jobs = several.iter_mut().zip(states).collect();
                crate::parallel::map(jobs, &|(fork, state)| work(fork, state))
            }
        }));
        for fork in forks {
            self.store.join(fork.store);
            self.infos.join(fork.infos);
        }
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    fn fork(&mut self, ways: usize) -> Ir {
        let (ctx, store, infos) = (self.ctx.clone(), self.store.fork(ways), self.infos.clone());
        Ir { ctx, store, infos, task: None, journal: None }
    }

    #[track_caller]
    fn check_disjoint(&self, ops: &[Op]) {
        let mut roots = FxHashSet::default();
        for &op in ops {
            op.annotatable(self);
            let (name, isolated) = (op.info(self).name(), NativeTrait::IsolatedFromAbove);
            assert!(op.has_trait(self, isolated), "'{name}' is not isolated from above");
            assert!(roots.insert(op), "an op is given twice");
        }
        for &op in ops {
            assert!(!op.ancestors(self).any(|op| roots.contains(&op)), "an op is inside another");
        }
    }
}
