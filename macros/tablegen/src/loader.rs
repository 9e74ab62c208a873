//! How `include` finds its file.

use std::io;
use std::path::{Path, PathBuf};

use crate::SourceFile;

/// Supplies included files. The evaluator itself does no I/O.
pub trait Loader: Sync {
    /// The file that `include "name"` means in `includer`, or `None` if there is none. The
    /// folders in `name` are separated by `/`.
    fn load(&self, name: &str, includer: Option<&SourceFile>) -> io::Result<Option<SourceFile>>;

    /// Names that could be included in place of the missing `name`, for "did you mean".
    fn alternatives(&self, _name: &str, _includer: Option<&SourceFile>) -> Vec<String> {
        Vec::new()
    }
}

/// A `\` between folders means the same on every system, and in the embedded library.
pub(crate) fn with_slashes(name: &str) -> String {
    name.replace('\\', "/")
}

/// Looks in the include folders, then beside the including file, then in an embedded library.
#[derive(Clone, Debug, Default)]
pub struct SearchPath<'e> {
    /// The include folders, in order. An empty path is the working directory.
    pub folders: Vec<PathBuf>,
    /// The include name and text of each embedded file.
    pub embedded: &'e [(&'e str, &'e str)],
}

impl SearchPath<'_> {
    /// The file to start from: `path` itself or, failing that, what `include` would find for it.
    pub fn load_root(&self, path: &Path) -> io::Result<SourceFile> {
        match SourceFile::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.load(&with_slashes(&path.to_string_lossy()), None)?.ok_or(error)
            }
            read => read,
        }
    }

    fn folders_for<'s>(
        &'s self,
        includer: Option<&'s SourceFile>,
    ) -> impl Iterator<Item = &'s Path> {
        let beside = includer.and_then(SourceFile::folder);
        self.folders.iter().map(PathBuf::as_path).chain(beside)
    }
}

impl Loader for SearchPath<'_> {
    fn load(&self, name: &str, includer: Option<&SourceFile>) -> io::Result<Option<SourceFile>> {
        let mut paths = self.folders_for(includer).map(|folder| folder.join(name));
        if let Some(path) = paths.find(|path| path.is_file()) {
            return SourceFile::read(path).map(Some);
        }
        let found = self.embedded.iter().find(|(path, _)| *path == name);
        Ok(found.map(|&(path, text)| SourceFile { embedded: true, ..SourceFile::new(path, text) }))
    }

    fn alternatives(&self, name: &str, includer: Option<&SourceFile>) -> Vec<String> {
        let parent = Path::new(name).parent().unwrap_or(Path::new(""));
        let siblings = self
            .folders_for(includer)
            .filter_map(|folder| Path::new(".").join(folder).join(parent).read_dir().ok())
            .flat_map(|entries| entries.flatten())
            .map(|entry| parent.join(entry.file_name()).display().to_string());
        siblings.chain(self.embedded.iter().map(|(path, _)| (*path).to_owned())).collect()
    }
}
