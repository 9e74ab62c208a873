//! MLIR's text, in both directions.

mod brackets;
pub(crate) mod format;
mod lexer;
mod ops;
mod parse;
mod print;
mod stack;

pub use format::DynamicIndexList;
pub use lexer::{Token, TokenKind};
pub use ops::*;
pub use parse::{
    DeferredLocation, Delimiter, ExternalResource, ExternalValue, MAX_VALUE_NESTING,
    NamedAttributes, Parser, TrailingLocation,
};
pub use print::Printer;
pub(crate) use print::{AffinePiece, affine_pieces};
