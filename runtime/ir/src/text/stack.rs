//! Room for deep nesting.
//!
//! Syntax hooks make reading and writing a recursion. When it has used its share of a stack, it
//! carries on in a thread with a stack of its own, so the caller's stack bounds nothing.

/// Holds about two hundred levels of regions in a release build. The values in the innermost
/// region get as much again.
const CALLER_SHARE: usize = 256 << 10;
const STACK_SIZE: usize = 32 << 20;

/// How many threads one stack starts for single regions before it hands over whole lists.
const MOST_DETOURS: u32 = 16;

/// How much of the current thread's stack a recursion may use.
#[derive(Clone, Copy)]
pub(super) struct Room {
    start: usize,
    size: usize,
    detours: u32,
}

impl Room {
    #[inline]
    pub fn on_callers_stack() -> Self {
        Self { start: stack_address(), size: CALLER_SHARE, detours: 0 }
    }

    #[inline]
    pub fn is_used_up(self) -> bool {
        stack_address().abs_diff(self.start) > self.size
    }

    /// Whether a loop should do the rest of its items on a new stack. Siblings that each just
    /// outgrow this one would otherwise start a thread each.
    #[inline]
    pub fn is_cramped(self) -> bool {
        self.detours > MOST_DETOURS
    }

    /// Runs `work` on a new stack, and tells it the room there. The other half of that stack is
    /// left for hooks, types and attributes.
    #[cold]
    pub fn detour<T: Send>(&mut self, work: impl FnOnce(Self) -> T + Send) -> T {
        self.detours += 1;
        let work = || work(Self { start: stack_address(), size: STACK_SIZE / 2, detours: 0 });
        std::thread::scope(|scope| {
            let thread =
                std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
            let outcome = thread.expect("a thread can be started").join();
            outcome.unwrap_or_else(|payload| std::panic::resume_unwind(payload))
        })
    }
}

#[inline]
fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}
