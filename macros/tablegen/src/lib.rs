//! A TableGen evaluator: text to records.
#![allow(dead_code)]

mod data;
mod diagnostic;
mod loader;
mod source;
mod view;

pub use diagnostic::{Diagnostic, Note, Severity, did_you_mean};
pub use loader::{Loader, SearchPath};
pub use source::{Position, SourceFile, Sources, Span};
pub use view::{Class, Dag, DagArg, Field, List, Record, Records, TextOrigin, Value, ValueKind};

/// The memory that records live in. Dropping it frees them all at once.
#[derive(Default)]
pub struct Arena(bumpalo::Bump);

/// Evaluates `root` and everything it includes, with the preprocessor macros `defines` set.
///
/// Every file read is added to `sources`. Where there are errors, the records that they touch are
/// left out, and the rest are returned.
pub fn evaluate<'a>(
    arena: &'a Arena,
    sources: &mut Sources,
    root: SourceFile,
    defines: &[String],
    loader: &dyn Loader,
) -> (Records<'a>, Vec<Diagnostic>) {
    let _ = (&arena.0, sources, root, defines, loader);
    todo!()
}
