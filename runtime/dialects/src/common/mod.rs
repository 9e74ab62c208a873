//! What several dialects have in common.

pub mod branches;
pub mod checks;
pub mod division;
