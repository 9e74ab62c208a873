//! Transformations that work on any dialect, through traits and interfaces.

mod canonicalize;
mod cse;
mod dominance_walk;
mod hoist;
mod inline;
mod licm;
mod motion;
mod scopes;
mod symbol_dce;

pub use canonicalize::canonicalize;
pub(crate) use canonicalize::canonicalize_with;
pub use cse::eliminate_common_subexpressions;
pub use hoist::hoist_pure_ops;
pub use inline::{Inlined, Inliner, inline_call};
pub use licm::move_loop_invariant_code;
pub use symbol_dce::eliminate_dead_symbols;
