//! Dialect descriptions as plain data.
//!
//! The build-time crates write a [`DialectDesc`], and the runtime's verifier, parser and printer
//! follow it. A macro embeds it as bytes, which cost rustc next to nothing.

#[macro_use]
mod codec;

mod def;
mod dialect;
pub mod expr;
pub mod format;
mod meets;
mod op;
pub mod pattern;
mod traits;

pub use codec::Codec;
pub use def::*;
pub use dialect::*;
pub use meets::SELECT_OPERANDS;
pub use op::*;
pub use traits::*;
