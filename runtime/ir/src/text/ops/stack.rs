//! Room for deeply nested regions.
//!
//! Syntax hooks make reading and writing regions a recursion. At fixed depths it carries on in a
//! thread with a stack of its own, so the caller's stack bounds nothing.

/// The levels that run on the caller's stack. Real IR has fewer.
const FIRST_LEVELS: usize = 32;
const LEVELS_PER_STACK: usize = 512;
/// Leaves each level about 60 kB, several times what a debug build needs.
const STACK_SIZE: usize = 32 << 20;

/// Whether the region at this depth should run [`on_new_stack`].
#[inline]
pub(super) fn is_full(depth: usize) -> bool {
    depth % LEVELS_PER_STACK == FIRST_LEVELS
}

#[cold]
pub(in crate::text) fn on_new_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
        let outcome = thread.expect("a thread can be started").join();
        outcome.unwrap_or_else(|payload| std::panic::resume_unwind(payload))
    })
}
