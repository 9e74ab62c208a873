//! The text of ops, blocks and regions.

mod parse;
mod print;
mod scoped;
mod spelling;

pub(super) use parse::add_attributes;
pub use parse::{
    Argument, MAX_REGION_DEPTH, OpParser, ParseOptions, Signature, UnresolvedOperand, parse,
};
pub use print::{AsmState, OpDisplay, OpPrinter, PrintOptions, RegionStyle, print};
