//! Our base library against MLIR's.

mod compare;
mod dialects;
mod originality;
mod surface;
mod verdicts;

use std::path::{Path, PathBuf};

use opsmith_defs_tests::BASE_FOLDERS;
use opsmith_test_support::files_below;

/// The include paths of MLIR's base library.
fn base_files(include_dir: &Path) -> Vec<String> {
    let files = BASE_FOLDERS.iter().flat_map(|folder| files_below(&include_dir.join(folder), "td"));
    files.map(|path| include_path(include_dir, path)).collect()
}

fn include_path(include_dir: &Path, file: PathBuf) -> String {
    file.strip_prefix(include_dir).unwrap().to_str().unwrap().to_owned()
}
