//! Part of the `llvm` dialect: functions, branches, memory accesses and integer arithmetic.

mod aliasing;
mod arithmetic;
mod attributes;
mod branch;
mod call;
mod constant;
mod data_layout;
mod func;
mod gep;
mod inline;
mod memory;
mod type_syntax;
mod types;

use std::fmt::Display;
use std::str::FromStr;

use opsmith::text::{Parser, Printer};

opsmith::include_td!("mlir/Dialect/LLVMIR/LLVMOps.td");

pub use aliasing::AliasInfo;
pub use gep::GEPIndex;
pub use types::is_compatible;

/// What the constraints of the definitions call, from any crate.
#[doc(hidden)]
pub mod predicates {
    pub use super::attributes::{is_loop_annotation, is_tbaa_tag, is_vec_type_hint};
    pub use super::types::{is_compatible_outer, is_loadable};
}

/// Reads the next word if it names a case of the enum `E`.
fn eat_case<E: FromStr>(parser: &mut Parser<'_>) -> Option<E> {
    let word = str::from_utf8(parser.spelling()).ok().filter(|word| !word.is_empty())?;
    word.parse().ok().inspect(|_| _ = parser.bump())
}

/// Writes a space and the word of `case`, unless that is the default.
fn print_case<E: Display + PartialEq>(printer: &mut Printer<'_>, case: E, default: E) {
    if case != default {
        write!(printer, " {case}");
    }
}
