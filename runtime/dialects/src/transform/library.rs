//! Named sequences that are read from files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use opsmith::builtin::ModuleOp;
use opsmith::text::ParseOptions;
use opsmith::{Attribute, Builder, Context, Ir, Op, Result};

use super::WithNamedSequenceAttr;
use super::link::Linker;
use crate::common::checks::error_at;

/// A library file. Ops belong to one `Ir`, so the context keeps the text.
#[derive(Clone)]
struct File {
    name: String,
    text: Vec<u8>,
}

#[derive(Default)]
struct Preloaded(Mutex<Vec<File>>);

fn preloaded(ctx: &Context) -> MutexGuard<'_, Vec<File>> {
    let files = &ctx.registry().extensions().get_or_init(Preloaded::default).0;
    files.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The file, or the `.mlir` files of the folder in the order of their names.
fn files_at(path: &Path) -> std::io::Result<Vec<File>> {
    let mut paths = vec![path.to_owned()];
    if path.is_dir() {
        paths = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
        paths.retain(|path: &PathBuf| {
            path.extension().is_some_and(|it| it == "mlir") && path.is_file()
        });
        paths.sort();
    }
    let read =
        |path: PathBuf| Ok(File { text: std::fs::read(&path)?, name: path.display().to_string() });
    paths.into_iter().map(read).collect()
}

/// Adds files to the context's library, if they are valid together with those that it has.
pub(super) fn preload(ir: &mut Ir, op: Op, paths: &[String]) -> Result<()> {
    let ctx = ir.context().clone();
    let mut library = preloaded(&ctx);
    let mut files = library.clone();
    for path in paths {
        let found = files_at(Path::new(path));
        let found =
            found.map_err(|error| error_at(ir, op, format!("cannot read '{path}': {error}")))?;
        files.extend(found);
    }
    let mut names = HashSet::new();
    files.retain(|file| names.insert(file.name.clone()));
    assemble(ir, &files)?.erase(ir);
    *library = files;
    Ok(())
}

/// A new, detached module with the context's library, if it has one.
pub(super) fn load(ir: &mut Ir) -> Result<Option<Op>> {
    let files = preloaded(ir).clone();
    (!files.is_empty()).then(|| assemble(ir, &files)).transpose()
}

fn assemble(ir: &mut Ir, files: &[File]) -> Result<Op> {
    let library = *ModuleOp::build(&mut Builder::detached(ir));
    WithNamedSequenceAttr::set(ir, library, Attribute::UNIT);
    let mut linker = Linker::new(ir, library);
    let linked = files.iter().try_for_each(|file| {
        let module = ParseOptions::new().file(&file.name).parse(ir, &file.text)?;
        let linked = linker.add(ir, module);
        module.erase(ir);
        linked
    });
    linked.and_then(|()| library.verify(ir)).map(|()| library).inspect_err(|_| library.erase(ir))
}
