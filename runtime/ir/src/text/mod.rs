//! MLIR's text, in both directions.

pub mod format;
mod lexer;
mod ops;
mod parse;
mod print;

pub use lexer::{Token, TokenKind};
pub use ops::*;
pub use parse::{
    DeferredLocation, Delimiter, ExternalResource, ExternalValue, MAX_VALUE_NESTING,
    NamedAttributes, Parser, TrailingLocation, list,
};
pub use print::Printer;
pub(crate) use print::{AffinePiece, affine_pieces};
