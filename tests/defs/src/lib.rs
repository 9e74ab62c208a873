//! Evaluates TableGen text against one base library or another.

use std::io;
use std::path::Path;

use opsmith_tablegen::{Arena, Loader, Records, SearchPath, SourceFile, Sources, evaluate};

/// The folders that make up a base library.
pub const BASE_FOLDERS: [&str; 4] = ["mlir/IR", "mlir/Interfaces", "mlir/Pass", "mlir/Rewrite"];

/// Where includes are found.
#[derive(Clone, Copy)]
pub enum Library<'p> {
    /// Our base library and nothing else.
    Ours,
    /// Our base library, and the dialects in this include folder of MLIR's.
    OursWithDialects(&'p Path),
    /// This include folder of MLIR's, and our extensions.
    Mlir(&'p Path),
}

impl Loader for Library<'_> {
    fn load(&self, name: &str, includer: Option<&SourceFile>) -> io::Result<Option<SourceFile>> {
        let in_base = BASE_FOLDERS.iter().any(|folder| Path::new(name).starts_with(folder));
        let folders = match *self {
            Library::Mlir(folder) => vec![folder.to_owned()],
            Library::OursWithDialects(folder) if !in_base => vec![folder.to_owned()],
            _ => Vec::new(),
        };
        SearchPath { folders, embedded: opsmith_defs::FILES }.load(name, includer)
    }
}

impl Library<'_> {
    /// The records of `text`, or its errors and warnings as the user would see them.
    pub fn try_evaluate<'a>(self, arena: &'a Arena, text: &str) -> Result<Records<'a>, String> {
        let mut sources = Sources::new();
        let root = SourceFile::new("test.td", text);
        let (records, diagnostics) = evaluate(arena, &mut sources, root, &[], &self);
        if diagnostics.is_empty() {
            return Ok(records);
        }
        Err(diagnostics.iter().map(|diagnostic| diagnostic.render(&sources)).collect())
    }

    /// The records of `text`. Panics on any error or warning.
    pub fn evaluate<'a>(self, arena: &'a Arena, text: &str) -> Records<'a> {
        self.try_evaluate(arena, text).unwrap_or_else(|rendered| panic!("{rendered}"))
    }
}

/// A line that includes `path`.
pub fn include(path: &str) -> String {
    format!("include \"{path}\"\n")
}
