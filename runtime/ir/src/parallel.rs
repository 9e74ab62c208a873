//! Maps on the threads of rayon's current pool.
//!
//! The pool comes from `rayon-core`. Rayon's iterators would add two CPU seconds to every user's
//! clean build.

use crate::Op;

/// The result of `work` for each item, in order. Each is a job of its own, so they should be few.
pub(crate) fn map<T: Send, R: Send>(items: Vec<T>, work: &(dyn Fn(T) -> R + Sync)) -> Vec<R> {
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    rayon_core::scope(|pool| {
        for (item, result) in items.into_iter().zip(&mut results) {
            pool.spawn(move |_| *result = Some(work(item)));
        }
    });
    results.into_iter().map(|result| result.expect("a scope waits for its jobs")).collect()
}

/// All that `work` gives for runs of neighbouring `ops`, in order.
pub(crate) fn flat_map_runs<R: Send>(
    ops: &[Op],
    work: &(dyn Fn(&[Op]) -> Vec<R> + Sync),
) -> Vec<R> {
    /// Enough to even out ops of different sizes.
    const RUNS_PER_THREAD: usize = 32;
    let length = (ops.len() / (rayon_core::current_num_threads() * RUNS_PER_THREAD)).max(1);
    map(ops.chunks(length).collect(), work).into_iter().flatten().collect()
}
