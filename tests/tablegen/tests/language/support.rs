//! What the quick tests and the conformance tests share.

use opsmith_tablegen::{
    Arena, Diagnostic, Loader, Record, SearchPath, SourceFile, Sources, evaluate,
};

/// The text of a case, without the indentation of the Rust around it.
pub fn dedent(text: &str) -> String {
    text.trim().replace("\n        ", "\n") + "\n"
}

pub struct Outcome {
    pub has_errors: bool,
    pub messages: String,
    /// A line for each record, in the order of definition.
    pub defs: String,
}

impl Outcome {
    pub fn of(text: &str) -> Outcome {
        Outcome::with(text, &SearchPath { folders: Vec::new(), embedded: opsmith_defs::FILES })
    }

    pub fn with(text: &str, loader: &dyn Loader) -> Outcome {
        let (arena, mut sources) = (Arena::default(), Sources::new());
        let root = SourceFile::new("test.td", text);
        let (records, diagnostics) = evaluate(&arena, &mut sources, root, &[], loader);
        Outcome {
            has_errors: diagnostics.iter().any(Diagnostic::is_error),
            messages: diagnostics.iter().map(|diagnostic| diagnostic.render(&sources)).collect(),
            defs: records.defs().map(line).collect(),
        }
    }
}

fn line(record: Record<'_>) -> String {
    let fields = record.fields().map(|field| format!(" {}={}", field.name(), field.value()));
    format!("{}{}\n", record.name(), fields.collect::<String>())
}
