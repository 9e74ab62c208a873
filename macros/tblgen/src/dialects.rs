//! The actions that read the records as ODS.

use std::io::{self, Write};

use opsmith_ods::{Loaded, Root};
use opsmith_schema::HookKind;

use crate::doc::{self, one_line};
use crate::files;
use crate::options::{DialectAction, Options};

/// Runs `action`, and tells whether the definitions are sound.
pub(crate) fn run(action: DialectAction, options: &Options) -> io::Result<bool> {
    let root = match files::read_stdin(&options.input)? {
        Some(file) => Root::Text { name: file.path, text: file.text },
        None => Root::File(options.input.clone()),
    };
    let is_file = matches!(root, Root::File(_));
    let mut loaded = opsmith_ods::load(
        root,
        &opsmith_ods::Options {
            include_dirs: options.search_folders(),
            defines: options.defines.clone(),
            dialect: options.dialect.clone(),
            every_dialect: !matches!(action, DialectAction::GenRust | DialectAction::GenHooks),
        },
    );
    let text = match action {
        DialectAction::GenRust => opsmith_codegen::rust_source(&mut loaded, &options.rust),
        DialectAction::GenHooks => opsmith_codegen::hook_skeletons(&mut loaded, &options.rust),
        _ => {
            opsmith_codegen::check(&mut loaded, &options.rust);
            None
        }
    };
    io::stderr().write_all(loaded.render().as_bytes())?;
    if loaded.has_errors() {
        return Ok(false);
    }
    files::write_output(options.output.as_deref(), |out| match action {
        DialectAction::ListOps => list_ops(out, &loaded, options),
        DialectAction::ListHooks => list_hooks(out, &loaded, options),
        DialectAction::GenDialectDoc => {
            let pages = loaded.dialects.iter().map(|dialect| doc::page(&dialect.model));
            out.write_all(pages.collect::<Vec<_>>().join("\n").as_bytes())
        }
        DialectAction::Check | DialectAction::GenRust | DialectAction::GenHooks => {
            out.write_all(text.unwrap_or_default().as_bytes())
        }
    })?;
    let included = loaded.files_read.iter().skip(usize::from(is_file));
    files::write_depfile(options, included.map(|path| &**path))?;
    // The process ends next, so there is no need to free the model.
    std::mem::forget(loaded);
    Ok(true)
}

fn list_ops(out: &mut impl Write, loaded: &Loaded, options: &Options) -> io::Result<()> {
    let names = match &loaded.dialects[..] {
        [chosen] if options.dialect.is_some() => {
            chosen.desc.ops.iter().map(|op| op.name.clone()).collect()
        }
        _ => loaded.op_names(),
    };
    names.iter().try_for_each(|name| writeln!(out, "{}", one_line(name)))
}

fn list_hooks(out: &mut impl Write, loaded: &Loaded, options: &Options) -> io::Result<()> {
    let dialects = loaded.dialects.iter();
    let of_dialects =
        dialects.flat_map(|it| opsmith_codegen::hooks_to_write(loaded, it, &options.rust));
    let of_patterns = loaded.patterns.iter().flat_map(|it| {
        it.hook_uses.iter().map(|(owner, id)| (&**owner, &it.desc.shared.hooks[*id as usize]))
    });
    for (owner, hook) in of_dialects.chain(of_patterns) {
        let kind = match hook.kind {
            HookKind::Verifier => "verifier",
            HookKind::Folder => "folder",
            HookKind::Canonicalizer => "canonicalizer",
            HookKind::Assembly => "assembly",
            HookKind::Directive => "directive",
            HookKind::Interface => "interface",
            HookKind::Function => "function",
            HookKind::Predicate => "predicate",
        };
        writeln!(out, "{}\t{kind}\t{}", one_line(owner), one_line(&hook.detail))?;
    }
    Ok(())
}
