//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgGroup, Command, value_parser};

/// What to make of the input.
pub(crate) enum Action {
    PrintRecords,
    DumpJson,
    NullBackend,
    EmitDefs(PathBuf),
}

pub(crate) struct Options {
    pub action: Action,
    /// `-` is standard input.
    pub input: PathBuf,
    pub include_folders: Vec<PathBuf>,
    pub defines: Vec<String>,
    /// `None` is standard output.
    pub output: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
}

fn command() -> Command {
    let path = |id: &'static str, name: &'static str| {
        Arg::new(id).value_name(name).value_parser(value_parser!(PathBuf))
    };
    let action = |name: &'static str| {
        Arg::new(name).long(name).action(ArgAction::SetTrue).group("action").help_heading("Actions")
    };
    Command::new("opsmith-tblgen")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Evaluates TableGen files")
        .group(ArgGroup::new("action"))
        .arg(
            path("input", "FILE.td")
                .default_value("-")
                .help("The file to read; - is standard input"),
        )
        .arg(
            path("include", "DIR")
                .short('I')
                .action(ArgAction::Append)
                .help("Search DIR for includes, before the base library"),
        )
        .arg(
            Arg::new("define")
                .short('D')
                .value_name("NAME")
                .value_parser(macro_name)
                .action(ArgAction::Append)
                .help("Define NAME for #ifdef"),
        )
        .arg(path("output", "FILE").short('o').help("Write to FILE, not to standard output"))
        .arg(
            path("depfile", "DEPFILE")
                .short('d')
                .requires("output")
                .help("Write a Make rule that lists the included files"),
        )
        .arg(action("print-records").help("Print every class and record (the default)"))
        .arg(action("dump-json").help("Print every record as JSON"))
        .arg(action("null-backend").help("Evaluate, and print nothing"))
        .arg(
            path("emit-defs", "DIR")
                .long("emit-defs")
                .group("action")
                .help_heading("Actions")
                .help("Write the base library into DIR, for editors"),
        )
}

fn macro_name(name: &str) -> Result<String, &'static str> {
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_word && name.starts_with(|first: char| !first.is_ascii_digit()) {
        Ok(name.to_owned())
    } else {
        Err("a macro is a name of letters, digits and `_`, and has no value")
    }
}

/// LLVM's tools take a long option with one dash too, and build scripts write them so.
fn with_two_dashes(argument: OsString, command: &Command) -> OsString {
    let is_long = |name: &str| {
        command.get_arguments().any(|known| known.get_long() == name.split('=').next())
    };
    match argument.to_str().and_then(|text| text.strip_prefix('-')) {
        Some(name) if is_long(name) => format!("--{name}").into(),
        _ => argument,
    }
}

impl Options {
    /// Ends the process after `--help` or a mistake.
    pub fn from_command_line() -> Self {
        let command = command();
        let arguments: Vec<_> =
            std::env::args_os().map(|argument| with_two_dashes(argument, &command)).collect();
        let mut matches = command.get_matches_from(arguments);
        let action = match matches.remove_one("emit-defs") {
            Some(folder) => Action::EmitDefs(folder),
            None if matches.get_flag("dump-json") => Action::DumpJson,
            None if matches.get_flag("null-backend") => Action::NullBackend,
            None => Action::PrintRecords,
        };
        Options {
            action,
            input: matches.remove_one("input").unwrap_or_default(),
            include_folders: matches.remove_many("include").into_iter().flatten().collect(),
            defines: matches.remove_many("define").into_iter().flatten().collect(),
            output: matches.remove_one("output"),
            depfile: matches.remove_one("depfile"),
        }
    }

    /// As in llvm-tblgen, the working directory comes first.
    pub fn search_folders(&self) -> Vec<PathBuf> {
        std::iter::once(PathBuf::new()).chain(self.include_folders.iter().cloned()).collect()
    }
}
