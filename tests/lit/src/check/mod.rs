//! The part of FileCheck that tests of IR use.

mod directives;
mod matching;
mod pattern;

use directives::{Directive, Kind};
use pattern::Pattern;

/// Checks `input` against the directives in `checks`.
///
/// It has `CHECK` with `-NEXT`, `-SAME`, `-EMPTY`, `-NOT`, `-DAG`, `-LABEL`, `-COUNT-n` and
/// `{LITERAL}`; `{{regex}}`, `[[NAME:regex]]` and `[[NAME]]`; and the flags `--check-prefix`,
/// `--check-prefixes`, `--implicit-check-not` and `--allow-empty`.
///
/// # Errors
///
/// If a check fails or is malformed.
pub fn file_check(checks: &str, flags: &[String], input: &str) -> Result<(), String> {
    let (mut prefixes, mut forbidden, mut allows_empty) = (Vec::new(), Vec::new(), false);
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        let (name, value) = flag.split_once('=').map_or((flag, None), |(a, b)| (a, Some(b)));
        let mut value = || value.or_else(|| flags.next()).ok_or(format!("{flag} needs a value"));
        match name.trim_start_matches('-') {
            "check-prefix" | "check-prefixes" => prefixes.extend(value()?.split(',')),
            "implicit-check-not" => {
                let text = value()?.to_owned();
                let pattern = Pattern::parse(text.trim())?;
                forbidden.push(Directive { kind: Kind::Not, line: 0, text, pattern });
            }
            "allow-empty" => allows_empty = true,
            _ => return Err(format!("unknown flag {flag}")),
        }
    }
    if prefixes.is_empty() {
        prefixes.push("CHECK");
    }
    let directives = directives::read(&canonical(checks), &prefixes)?;
    if input.is_empty() && !allows_empty {
        return Err("the input is empty".to_owned());
    }
    matching::check(&directives, &forbidden, &canonical(input))
}

/// `text` with one space for each run of spaces and tabs.
fn canonical(text: &str) -> String {
    let mut chars: Vec<char> = text.replace("\r\n", "\n").replace('\t', " ").chars().collect();
    chars.dedup_by(|a, b| (*a, *b) == (' ', ' '));
    chars.into_iter().collect()
}
