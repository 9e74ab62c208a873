//! What the command reads and writes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path};

use opsmith_tablegen::{SearchPath, SourceFile};

use crate::options::Options;

/// Puts the path into an error about it.
fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// Reads standard input, if `path` is `-`.
pub(crate) fn read_stdin(path: &Path) -> io::Result<Option<SourceFile>> {
    if path != Path::new("-") {
        return Ok(None);
    }
    let (name, mut bytes) = (Path::new("<stdin>"), Vec::new());
    io::stdin().read_to_end(&mut bytes).map_err(about(name))?;
    Ok(Some(SourceFile::from_bytes(name, bytes)))
}

/// Reads standard input for `-`, or else the file, which may also be on the include path.
pub(crate) fn read_root(path: &Path, search_path: &SearchPath<'_>) -> io::Result<SourceFile> {
    read_stdin(path)?.map_or_else(|| search_path.load_root(path).map_err(about(path)), Ok)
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

/// Writes a Make rule by which the output depends on each included file, if one is asked for.
pub(crate) fn write_depfile<'a>(
    options: &Options,
    included: impl Iterator<Item = &'a Path>,
) -> io::Result<()> {
    let (Some(depfile), Some(output)) = (&options.depfile, &options.output) else { return Ok(()) };
    let mut names = included.map(make_name).collect::<io::Result<Vec<_>>>()?;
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
    // Make on Windows knows a drive by its plain colon.
    let (drive, rest) = match path.components().next() {
        Some(Component::Prefix(prefix)) if text.chars().nth(1) == Some(':') => {
            text.split_at(prefix.as_os_str().len())
        }
        _ => ("", text),
    };
    let mut name = drive.to_owned();
    for character in rest.chars() {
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
