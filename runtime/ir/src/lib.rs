//! MLIR's declarative dialect definitions, for Rust.
//!
//! [`include_td!`] and [`td!`] check TableGen definitions at compile time, and give typed Rust over
//! an IR that reads and writes MLIR's text.
//!
//! ```
//! use opsmith::{Builder, Context, Ir};
//!
//! opsmith::td! {
//!     def Calc_Dialect : Dialect { let name = "calc"; }
//!     def Calc_NumberOp : Op<Calc_Dialect, "number"> {
//!         let arguments = (ins I64Attr:$value);
//!         let results = (outs I64:$result);
//!     }
//! }
//!
//! fn main() -> opsmith::Result<()> {
//!     let ir = &mut Ir::new(&Context::new());
//!     let two = NumberOp::build(&mut Builder::detached(ir), 2);
//!     assert_eq!(two.value(ir), 2);
//!     two.verify(ir)
//! }
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Read and change IR | [`Ir`], [`Op`], [`Value`], [`Block`], [`Region`], [`Builder`] |
//! | Make types and attributes | [`types`], [`attributes`] |
//! | Parse and print | [`text`] |
//! | Write a dialect's verifiers, folders and syntax | [`hooks`], [`interfaces`] |
//! | Transform | [`rewrite`], [`pass`], [`passes`], [`transforms`], [`analysis`] |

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
mod parallel;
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
pub use hooks::*;
pub use ir::*;
pub use opsmith_macros::*;
#[doc(hidden)]
pub use opsmith_schema as schema;
pub use opsmith_schema::NativeTrait;
pub use pass::{Pass, PassContext, PassManager};
pub use predicate::Datum;
pub use registry::{Dialect, OpName};
pub use rewrite::{Patterns, Rewriter};
pub use types::Type;
