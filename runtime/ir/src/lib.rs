//! MLIR's declarative dialect definitions, for Rust.

pub mod analysis;
pub mod attributes;
pub mod builtin;
mod context;
pub mod diagnostic;
#[doc(hidden)]
pub mod generated;
pub mod hooks;
pub mod interfaces;
mod ir;
pub mod predicate;
pub mod registry;
pub mod text;
pub mod types;
mod verify;

pub use opsmith_schema as schema;
