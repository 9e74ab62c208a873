//! The `opsmith-tblgen` command, as a library.

mod dialects;
mod doc;
mod files;
mod json;
mod options;

use std::io::{self, Write};
use std::process::ExitCode;

use opsmith_tablegen::{Arena, Diagnostic, SearchPath, Sources, evaluate};

use crate::options::{Action, Options, RecordAction};

/// Runs the command on the arguments of this process.
pub fn main() -> ExitCode {
    let options = match Options::from_command_line() {
        Ok(options) => options,
        Err(message) => {
            _ = message.print();
            // The tools of LLVM give 1 for a wrong option, where clap would give 2.
            return ExitCode::from(u8::from(message.use_stderr()));
        }
    };
    run(&options).unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is no reason to complain.
        if error.kind() != io::ErrorKind::BrokenPipe {
            _ = writeln!(io::stderr(), "opsmith-tblgen: error: {error}");
        }
        ExitCode::FAILURE
    })
}

fn run(options: &Options) -> io::Result<ExitCode> {
    let is_sound = match &options.action {
        Action::Records(action) => print_records(*action, options)?,
        Action::Dialects(action) => dialects::run(*action, options)?,
        Action::EmitDefs(folder) => files::emit_defs(folder).map(|()| true)?,
    };
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Runs one of the actions of `llvm-tblgen`, and tells whether the input is sound.
fn print_records(action: RecordAction, options: &Options) -> io::Result<bool> {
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
        return Ok(false);
    }
    files::write_output(options.output.as_deref(), |out| match action {
        RecordAction::Print => write!(out, "{records}"),
        RecordAction::DumpJson => json::write_json(out, records, &sources),
        RecordAction::Nothing => Ok(()),
    })?;
    let included = sources.files().skip(1).filter(|file| !file.embedded);
    files::write_depfile(options, included.map(|file| &*file.path))?;
    Ok(true)
}
