//! Runs the examples in the manual.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/dialects.md")]
struct Manual;
