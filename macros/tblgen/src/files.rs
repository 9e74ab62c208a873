//! What the command reads and writes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use opsmith_tablegen::{Loader, SearchPath, SourceFile, Sources};

/// Puts the path into an error about it.
fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// Reads standard input for `-`, or else the file, which may also be on the include path.
pub(crate) fn read_root(path: &Path, search_path: &SearchPath<'_>) -> io::Result<SourceFile> {
    if path == Path::new("-") {
        let name = Path::new("<stdin>");
        return Ok(SourceFile::new(name, io::read_to_string(io::stdin()).map_err(about(name))?));
    }
    match SourceFile::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            search_path.load(&path.to_string_lossy(), None).and_then(|found| found.ok_or(error))
        }
        read => read,
    }
    .map_err(about(path))
}

/// Lets `write` fill the file at `path`, or standard output for `None` and `-`.
pub(crate) fn write_output(
    path: Option<&Path>,
    write: impl FnOnce(&mut BufWriter<Box<dyn Write>>) -> io::Result<()>,
) -> io::Result<()> {
    let (path, sink): (_, Box<dyn Write>) = match path.filter(|path| *path != Path::new("-")) {
        Some(path) => (path, Box::new(File::create(path).map_err(about(path))?)),
        None => (Path::new("<stdout>"), Box::new(io::stdout().lock())),
    };
    let mut out = BufWriter::with_capacity(1 << 16, sink);
    write(&mut out).and_then(|()| out.flush()).map_err(about(path))
}

/// Writes a Make rule by which `output` depends on each included file that is on disk.
pub(crate) fn write_depfile(depfile: &Path, output: &Path, sources: &Sources) -> io::Result<()> {
    let included = sources.files().skip(1).filter(|file| !file.embedded);
    let mut names = included.map(|file| make_name(&file.path)).collect::<io::Result<Vec<_>>>()?;
    names.sort();
    names.insert(0, make_name(output)? + ":");
    fs::write(depfile, names.join(" ") + "\n").map_err(about(depfile))
}

/// A path as Make and Ninja read it.
fn make_name(path: &Path) -> io::Result<String> {
    let Some(text) = path.to_str().filter(|text| !text.contains(['\n', '\r', '\t', ';', '|']))
    else {
        return Err(about(path)(io::Error::other("a depfile has no way to write this path")));
    };
    let mut name = String::new();
    for character in text.chars() {
        match character {
            '$' => name.push('$'),
            ' ' | '#' | ':' => {
                // Backslashes are themselves, except before a character that one escapes.
                let backslashes = name.len() - name.trim_end_matches('\\').len();
                name += &"\\".repeat(backslashes + 1);
            }
            _ => {}
        }
        name.push(character);
    }
    Ok(name)
}

/// Writes the base library into `folder`.
pub(crate) fn emit_defs(folder: &Path) -> io::Result<()> {
    for (name, text) in opsmith_defs::FILES {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .map_err(about(&path))?;
    }
    Ok(())
}
