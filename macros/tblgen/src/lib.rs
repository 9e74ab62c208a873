//! The `opsmith-tblgen` command, as a library.

mod files;
mod options;
pub mod records;

use std::io::{self, Write};
use std::process::ExitCode;

use opsmith_tablegen::{Arena, Diagnostic, SearchPath, Sources, evaluate};

use crate::options::{Action, Options};

/// Runs the command on the arguments of this process.
pub fn main() -> ExitCode {
    run(&Options::from_command_line()).unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is no reason to complain.
        if error.kind() != io::ErrorKind::BrokenPipe {
            eprintln!("opsmith-tblgen: error: {error}");
        }
        ExitCode::FAILURE
    })
}

fn run(options: &Options) -> io::Result<ExitCode> {
    if let Action::EmitDefs(folder) = &options.action {
        return files::emit_defs(folder).map(|()| ExitCode::SUCCESS);
    }
    let search_path =
        SearchPath { folders: options.search_folders(), embedded: opsmith_defs::FILES };
    let root = files::read_root(&options.input, &search_path)?;
    let (arena, mut sources) = (Arena::default(), Sources::new());
    let (records, diagnostics) =
        evaluate(&arena, &mut sources, root, &options.defines, &search_path);
    for diagnostic in &diagnostics {
        io::stderr().write_all(diagnostic.render(&sources).as_bytes())?;
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Ok(ExitCode::FAILURE);
    }
    files::write_output(options.output.as_deref(), |out| match options.action {
        Action::PrintRecords => write!(out, "{records}"),
        Action::DumpJson => records::write_json(out, records, &sources),
        Action::NullBackend | Action::EmitDefs(_) => Ok(()),
    })?;
    if let (Some(depfile), Some(output)) = (&options.depfile, &options.output) {
        files::write_depfile(depfile, output, &sources)?;
    }
    Ok(ExitCode::SUCCESS)
}
