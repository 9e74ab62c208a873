//! Runs opsmith beside its peers, checks that they agree, and prints the ratios.

mod api;
mod builds;
mod commands;
mod cpp;
mod inputs;
mod measure;
mod settings;
mod table;
mod tablegen;
mod wide;

use anyhow::{Result, bail};
use settings::Settings;

const USAGE: &str = "usage: opsmith-benchmarks [OPTION]... [GROUP]...

  GROUP          commands, tablegen, api, builds or wide; without one, all of them
  --only TEXT    only the rows whose name holds TEXT; may be repeated
  --runs N       the least of N runs counts (3)
  --shrink N     divides the size of each generated input by N (1)";

type Group = fn(&Settings) -> Result<()>;

const GROUPS: [(&str, Group); 5] = [
    ("commands", commands::run),
    ("tablegen", tablegen::run),
    ("api", api::run),
    ("builds", builds::run),
    ("wide", wide::run),
];

fn main() -> Result<()> {
    let mut settings = Settings::new()?;
    let mut chosen: Vec<Group> = Vec::new();
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        if let Some(&(_, group)) = GROUPS.iter().find(|(name, _)| *name == argument) {
            chosen.push(group);
            continue;
        }
        match (argument.as_str(), arguments.next()) {
            ("--only", Some(text)) => settings.only.push(text),
            ("--runs", Some(count)) => settings.runs = count.parse()?,
            ("--shrink", Some(divisor)) => settings.shrink = divisor.parse()?,
            _ => bail!(USAGE),
        }
    }
    if chosen.is_empty() {
        chosen.extend(GROUPS.map(|(_, group)| group));
    }
    chosen.into_iter().try_for_each(|group| group(&settings))
}
