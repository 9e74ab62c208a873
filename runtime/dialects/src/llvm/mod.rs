//! Part of the `llvm` dialect: functions, branches, memory accesses and integer arithmetic.

mod arithmetic;
mod attributes;
mod branch;
mod call;
mod constant;
mod func;
mod gep;
mod inline;
mod memory;
mod type_syntax;
mod types;

use opsmith::text::Parser;

opsmith::include_td!("mlir/Dialect/LLVMIR/LLVMOps.td");

pub use gep::GepIndex;
pub use types::is_compatible;
use types::{is_compatible_outside, is_loadable};

/// Reads the next word if it names a case of the enum `E`.
fn eat_case<E: std::str::FromStr>(parser: &mut Parser<'_>) -> Option<E> {
    let word = str::from_utf8(parser.spelling()).ok().filter(|word| !word.is_empty())?;
    word.parse().ok().inspect(|_| _ = parser.bump())
}

/// Writes a space and the word of `case`, unless that is the default.
fn print_case<E: std::fmt::Display + PartialEq>(
    printer: &mut opsmith::text::Printer<'_>,
    case: E,
    default: E,
) {
    if case != default {
        printer.str(&format!(" {case}"));
    }
}

/// An error at the op that does not name it.
fn fault<T>(
    ir: &opsmith::Ir,
    op: impl Into<opsmith::Op>,
    message: impl std::fmt::Display,
) -> opsmith::Result<T> {
    Err(opsmith::Diagnostic::error(ir, op.into().location(ir), message))
}
