//! The TableGen language of LLVM 22: text to records.
//!
//! ```
//! use opsmith_tablegen::{Arena, SearchPath, SourceFile, Sources, evaluate};
//!
//! let (arena, mut sources) = (Arena::default(), Sources::new());
//! let root = SourceFile::new("regs.td", "class Reg<int n> { int mask = !shl(1, n); } def R3 : Reg<3>;");
//! let (records, diagnostics) = evaluate(&arena, &mut sources, root, &[], &SearchPath::default());
//!
//! assert_eq!(diagnostics, []);
//! assert_eq!(records.def("R3").and_then(|r3| r3.get("mask")?.as_int()), Some(8));
//! ```
//!
//! This crate runs unoptimised in every build that uses the macros. That is why its hot loops
//! walk slices by pattern and not by iterator, and match an `Option` where they could map it.

mod data;
mod diagnostic;
mod eval;
mod limits;
mod loader;
mod source;
mod stack;
mod syntax;
mod view;

use std::sync::Arc;

use bumpalo::Bump;
use rustc_hash::FxHashMap;

use crate::eval::Evaluator;
use crate::syntax::batch::Batch;
use crate::syntax::files::Files;
use crate::syntax::parser::parse;
use crate::syntax::preprocess::Preprocessor;
use crate::syntax::token::symbols_with_keywords;

pub use diagnostic::{Diagnostic, Note, Severity, did_you_mean};
pub use loader::{Loader, SearchPath};
pub use source::{Position, SourceFile, Sources, Span};
pub use view::{Class, Dag, DagArg, Field, List, Record, Records, TextOrigin, Value, ValueKind};

/// The memory that records live in. Dropping it frees them all at once.
#[derive(Default)]
pub struct Arena {
    values: Bump,
    /// Names and strings point into these.
    files: boxcar::Vec<Arc<SourceFile>>,
}

impl Arena {
    fn keep(&self, file: Arc<SourceFile>) -> &SourceFile {
        &self.files[self.files.push(file)]
    }
}

/// Evaluates `root` and everything it includes, with the preprocessor macros `defines` set.
///
/// Every file read is added to `sources`. The diagnostics are the errors and the output of `dump`.
/// Where there are errors, the records that they touch are left out, and the rest are returned.
pub fn evaluate<'a>(
    arena: &'a Arena,
    sources: &mut Sources,
    root: SourceFile,
    defines: &[String],
    loader: &dyn Loader,
) -> (Records<'a>, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let records = stack::on_large_stack(|| {
        let files = Files::new(arena, sources, loader);
        let mut source = Preprocessor::new(&arena.values, files, root, defines);
        let mut evaluator = Evaluator::new(&arena.values, symbols_with_keywords(&arena.values));
        let (mut batch, mut tree) = (Batch::default(), Bump::new());
        loop {
            batch.refill(&mut source, &mut evaluator.symbols, &mut diagnostics);
            let statements = parse(&tree, &batch, &mut diagnostics);
            if !evaluator.run(statements, &mut diagnostics) || batch.is_last() {
                return evaluator.finish(diagnostics.iter().any(Diagnostic::is_error));
            }
            tree.reset();
        }
    });
    if diagnostics.iter().any(Diagnostic::is_error) {
        drop_repeats(&mut diagnostics, sources);
        diagnostics.sort_by_cached_key(|found| reading_order(found.primary_span(sources), sources));
    }
    (records, diagnostics)
}

/// A key that orders places as they are read, with included files in their places.
fn reading_order(span: Span, sources: &Sources) -> Vec<Span> {
    let mut path: Vec<_> = std::iter::once(span).chain(sources.include_chain(span)).collect();
    path.reverse();
    path
}

/// A mistake in a loop or a class shows once for each use. A few of those are enough.
fn drop_repeats(diagnostics: &mut Vec<Diagnostic>, sources: &Sources) {
    const MOST_AT_ONE_PLACE: usize = 3;
    let mut told: FxHashMap<Span, Vec<(String, Option<Span>)>> = FxHashMap::default();
    diagnostics.retain(|found| {
        let earlier = told.entry(found.primary_span(sources)).or_default();
        let key = (found.message.clone(), found.notes.last().map(|note| note.span));
        let is_new = earlier.len() < MOST_AT_ONE_PLACE && !earlier.contains(&key);
        if is_new && found.is_error() {
            earlier.push(key);
        }
        is_new || !found.is_error()
    });
}
