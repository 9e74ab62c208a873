//! Reads the text of a pipeline.

use std::fmt;

use super::definition::AnyPass;
use super::pipeline::Anchor;
use super::{PassRegistry, Pipeline, options};

/// How deep pipelines may nest. Reading and running them recurse as deep.
pub(super) const MAX_NESTING: usize = 32;

/// A fault in the text of a pipeline or of a pass's options. It displays with a caret.
#[derive(Clone, PartialEq, Eq)]
pub struct PipelineError {
    message: String,
    line: String,
    column: usize,
}

impl PipelineError {
    /// `part` is a slice of `text`.
    fn new(text: &str, part: &str, message: impl Into<String>) -> Self {
        let (before, after) = text.split_at(part.as_ptr().addr() - text.as_ptr().addr());
        let before = before.rsplit('\n').next().unwrap_or_default();
        let line = [before, after.lines().next().unwrap_or_default()].concat();
        Self { message: message.into(), line, column: before.chars().count() }
    }

    /// What is wrong, without the text.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}\n{}^", self.message, self.line, " ".repeat(self.column))
    }
}

impl fmt::Debug for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for PipelineError {}

type Result<T> = std::result::Result<T, PipelineError>;

/// `op(steps)`. Blank text is an empty pipeline.
pub(super) fn parse_anchored(registry: &PassRegistry, text: &str) -> Result<Pipeline> {
    let mut reader = Reader { registry, text, rest: text };
    if text.trim().is_empty() {
        return Ok(Pipeline::new(Anchor::Root));
    }
    let name = reader.name();
    if name.is_empty() || !reader.take('(') {
        let message = "expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'";
        return Err(reader.error(name, message));
    }
    let mut pipeline = Pipeline::new(Anchor::from_name(name));
    reader.closed_steps(&mut pipeline, 1)?;
    reader.end("expected the end of the pipeline")?;
    Ok(pipeline)
}

/// Steps with commas between them.
pub(super) fn parse_steps(registry: &PassRegistry, text: &str, into: &mut Pipeline) -> Result<()> {
    let mut reader = Reader { registry, text, rest: text };
    reader.steps(into, 0)?;
    reader.end("expected ','")
}

pub(super) fn parse_pass(
    registry: &PassRegistry,
    name: &str,
    options: &str,
) -> Result<Box<dyn AnyPass>> {
    let text = &format!("{name}={options}");
    Reader { registry, text, rest: "" }.pass(&text[..name.len()], &text[name.len() + 1..])
}

struct Reader<'a> {
    registry: &'a PassRegistry,
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn error(&self, part: &str, message: impl Into<String>) -> PipelineError {
        PipelineError::new(self.text, part, message)
    }

    fn at(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.starts_with(wanted)
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_next = self.at(wanted);
        if is_next {
            self.advance(wanted.len_utf8());
        }
        is_next
    }

    fn advance(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    fn name(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let end = self.rest.find(|c: char| c.is_whitespace() || "(){},".contains(c));
        self.advance(end.unwrap_or(self.rest.len()))
    }

    fn end(&self, message: &str) -> Result<()> {
        let rest = self.rest.trim_start();
        if rest.is_empty() { Ok(()) } else { Err(self.error(rest, message)) }
    }

    fn closed_steps(&mut self, pipeline: &mut Pipeline, depth: usize) -> Result<()> {
        if depth > MAX_NESTING {
            return Err(
                self.error(self.rest, format!("pipelines nest more than {MAX_NESTING} deep"))
            );
        }
        self.steps(pipeline, depth)?;
        if self.take(')') { Ok(()) } else { Err(self.error(self.rest, "expected ',' or ')'")) }
    }

    fn steps(&mut self, pipeline: &mut Pipeline, depth: usize) -> Result<()> {
        if self.at(')') || self.rest.is_empty() {
            return Ok(());
        }
        self.step(pipeline, depth)?;
        while self.take(',') {
            self.step(pipeline, depth)?;
        }
        Ok(())
    }

    fn step(&mut self, pipeline: &mut Pipeline, depth: usize) -> Result<()> {
        let name = self.name();
        if name.is_empty() {
            return Err(self.error(name, "expected the name of a pass or of an op"));
        }
        if self.take('(') {
            return self.closed_steps(pipeline.nest_named(name), depth + 1);
        }
        let len = if self.at('{') { options::group_len(self.rest) } else { Some(0) };
        let len =
            len.filter(|&len| len == 0 || self.rest[..len].ends_with('}')).ok_or_else(|| {
                self.error(self.rest, "missing closing '}' while processing pass options")
            })?;
        let options = self.advance(len);
        let pass = self.pass(name, options)?;
        match (&pipeline.anchor, pass.info().anchor) {
            (Anchor::Root, _) => pipeline.add_boxed(pass),
            (Anchor::Named(anchor), Some(wanted)) if anchor != wanted => {
                let message = format!(
                    "'{name}' runs on '{wanted}', not on '{anchor}': did you intend to nest it, as in '{wanted}({name})'?"
                );
                return Err(self.error(name, message));
            }
            _ => pipeline.push_pass(pass),
        }
        Ok(())
    }

    fn pass(&self, name: &str, options: &str) -> Result<Box<dyn AnyPass>> {
        let entry = self.registry.get(name).ok_or_else(|| {
            self.error(
                name,
                format!("'{name}' does not refer to a registered pass or pass pipeline"),
            )
        })?;
        let mut pass = (entry.create)();
        options::set_all(&mut *pass, options)
            .map_err(|(part, message)| self.error(part, message))?;
        Ok(pass)
    }
}
