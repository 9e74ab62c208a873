//! The hand-written parts of a dialect.

/// A hand-written part.
#[derive(Clone, Copy)]
pub enum Hook {}
