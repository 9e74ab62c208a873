//! Runs `.mlir` files that have RUN and CHECK lines, without LLVM.
//!
//! Whatever it does not implement is an error, so no line is passed over in silence.

mod check;
mod script;
mod shell;

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub use check::file_check;
pub use shell::Shell;

/// Each test file, with its path below `files`.
pub fn test_files() -> Vec<(String, PathBuf)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("files");
    let entries = WalkDir::new(&folder).sort_by_file_name().into_iter();
    let paths = entries
        .filter_entry(|entry| entry.file_name() != "Inputs")
        .map(|entry| entry.expect("the folder is readable").into_path())
        .filter(|path| path.extension() == Some("mlir".as_ref()));
    let name = |path: &Path| path.strip_prefix(&folder).unwrap_or(path).display().to_string();
    paths.map(|path| (name(&path), path)).collect()
}
