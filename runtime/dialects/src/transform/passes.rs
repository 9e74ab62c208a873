//! `--transform-interpreter` and `--transform-preload-library`.

use opsmith::{Ir, NativeTrait, Op, Pass, PassContext, Result};

use super::link::Linker;
use super::{Interpreter, NamedSequenceOp, library};
use crate::common::checks::error_at;

opsmith::include_td!("td/TransformPasses.td");

/// The first sequence of this name directly inside `root`, or else the first in a pre-order walk.
pub fn find_entry_point(ir: &Ir, root: Op, name: &str) -> Option<NamedSequenceOp> {
    let has_name = |sequence: &NamedSequenceOp| sequence.sym_name(ir) == name;
    let inside = root.regions(ir).into_iter().flat_map(|region| region.iter_ops(ir));
    let direct = inside.filter_map(|op| op.cast(ir)).find(has_name);
    direct.or_else(|| root.walker().collect(ir).into_iter().find(has_name))
}

impl Pass for InterpreterPass {
    fn run(&self, root: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        let library = library::load(ir)?;
        let entry = self.entry(ir, root, library);
        let outcome = entry.and_then(|entry| Interpreter::run(ir, cx, entry, root));
        if let Some(library) = library {
            library.erase(ir);
        }
        outcome
    }
}

impl InterpreterPass {
    /// Finds the entry point. One in the payload gets the library's symbols beside it.
    fn entry(&self, ir: &mut Ir, root: Op, library: Option<Op>) -> Result<NamedSequenceOp> {
        let name = &self.entry_point;
        let missing = |ir: &Ir| {
            error_at(ir, root, format!("could not find a nested named sequence with name: {name}"))
        };
        let Some(entry) = find_entry_point(ir, root, name) else {
            return library
                .and_then(|it| find_entry_point(ir, it, name))
                .ok_or_else(|| missing(ir));
        };
        let table = entry.parent(ir).filter(|op| op.has_trait(ir, NativeTrait::SymbolTable));
        match table.filter(|_| *entry != root).zip(library) {
            Some((table, library)) => {
                Linker::new(ir, table).add(ir, library)?;
                table.verify(ir)?;
                // A declaration has given way to the library's definition.
                find_entry_point(ir, table, name).ok_or_else(|| missing(ir))
            }
            None => Ok(entry),
        }
    }
}

impl Pass for PreloadLibraryPass {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        cx.preserve_all();
        library::preload(ir, op, &self.transform_library_paths)
    }
}
