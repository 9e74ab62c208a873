//! The text of ops, blocks and regions.

mod parse;
mod print;
mod scoped;
mod spelling;

pub use parse::{
    Argument, MAX_REGION_DEPTH, OpParser, ParseOptions, Signature, UnresolvedOperand, parse,
};
pub use print::{OpDisplay, OpPrinter, PrintOptions, RegionStyle, print};

/// Runs one more level of regions. Syntax hooks make this a recursion, so the stack grows on the
/// heap when it runs short.
#[inline]
fn with_room<T>(depth: usize, work: impl FnOnce() -> T) -> T {
    /// Common IR never asks how much stack is left, which is slow the first time.
    const UNCHECKED_DEPTH: usize = 8;
    /// Holds a hook, and a type or attribute at its own nesting limit in a debug build.
    const RESERVE: usize = 3 << 19;
    if depth < UNCHECKED_DEPTH { work() } else { stacker::maybe_grow(RESERVE, 8 * RESERVE, work) }
}
