//! Runs `.mlir` files that have RUN and CHECK lines, without LLVM.
//!
//! Whatever it does not implement is an error, so no line is passed over in silence.

mod check;
mod programs;
mod script;
mod shell;

use std::path::{Path, PathBuf};

pub use check::file_check;
pub use programs::random_program;
pub use shell::Shell;

/// Each test file, with its path below `files`.
pub fn test_files() -> Vec<(String, PathBuf)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("files");
    let files = opsmith_test_support::files_below(&folder, "mlir").into_iter();
    let named = files.filter_map(|path| {
        let name = path.strip_prefix(&folder).ok()?;
        let is_input = name.iter().any(|part| part == "Inputs");
        (!is_input).then(|| (name.display().to_string(), path.clone()))
    });
    named.collect()
}
