//! The text of ops, blocks and regions.

mod parse;
mod print;
mod scoped;
mod spelling;
pub(super) mod stack;

pub use parse::{
    Argument, MAX_REGION_DEPTH, OpParser, ParseOptions, Signature, UnresolvedOperand, parse,
};
pub use print::{OpDisplay, OpPrinter, PrintOptions, RegionStyle, print};
