//! What lives in the arena: names, types, terms and records.
//!
//! All of it is reached by plain references, which cost nothing in an unoptimised build.

pub(crate) mod equality;
pub(crate) mod operator;
pub(crate) mod print;
pub(crate) mod record;
pub(crate) mod symbol;
pub(crate) mod term;
pub(crate) mod types;
