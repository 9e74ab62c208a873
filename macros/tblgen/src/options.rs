//! The command line.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgGroup, Command, value_parser};

/// What to make of the input.
#[derive(Clone)]
pub(crate) enum Action {
    Records(RecordAction),
    Dialects(DialectAction),
    EmitDefs(PathBuf),
}

/// The actions of `llvm-tblgen`.
#[derive(Clone, Copy)]
pub(crate) enum RecordAction {
    Print,
    DumpJson,
    Nothing,
}

/// The actions that read the records as ODS.
#[derive(Clone, Copy)]
pub(crate) enum DialectAction {
    Check,
    GenRust,
    GenHooks,
    GenDialectDoc,
    ListOps,
    ListHooks,
}

/// The flag, the help and the meaning of each action that takes no value.
const ACTIONS: [(&str, &str, Action); 9] = {
    use Action::{Dialects, Records};
    [
        ("check", "Check every definition, and print nothing", Dialects(DialectAction::Check)),
        ("gen-rust", "Print what the macro expands to", Dialects(DialectAction::GenRust)),
        ("gen-hooks", "Print skeletons of the hooks to write", Dialects(DialectAction::GenHooks)),
        (
            "gen-dialect-doc",
            "Print a reference in Markdown",
            Dialects(DialectAction::GenDialectDoc),
        ),
        ("list-ops", "Print the full name of each op", Dialects(DialectAction::ListOps)),
        (
            "list-hooks",
            "Print each hook's owner, kind and detail",
            Dialects(DialectAction::ListHooks),
        ),
        (
            "print-records",
            "Print every class and record (the default)",
            Records(RecordAction::Print),
        ),
        ("dump-json", "Print every record as JSON", Records(RecordAction::DumpJson)),
        ("null-backend", "Evaluate, and print nothing", Records(RecordAction::Nothing)),
    ]
};

const AFTER_HELP: &str = "\
Examples:
  opsmith-tblgen --check defs/toy.td
  opsmith-tblgen --gen-hooks defs/toy.td
  opsmith-tblgen -I third_party --gen-dialect-doc defs/toy.td -o toy.md

The exit code is 0 for success and 1 for failure.";

pub(crate) struct Options {
    pub action: Action,
    /// `-` is standard input.
    pub input: PathBuf,
    pub include_folders: Vec<PathBuf>,
    pub defines: Vec<String>,
    /// `None` is standard output.
    pub output: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub dialect: Option<String>,
    pub rust: opsmith_codegen::Options,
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
        .about("Checks dialect definitions in TableGen, and generates Rust from them")
        .override_usage("opsmith-tblgen [OPTIONS] [ACTION] [FILE.td]")
        .after_help(AFTER_HELP)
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
        .arg(
            Arg::new("dialect")
                .long("dialect")
                .value_name("NAME")
                .help("Use this dialect, where the file has several"),
        )
        .arg(
            Arg::new("hooks")
                .long("hooks")
                .value_name("MODE")
                .value_parser(["required", "optional"])
                .default_value("required")
                .help("Whether the generated Rust compiles without its hooks"),
        )
        .arg(
            Arg::new("module")
                .long("module")
                .value_name("NAME=PATH")
                .value_parser(module)
                .action(ArgAction::Append)
                .help("The Rust module that has the definitions of another dialect"),
        )
        .args(ACTIONS.map(|(name, help, _)| action(name).help(help)))
        .arg(
            path("emit-defs", "DIR")
                .long("emit-defs")
                .group("action")
                .help_heading("Actions")
                .help("Write the base library into DIR, for editors"),
        )
}

fn module(mapping: &str) -> Result<(String, String), &'static str> {
    let parts = mapping.split_once('=').ok_or("write it as in `arith=crate::arith`")?;
    Ok((parts.0.to_owned(), parts.1.to_owned()))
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
    /// Gives the text to print instead after `--help`, `--version` or a mistake.
    pub fn from_command_line() -> Result<Self, clap::Error> {
        let mut command = command().arg_required_else_help(io::stdin().is_terminal());
        command.build();
        let arguments: Vec<_> =
            std::env::args_os().map(|argument| with_two_dashes(argument, &command)).collect();
        let mut matches = command.try_get_matches_from(arguments)?;
        let action = match matches.remove_one("emit-defs") {
            Some(folder) => Action::EmitDefs(folder),
            None => {
                let given = ACTIONS.into_iter().find(|(name, ..)| matches.get_flag(name));
                given.map_or(Action::Records(RecordAction::Print), |(.., action)| action)
            }
        };
        Ok(Options {
            action,
            input: matches.remove_one("input").unwrap_or_default(),
            include_folders: matches.remove_many("include").into_iter().flatten().collect(),
            defines: matches.remove_many("define").into_iter().flatten().collect(),
            output: matches.remove_one("output"),
            depfile: matches.remove_one("depfile"),
            dialect: matches.remove_one("dialect"),
            rust: opsmith_codegen::Options {
                optional_hooks: matches
                    .get_one::<String>("hooks")
                    .is_some_and(|mode| mode == "optional"),
                modules: matches.remove_many("module").into_iter().flatten().collect(),
            },
        })
    }

    /// As in llvm-tblgen, the working directory comes first.
    pub fn search_folders(&self) -> Vec<PathBuf> {
        std::iter::once(PathBuf::new()).chain(self.include_folders.iter().cloned()).collect()
    }
}
