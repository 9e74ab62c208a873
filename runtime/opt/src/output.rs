//! Where the result goes.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

/// Standard output or a file. A regular file keeps its content until [`Self::commit`].
pub(crate) struct Output {
    writer: BufWriter<Box<dyn Write>>,
    /// The file being written, and the one that it will replace.
    replacement: Option<(TempPath, PathBuf)>,
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self, String> {
        let Some(path) = path else { return Ok(Self::new(io::stdout(), None)) };
        Self::open_file(path)
            .map_err(|error| format!("cannot open output file '{}': {error}", path.display()))
    }

    fn new(writer: impl Write + 'static, replacement: Option<(TempPath, PathBuf)>) -> Self {
        Self { writer: BufWriter::new(Box::new(writer)), replacement }
    }

    fn open_file(path: &Path) -> io::Result<Self> {
        // This also refuses a read-only file, which a rename would replace.
        let existing = match File::options().append(true).open(path) {
            // On Windows, a device has no metadata.
            Ok(file) => match file.metadata().ok().filter(Metadata::is_file) {
                Some(metadata) if !is_standard_stream(&file)? => Some(metadata),
                _ => return Ok(Self::new(file, None)),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // A symbolic link stays one, and the file that it names is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = temporary.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self::new(file, Some((temporary, target))))
    }

    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.writer
    }

    /// Ends a run that succeeded.
    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        drop(self.writer);
        self.replacement.map_or(Ok(()), |(temporary, target)| Ok(temporary.persist(target)?))
    }
}

/// Whether the caller has sent standard output or error there, and so goes on writing to it.
fn is_standard_stream(file: &File) -> io::Result<bool> {
    let file = Handle::from_file(file.try_clone()?)?;
    Ok([Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|stream| stream == file))
}
