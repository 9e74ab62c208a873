//! Checks ODS records and turns them into dialect descriptions.
//!
//! [`load`] is the way in. It evaluates a `.td` file, reads the records into a [`model`], checks
//! that, and describes it for the runtime, compiling each predicate and
//! [assembly format](mod@format) on the way. Every stage goes on after a [`Mistake`],
//! so that one run finds them all.
//!
//! Every user compiles this crate, so its types derive only what is used.

mod check;
pub mod cpp;
mod describe;
pub mod format;
mod infer;
mod library;
mod load;
mod locate;
mod methods;
mod mistake;
pub mod model;
mod param_kind;
mod pattern;
mod predicate;
mod read;
mod tables;
mod words;

pub use load::{Compiled, Loaded, Options, Root, load};
pub use methods::MethodSource;
pub use mistake::Mistake;
use param_kind::param_kind;
pub use pattern::CompiledPatterns;
use tables::Tables;
