//! MLIR's declarative dialect definitions, for Rust.

// Lets the macros' output name this crate from inside it.
extern crate self as opsmith;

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
pub mod pass;
pub mod passes;
mod predicate;
pub mod registry;
pub mod rewrite;
pub mod text;
pub mod transforms;
pub mod types;
mod verify;

pub use attributes::{Attribute, Location, NamedAttribute};
pub use context::{Context, Identifier, IntoIdentifier};
pub use diagnostic::{Diagnostic, Result, Severity};
#[doc(inline)]
pub use generated::{IntoAttr, ParseEnumError};
pub use ir::*;
pub use opsmith_macros::*;
pub use opsmith_schema as schema;
pub use opsmith_schema::NativeTrait;
pub use pass::{Pass, PassContext, PassManager};
pub use predicate::Datum;
pub use registry::{Dialect, OpName};
pub use rewrite::{Patterns, Rewriter};
pub use types::Type;

#[allow(unused_imports)]
pub use hooks::*;
