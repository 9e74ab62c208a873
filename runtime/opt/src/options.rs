//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use opsmith::pass::PassRegistry;
use opsmith::text::PrintOptions;

use crate::expectations::Strictness;
use crate::passes::Passes;
use crate::report::say;

const DEFAULT_MARKER: &str = "// -----";

/// The name of a switch's value.
const SWITCH: &str = "BOOL";

/// What one run is asked to do.
pub(crate) struct Options {
    /// `None` is standard input.
    pub input: Option<PathBuf>,
    /// `None` is standard output.
    pub output: Option<PathBuf>,
    pub allow_unregistered: bool,
    pub implicit_module: bool,
    pub print: PrintOptions,
    pub local_scope: bool,
    pub split_marker: Option<String>,
    pub output_marker: String,
    pub verify_diagnostics: Option<Strictness>,
    pub threading: bool,
    pub timing: bool,
    pub show_dialects: bool,
    pub default_dialects: bool,
    pub load: Vec<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
    pub optional_hooks: bool,
    pub passes: Passes,
}

impl Options {
    pub fn new(
        command: &Command,
        matches: &ArgMatches,
        registry: &PassRegistry,
    ) -> Result<Self, String> {
        let flag = |name| matches.get_one::<bool>(name).is_some_and(|&set| set);
        let text = |name| matches.get_one::<String>(name).map(String::as_str);
        let file = |name| matches.get_one::<PathBuf>(name).filter(|&path| path != "-").cloned();
        let paths = |name| matches.get_many(name).into_iter().flatten().cloned().collect();
        let mut options = Self {
            input: file("input"),
            output: file("output"),
            allow_unregistered: flag("allow-unregistered-dialect"),
            implicit_module: !flag("no-implicit-module"),
            print: PrintOptions::new()
                .generic(flag("mlir-print-op-generic"))
                .debug_info(flag("mlir-print-debuginfo"))
                .local_scope(flag("mlir-print-local-scope"))
                .unique_ids(flag("mlir-print-unique-ssa-ids"))
                .skip_regions(flag("mlir-print-skip-regions"))
                .assume_verified(matches.get_one("verify-each") != Some(&false)),
            local_scope: flag("mlir-print-local-scope"),
            split_marker: text("split-input-file")
                .map(|marker| if marker.is_empty() { DEFAULT_MARKER } else { marker }.to_owned()),
            output_marker: text("output-split-marker").unwrap_or(DEFAULT_MARKER).to_owned(),
            verify_diagnostics: text("verify-diagnostics").map(|level| match level {
                "only-expected" => Strictness::OnlyExpected,
                _ => Strictness::All,
            }),
            threading: !flag("mlir-disable-threading"),
            timing: flag("mlir-timing"),
            show_dialects: flag("show-dialects"),
            default_dialects: !flag("no-default-dialects"),
            load: paths("load"),
            include_dirs: paths("include"),
            optional_hooks: text("hooks") == Some("optional"),
            passes: Passes::new(command, matches, registry)?,
        };
        options.passes.manager.print_options = options.print;
        Ok(options)
    }
}

pub(crate) fn named(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help)
}

/// As with LLVM's tools, a value is optional only after `=`, so a file name may follow.
pub(crate) fn optional_value(arg: Arg, default: &'static str) -> Arg {
    arg.num_args(0..=1).require_equals(true).default_missing_value(default)
}

pub(crate) fn flag(name: &'static str, help: &'static str) -> Arg {
    let truth = clap::builder::BoolishValueParser::new();
    optional_value(named(name, help), "true").value_name(SWITCH).value_parser(truth)
}

/// The flags that every command has.
pub(crate) fn command(name: &'static str, version: &'static str) -> Command {
    let path =
        |arg: Arg, name: &'static str| arg.value_name(name).value_parser(value_parser!(PathBuf));
    Command::new(name)
        .about("Reads MLIR text, runs passes on it and prints it")
        .version(version)
        .next_line_help(true)
        .after_help(format!(
            "A flag takes one dash or two, and a switch also takes =true or =false.\n\
             The exit code is 0 for success and 1 for any failure.\n\n\
             Examples:\n  \
             {name} --canonicalize --cse input.mlir -o output.mlir\n  \
             {name} -p 'builtin.module(func.func(canonicalize{{top-down=false}},cse))' input.mlir\n  \
             {name} --load toy.td input.mlir"
        ))
        .args_override_self(true)
        .hide_possible_values(true)
        .args([
            path(Arg::new("input"), "FILE").help("The input [default: standard input]"),
            path(Arg::new("output"), "FILE").short('o').alias("o").help(
                "The output, replaced only by a run that succeeds [default: standard output]",
            ),
            flag("no-implicit-module", "Do not wrap the input in a module"),
            flag("mlir-disable-threading", "Use one thread"),
            flag("mlir-timing", "Report the time of each stage"),
        ])
        .next_help_heading("Dialects")
        .args([
            flag(
                "allow-unregistered-dialect",
                "Accept ops, types and attributes of unknown dialects",
            ),
            flag("show-dialects", "List the dialects and exit"),
            flag("no-default-dialects", "Start from the builtin dialect alone"),
            path(named("load", "Add the dialects and patterns of a TableGen file"), "FILE.td")
                .action(ArgAction::Append),
            path(Arg::new("include"), "DIR")
                .short('I')
                .help("Search DIR for the files that --load reads")
                .action(ArgAction::Append),
            named(
                "hooks",
                "With `optional`, skip the checks that a loaded dialect leaves to hooks",
            )
            .value_name("required|optional")
            .value_parser(["required", "optional"]),
        ])
        .next_help_heading("Printing")
        .args([
            flag("mlir-print-op-generic", "Print every op in the generic form"),
            flag("mlir-print-debuginfo", "Print locations"),
            flag("mlir-print-local-scope", "Print no aliases"),
            flag("mlir-print-unique-ssa-ids", "Give no two values the same name"),
            flag("mlir-print-skip-regions", "Print each region as {...}"),
        ])
        .next_help_heading("Testing")
        .args([
            optional_value(
                named("split-input-file", "Process the pieces between markers separately"),
                DEFAULT_MARKER,
            )
            .value_name("MARKER"),
            named("output-split-marker", "What to print between pieces").value_name("MARKER"),
            optional_value(
                named("verify-diagnostics", "Compare diagnostics with the expected-* comments"),
                "all",
            )
            .value_name("all|only-expected")
            .value_parser(["all", "only-expected"]),
        ])
}

/// Prints the help, the version or a mistake in the arguments, and tells whether all went well.
pub(crate) fn show(message: &clap::Error) -> bool {
    // The help says once that every switch takes a value.
    let text = message.to_string().replace(&format!("[=<{SWITCH}>]"), "");
    if message.use_stderr() {
        say(text.trim_end());
        return false;
    }
    std::io::stdout().write_all(text.as_bytes()).is_ok()
}

/// Gives a second dash to each long flag that has one, as LLVM's tools accept both.
pub(crate) fn with_two_dashes(
    arguments: impl Iterator<Item = OsString>,
) -> impl Iterator<Item = OsString> {
    let mut flags_ended = false;
    arguments.map(move |argument| {
        flags_ended |= argument == "--";
        let is_long = match argument.as_encoded_bytes() {
            [b'-', b'-' | b'I', ..] | [b'-', b'o', b'=', ..] => false,
            [b'-', _, _, ..] => !flags_ended,
            _ => false,
        };
        if is_long { ["-".into(), argument].into_iter().collect() } else { argument }
    })
}
