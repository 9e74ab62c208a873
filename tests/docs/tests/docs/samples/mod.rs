//! The samples that are not whole programs, each with the code that it needs around it.

// A sample shows how to get a value, and need not use it.
#![allow(dead_code, unused_variables)]

mod commands;
mod macros;
mod passes;
pub mod toy;
