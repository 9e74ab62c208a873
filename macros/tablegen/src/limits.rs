//! The bounds that keep time, memory and stack finite. `docs/tablegen.md` lists them.

/// Files open at once through `include`.
pub(crate) const INCLUDE_DEPTH: usize = 200;
/// Bytes of source, counting a file each time it is included but not what `#ifdef` skips again.
pub(crate) const SOURCE_BYTES: usize = 64 << 20;
/// Nesting of statements, expressions, types and values.
pub(crate) const NESTING: u32 = 1_000;
/// Nesting of the evaluation itself. One recursive use of a class takes about four levels.
pub(crate) const EVALUATION_DEPTH: u32 = 20_000;
/// The stack that `NESTING` and `EVALUATION_DEPTH` need unoptimised, with a wide margin.
/// Only the part that is used takes memory.
pub(crate) const STACK_BYTES: usize = 192 << 20;
/// Items in one list, dag or range.
pub(crate) const ITEMS: usize = 1 << 20;
/// The width of a `bits<n>`.
pub(crate) const BITS: usize = 1 << 16;
/// The size of one value, counting each of its parts and each byte of its strings.
pub(crate) const VALUE_SIZE: u64 = 1 << 24;
/// The superclasses of one class or record, counting one that is reached twice as two.
pub(crate) const SUPERCLASSES: usize = 2_000;
/// The work of one statement outside any loop. A step makes or visits one value or field.
pub(crate) const STEPS: u64 = 1 << 25;
/// The memory of all values and records, tested between statements.
pub(crate) const MEMORY_BYTES: u64 = 4 << 30;
/// Errors, repeats included, after which the evaluation stops.
pub(crate) const ERRORS: usize = 1_000;
