//! Transformations that work on any dialect, through traits and interfaces.

mod canonicalize;
mod cse;
mod scopes;

pub use canonicalize::canonicalize;
pub(crate) use canonicalize::canonicalize_with;
pub use cse::eliminate_common_subexpressions;
