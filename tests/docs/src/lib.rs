//! Runs the manual's Rust samples that stand alone. `build.rs` finds them.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/doctests.rs"));
