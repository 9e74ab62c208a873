//! The flags that choose passes and watch them.

use std::fmt::Write;

use clap::{Arg, ArgAction, ArgMatches, Command};
use opsmith::PassManager;
use opsmith::pass::{Dump, PassRegistry};

use crate::options::{flag, named, optional_value};
use crate::timing::heading;

/// Adds the manager's flags, and one for each pass.
pub(crate) fn with_flags(command: Command, registry: &PassRegistry) -> Command {
    let passes = |name, help| {
        named(name, help).value_name("PASS,...").value_delimiter(',').action(ArgAction::Append)
    };
    let command = command.next_help_heading("Pass manager").args([
        named("pass-pipeline", "The passes to run, as in builtin.module(func.func(cse))")
            .short('p')
            .alias("p")
            .value_name("PIPELINE"),
        flag("verify-each", "Verify after each pass [default: true]"),
        flag("dump-pass-pipeline", "Print the pipeline before it runs"),
        flag("mlir-print-ir-before-all", "Print the IR before each pass"),
        flag("mlir-print-ir-after-all", "Print the IR after each pass"),
        passes("mlir-print-ir-before", "Print the IR before these passes"),
        passes("mlir-print-ir-after", "Print the IR after these passes"),
        flag("mlir-pass-statistics", "Report the statistics of each pass"),
    ]);
    registry.iter().fold(command.next_help_heading("Passes"), |command, entry| {
        let name = entry.info().name;
        // A pass with the name of a flag can still stand in a pipeline.
        let is_taken =
            command.get_arguments().any(|arg| arg.get_id() == name || arg.get_long() == Some(name))
                || matches!(name, "help" | "version" | "o" | "p");
        if is_taken {
            return command;
        }
        let arg = optional_value(Arg::new(name).long(name).help(entry.help()), "");
        command.arg(arg.value_name(PASS_OPTIONS).action(ArgAction::Append))
    })
}

/// Marks the flags that are passes.
const PASS_OPTIONS: &str = "OPTIONS";

/// The passes of one run.
pub(crate) struct Passes {
    pub manager: PassManager,
    pub dump_pipeline: bool,
    pub statistics: bool,
}

impl Passes {
    pub fn new(
        command: &Command,
        matches: &ArgMatches,
        registry: &PassRegistry,
    ) -> Result<Self, String> {
        let is_set = |name| matches.get_one::<bool>(name).copied();
        let mut manager = manager(command, matches, registry)?;
        let dump = |all, some| {
            if is_set(all) == Some(true) {
                return Ok(Dump::Always);
            }
            let names: Vec<String> =
                matches.get_many(some).into_iter().flatten().cloned().collect();
            match names.iter().find(|name| registry.get(name).is_none()) {
                Some(name) => Err(format!("error: --{some} names '{name}', which is not a pass")),
                None => Ok(Dump::Passes(names)),
            }
        };
        manager.verify_each = is_set("verify-each") != Some(false);
        manager.print_before = dump("mlir-print-ir-before-all", "mlir-print-ir-before")?;
        manager.print_after = dump("mlir-print-ir-after-all", "mlir-print-ir-after")?;
        Ok(Self {
            manager,
            dump_pipeline: is_set("dump-pass-pipeline") == Some(true),
            statistics: is_set("mlir-pass-statistics") == Some(true),
        })
    }

    /// The report of `--mlir-pass-statistics`, laid out as mlir-opt's.
    pub fn statistics_report(&self) -> String {
        let mut text = heading("Pass statistics report");
        for step in self.manager.report() {
            let indent = "  ".repeat(step.depth);
            _ = writeln!(text, "{indent}{}", step.title);
            for (statistic, count) in step.statistics {
                _ = writeln!(
                    text,
                    "{indent}  (S) {count} {} - {}",
                    statistic.name, statistic.description
                );
            }
        }
        text
    }
}

fn manager(
    command: &Command,
    matches: &ArgMatches,
    registry: &PassRegistry,
) -> Result<PassManager, String> {
    let is_pass = |arg: &&Arg| arg.get_value_names().is_some_and(|names| names == [PASS_OPTIONS]);
    let mut given = Vec::new();
    for name in command.get_arguments().filter(is_pass).map(|arg| arg.get_id().as_str()) {
        let options = matches.get_many::<String>(name).into_iter().flatten();
        let positions = matches.indices_of(name).into_iter().flatten();
        given.extend(positions.zip(options).map(|(position, options)| (position, name, options)));
    }
    given.sort_unstable();
    let pipeline = match matches.get_one::<String>("pass-pipeline") {
        Some(_) if !given.is_empty() => {
            return Err(
                "error: '-pass-pipeline' option can't be used with individual pass options".into(),
            );
        }
        Some(text) => text,
        None if matches.get_one("no-implicit-module") == Some(&true) => "",
        None => "builtin.module()",
    };
    let explain = |error| format!("error: {error}");
    let mut manager = PassManager::parse(registry, pipeline).map_err(explain)?;
    for (_, name, options) in given {
        manager.add_named(name, options).map_err(explain)?;
    }
    Ok(manager)
}
