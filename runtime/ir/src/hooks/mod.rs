//! The hand-written parts of a dialect.
