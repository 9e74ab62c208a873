//! Named sequences that are read from files.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use opsmith::analysis::{SymbolTable, Visibility};
use opsmith::attributes::SymbolRefAttr;
use opsmith::builtin::ModuleOp;
use opsmith::text::ParseOptions;
use opsmith::{Attribute, Builder, Context, Identifier, Ir, Op, Result};

use super::verify::{WITH_NAMED_SEQUENCE, error_at};
use super::{IncludeOp, NamedSequenceOp};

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
        for file in found {
            if files.iter().all(|known| known.name != file.name) {
                files.push(file);
            }
        }
    }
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
    library.set_attr(ir, WITH_NAMED_SEQUENCE, Attribute::UNIT);
    let merged = files.iter().try_for_each(|file| {
        let module = ParseOptions::new().file(&file.name).parse(ir, &file.text)?;
        let merged = merge(ir, library, module);
        module.erase(ir);
        merged
    });
    merged.map(|()| library).inspect_err(|_| library.erase(ir))
}

/// Moves the symbols of `source` to the end of `target`. A definition takes the place of a
/// declaration, and a private symbol whose name is taken gets another.
pub(super) fn merge(ir: &mut Ir, target: Op, source: Op) -> Result<()> {
    let Some(block) = target.region(ir, 0).entry(ir) else { return Ok(()) };
    let (mut ours, theirs) = (SymbolTable::new(ir, target), SymbolTable::new(ir, source));
    let incoming = Vec::from_iter(source.region(ir, 0).iter_ops(ir));
    for &op in &incoming {
        let Some(name) = op.symbol_name(ir) else { continue };
        let Some(known) = ours.get(name) else { continue };
        if gives_way(ir, op, known) || gives_way(ir, known, op) {
            continue;
        }
        let Some(private) =
            [known, op].into_iter().find(|op| op.visibility(ir) == Visibility::Private)
        else {
            let error = error_at(ir, known, format!("doubly defined symbol @{}", name.as_str(ir)));
            return Err(error.with_note(ir, op.location(ir), "previously defined here"));
        };
        let candidates =
            (0_u64..).map(|suffix| Identifier::new(ir, &format!("{}_{suffix}", name.as_str(ir))));
        let mut unused = candidates.filter(|&name| ours.get(name).or(theirs.get(name)).is_none());
        let unused = unused.next().expect("there is no end of suffixes");
        rename(ir, private, name, unused);
    }

    ours = SymbolTable::new(ir, target);
    for op in incoming {
        let Some(name) = op.symbol_name(ir) else { continue };
        match ours.get(name) {
            Some(known) if gives_way(ir, op, known) => check_match(ir, op, known)?,
            known => {
                if let Some(known) = known {
                    check_match(ir, known, op)?;
                    known.erase(ir);
                }
                op.move_to(ir, opsmith::InsertPoint::End(block));
            }
        }
    }
    target.verify(ir)
}

/// Whether `op` only declares a sequence that `other` can stand for.
fn gives_way(ir: &Ir, op: Op, other: Op) -> bool {
    let is_declaration = |op: Op| op.is::<NamedSequenceOp>(ir) && op.region(ir, 0).is_empty(ir);
    is_declaration(op)
        && other.is::<NamedSequenceOp>(ir)
        && (is_declaration(other) || other.visibility(ir) == Visibility::Public)
}

fn check_match(ir: &Ir, declaration: Op, other: Op) -> Result<()> {
    let (Some(declaration), Some(other)) =
        (declaration.cast::<NamedSequenceOp>(ir), other.cast::<NamedSequenceOp>(ir))
    else {
        return Ok(());
    };
    let (declared, ty) = (declaration.function_type(ir), other.function_type(ir));
    if declared != ty {
        let (declared, ty) = (declared.display(ir), ty.display(ir));
        let message = format!("external definition has a mismatching signature ('{ty}')");
        return Err(error_at(ir, declaration, message).with_note(
            ir,
            declaration.location(ir),
            format!("declared as '{declared}'"),
        ));
    }
    match (0..ty.inputs(ir).len()).find(|&at| declaration.marks(ir, at) != other.marks(ir, at)) {
        Some(at) => Err(error_at(
            ir,
            declaration,
            format!(
                "external definition has mismatching consumption annotations for argument #{at}"
            ),
        )),
        None => Ok(()),
    }
}

/// Renames a symbol, and the includes of it in its table.
fn rename(ir: &mut Ir, symbol: Op, old: Identifier, new: Identifier) {
    symbol.set_symbol_name(ir, new);
    for used in symbol.parent(ir).map(|table| table.symbol_uses(ir)).unwrap_or_default() {
        if let Some(include) =
            used.user.cast::<IncludeOp>(ir).filter(|it| it.target(ir).root(ir) == old)
        {
            let target = SymbolRefAttr::new(ir, new, include.target(ir).nested(ir));
            include.set_target(ir, target);
        }
    }
}
