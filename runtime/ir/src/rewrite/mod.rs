//! Rewrite patterns, folding, and the drivers that apply them.
//!
//! A pattern changes the IR through its ordinary API. The drivers learn what it did from a
//! [`Recorder`](crate::Recorder), so there is nothing to notify.

mod constants;
mod dead_cycles;
mod declared;
mod fold;
mod greedy;
mod nesting;
mod patterns;
mod unreachable;
mod worklist;

#[doc(hidden)]
pub use declared::DeclaredPatterns;
pub use greedy::Greedy;
pub use patterns::{Matched, Pattern, Patterns};

/// What a pattern changes the IR through. It inserts before the matched op, at that op's location.
pub type Rewriter<'a> = crate::Builder<'a>;
