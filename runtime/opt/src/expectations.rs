//! `--verify-diagnostics`: the `expected-error {{...}}` comments and their kin.

use std::collections::HashMap;

use opsmith::Diagnostic;
use opsmith::diagnostic::Severity;
use regex_lite::Regex;

use crate::input::Input;

/// Whether a diagnostic that no comment expects is a failure.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strictness {
    All,
    OnlyExpected,
}

/// The comments of one file, and which have been met.
pub(crate) struct Expectations<'a> {
    input: &'a Input,
    strictness: Strictness,
    expected: Vec<Expectation>,
    /// Indexes `expected` by the line that each is about. `None` is the unknown location.
    by_line: HashMap<Option<i64>, Vec<usize>>,
}

struct Expectation {
    severity: Severity,
    text: String,
    regex: Option<Regex>,
    /// Where the comment is.
    line: u32,
    column: u32,
    met: bool,
}

/// The line that a comment is about.
enum Target {
    Offset(i64),
    Above,
    Below,
    Unknown,
}

impl<'a> Expectations<'a> {
    /// Reads the comments, and reports those that are malformed.
    pub fn new(input: &'a Input, strictness: Strictness, mut fail: impl FnMut(Diagnostic)) -> Self {
        let mut this = Self { input, strictness, expected: Vec::new(), by_line: HashMap::new() };
        // `@above` and `@below` pass over lines that hold expectations themselves.
        let (mut plain_line, mut waiting) = (0, Vec::new());
        for (text, line) in input.text.split(|&byte| byte == b'\n').zip(1u32..) {
            let text = String::from_utf8_lossy(text);
            let Some(comment) = Comment::find(text.trim_end()) else {
                plain_line = i64::from(line);
                if !waiting.is_empty() {
                    this.by_line.entry(Some(plain_line)).or_default().append(&mut waiting);
                }
                continue;
            };
            let Comment { column, severity, is_regex, target, text } = comment;
            let regex = match is_regex.then(|| compile(text)).transpose() {
                Ok(regex) => regex,
                Err(message) => {
                    fail(input.error(line, column, message));
                    continue;
                }
            };
            let list = match target {
                Target::Offset(lines) => {
                    this.by_line.entry(Some(i64::from(line) + lines)).or_default()
                }
                Target::Above => this.by_line.entry(Some(plain_line)).or_default(),
                Target::Unknown => this.by_line.entry(None).or_default(),
                Target::Below => &mut waiting,
            };
            list.push(this.expected.len());
            let text = text.to_owned();
            this.expected.push(Expectation { severity, text, regex, line, column, met: false });
        }
        this
    }

    /// Marks what `diagnostic` and its notes meet, and reports those that meet nothing.
    pub fn check(&mut self, diagnostic: &Diagnostic, mut fail: impl FnMut(Diagnostic)) {
        let parts = diagnostic.iter().flat_map(|part| std::iter::once(part).chain(part.notes()));
        parts.filter_map(|part| self.check_part(part)).for_each(&mut fail);
    }

    fn check_part(&mut self, found: &Diagnostic) -> Option<Diagnostic> {
        let (severity, message, position) = (found.severity(), found.message(), found.position());
        let candidates = self.by_line.get(&position.map(|at| i64::from(at.line)));
        let candidates =
            candidates.filter(|_| position.is_none_or(|at| at.file == self.input.name));
        let mut near_miss = None;
        for &index in candidates.into_iter().flatten() {
            let expected = &mut self.expected[index];
            let matches = match &expected.regex {
                Some(regex) => regex.is_match(message),
                None => message.contains(&expected.text),
            };
            if matches && expected.severity == severity {
                expected.met = true;
                return None;
            }
            near_miss = matches.then_some(index).or(near_miss);
        }
        if self.strictness == Strictness::OnlyExpected {
            return None;
        }
        Some(match near_miss.map(|index| &self.expected[index]) {
            Some(Expectation { severity: wanted, line, column, .. }) => {
                let message =
                    format!("'{severity}' diagnostic emitted when expecting a '{wanted}'");
                self.input.error(*line, *column, message)
            }
            None => {
                let message = format!("unexpected {severity}: {message}");
                self.input.diagnostic(Severity::Error, position, message)
            }
        })
    }

    /// An error for each comment that nothing met.
    pub fn unmet(&self) -> impl Iterator<Item = Diagnostic> {
        self.expected.iter().filter(|expected| !expected.met).map(|expected| {
            let Expectation { severity, text, line, column, .. } = expected;
            let message = format!("expected {severity} \"{text}\" was not produced");
            self.input.error(*line, *column, message)
        })
    }
}

/// `expected-SEVERITY[-re] [@TARGET] {{TEXT}}` at the end of a line.
struct Comment<'a> {
    column: u32,
    severity: Severity,
    is_regex: bool,
    target: Target,
    text: &'a str,
}

impl<'a> Comment<'a> {
    fn find(line: &'a str) -> Option<Self> {
        let line = line.strip_suffix("}}")?;
        line.match_indices("expected-")
            .find_map(|(start, word)| Self::read(&line[start + word.len()..], start as u32 + 1))
    }

    fn read(rest: &'a str, column: u32) -> Option<Self> {
        let (severity, rest) =
            [Severity::Error, Severity::Note, Severity::Remark, Severity::Warning]
                .into_iter()
                .find_map(|severity| Some((severity, rest.strip_prefix(&severity.to_string())?)))?;
        let (is_regex, rest) = rest.strip_prefix("-re").map_or((false, rest), |rest| (true, rest));
        let rest = rest.trim_start_matches(' ');
        let (target, rest) = rest.split_at(rest.find([' ', '{'])?);
        let text = rest.trim_start_matches(' ').strip_prefix("{{")?;
        let target = match target {
            "" => Target::Offset(0),
            "@above" => Target::Above,
            "@below" => Target::Below,
            "@unknown" => Target::Unknown,
            _ => {
                let lines =
                    target.strip_prefix('@').filter(|lines| lines.starts_with(['+', '-']))?;
                Target::Offset(lines.parse::<i32>().ok()?.into())
            }
        };
        Some(Self { column, severity, is_regex, target, text })
    }
}

/// In the text of an `-re` comment, only what stands in further double braces is a regex.
fn compile(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let (regex, rest) = rest.split_once("}}").ok_or("found start of regex with no end '}}'")?;
        pattern += &format!("{}({regex})", regex_lite::escape(literal));
        text = rest;
    }
    pattern += &regex_lite::escape(text);
    Regex::new(&format!("(?s){pattern}")).map_err(|error| format!("invalid regex: {error}"))
}
