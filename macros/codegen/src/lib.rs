//! Turns checked ODS definitions into Rust.
