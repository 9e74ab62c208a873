//! Room for deep nesting.
//!
//! Syntax hooks make reading and writing a recursion. When it has used its share of a stack, it
//! carries on in a thread with a stack of its own, so the caller's stack bounds nothing.

/// Holds about two hundred levels of regions in a release build.
const CALLER_SHARE: usize = 256 << 10;
const STACK_SIZE: usize = 32 << 20;

/// How much of the current thread's stack a recursion may use.
#[derive(Clone, Copy)]
pub(super) struct Room {
    start: usize,
    size: usize,
}

impl Room {
    pub fn on_callers_stack() -> Self {
        Self { start: stack_address(), size: CALLER_SHARE }
    }

    /// For the work of [`on_new_stack`]. The rest is left for hooks, types and attributes.
    pub fn on_own_stack() -> Self {
        Self { start: stack_address(), size: STACK_SIZE / 2 }
    }

    #[inline]
    pub fn is_used_up(self) -> bool {
        stack_address().abs_diff(self.start) > self.size
    }
}

#[inline(never)]
fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

#[cold]
pub(in crate::text) fn on_new_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
        let outcome = thread.expect("a thread can be started").join();
        outcome.unwrap_or_else(|payload| std::panic::resume_unwind(payload))
    })
}
