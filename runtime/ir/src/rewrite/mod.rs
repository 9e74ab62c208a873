//! Rewrite patterns, folding, and the drivers that apply them.
//!
//! A pattern changes the IR through its ordinary API. The drivers learn what it did from a
//! [`Recorder`](crate::Recorder), so there is nothing to notify.

mod constants;
mod declared;
mod fold;
mod greedy;
mod patterns;
mod regions;
mod worklist;

pub use declared::DeclaredPatterns;
pub use greedy::Greedy;
pub use patterns::{Matched, Pattern, Patterns};
pub use regions::simplify_regions;

/// What a pattern changes the IR through. It inserts before the matched op, at that op's location.
pub type Rewriter<'a> = crate::Builder<'a>;
