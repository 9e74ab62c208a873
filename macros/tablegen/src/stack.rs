//! Runs the recursive stages on a stack of their own, so that the caller's size does not matter.
//!
//! Growing the stack in place would need `stacker`, which adds a C compiler and about five CPU
//! seconds to every user's clean build. That is why this module is allowed its one `unsafe`.
#![allow(unsafe_code)]

use std::thread;

use crate::limits;

/// Lets references into the arena cross to the worker and back. They are not `Send` only because
/// the arena and what it holds use `Cell`s.
struct HandedOver<T>(T);

// SAFETY: only `on_large_stack` makes one. Its caller's thread does nothing between the spawn and
// the join, both of which synchronise, so no two threads ever use the contents at once. The
// contents are this crate's own data, which is tied to no thread, and a `Loader`, which is `Sync`.
unsafe impl<T> Send for HandedOver<T> {}

impl<T> HandedOver<T> {
    // A method makes a closure capture the wrapper, and not the field within it.
    fn receive(self) -> T {
        self.0
    }
}

/// Whatever `work` holds of the crate's user must be `Send`, which the compiler cannot check here.
pub(crate) fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    let work = HandedOver(work);
    thread::scope(|scope| {
        let worker =
            thread::Builder::new().name("tablegen".to_owned()).stack_size(limits::STACK_BYTES);
        let running = worker.spawn_scoped(scope, move || HandedOver(work.receive()()));
        let result = running.expect("the system can start a thread").join();
        result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).receive()
    })
}
