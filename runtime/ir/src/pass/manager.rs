//! A pipeline with the settings for running it.

use std::fmt;
use std::io::Write;
use std::ops::{Deref, DerefMut};

use super::pipeline::Anchor;
use super::run::Runner;
use super::{Message, PassRegistry, Pipeline, PipelineError, syntax};
use crate::text::PrintOptions;
use crate::{Ir, Op, Result};

/// Around which passes to print the IR.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Dump {
    /// None.
    #[default]
    Never,
    /// Each.
    Always,
    /// Those with these names.
    Passes(Vec<String>),
}

impl Dump {
    pub(super) fn includes(&self, pass: &str) -> bool {
        match self {
            Self::Never => false,
            Self::Always => true,
            Self::Passes(names) => names.iter().any(|name| name == pass),
        }
    }
}

/// Runs passes. It derefs to its [`Pipeline`], belongs to no context, and can run many times.
#[derive(Debug)]
pub struct PassManager {
    pipeline: Pipeline,
    registry: PassRegistry,
    /// Whether to verify an op after each pass that may have changed it. On by default.
    pub verify_each: bool,
    /// Before which passes to print the IR.
    pub print_before: Dump,
    /// After which passes to print the IR.
    pub print_after: Dump,
    /// How to print it.
    pub print_options: PrintOptions,
}

impl Default for PassManager {
    fn default() -> Self {
        Self::with_registry(&PassRegistry::new())
    }
}

impl PassManager {
    /// An empty pipeline for any op, which knows the core passes by name.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty pipeline for any op, which knows the passes of `registry` by name.
    pub fn with_registry(registry: &PassRegistry) -> Self {
        Self {
            pipeline: Pipeline::new(Anchor::Root),
            registry: registry.clone(),
            verify_each: true,
            print_before: Dump::Never,
            print_after: Dump::Never,
            print_options: PrintOptions::new(),
        }
    }

    /// Reads a pipeline as `--pass-pipeline` does: `builtin.module(func.func(cse),symbol-dce)`.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or names a pass or an option that there is not.
    pub fn parse(registry: &PassRegistry, text: &str) -> Result<Self, PipelineError> {
        Ok(Self {
            pipeline: syntax::parse_anchored(registry, text)?,
            ..Self::with_registry(registry)
        })
    }

    /// Adds the pass called `name` as [`Pipeline::add`] does, with options such as `a=1 b=x,y`.
    ///
    /// # Errors
    ///
    /// If there is no such pass, or it does not take these options.
    pub fn add_named(&mut self, name: &str, options: &str) -> Result<&mut Self, PipelineError> {
        self.pipeline.add_boxed(syntax::parse_pass(&self.registry, name, options)?);
        Ok(self)
    }

    /// Adds the steps of a pipeline that has no op around it: `cse,func.func(canonicalize)`.
    ///
    /// # Errors
    ///
    /// As [`Self::parse`]. The steps before the fault are added.
    pub fn add_text(&mut self, text: &str) -> Result<&mut Self, PipelineError> {
        syntax::parse_steps(&self.registry, text, &mut self.pipeline)?;
        Ok(self)
    }

    /// The passes that it knows by name.
    pub fn registry(&self) -> &PassRegistry {
        &self.registry
    }

    /// Runs the passes on `op`. Warnings, remarks and dumps go to standard error.
    ///
    /// # Errors
    ///
    /// If a pass fails or leaves IR that does not verify. The siblings of a failing op still finish
    /// their pipeline, and [`Diagnostic::iter`](crate::Diagnostic::iter) has the errors of all.
    pub fn run(&self, ir: &mut Ir, op: impl Into<Op>) -> Result<()> {
        self.run_with(ir, op, |message| {
            // A closed stream is no reason to leave the IR half done.
            _ = match message {
                Message::Diagnostic(diagnostic) => writeln!(std::io::stderr(), "{diagnostic}"),
                Message::Output(text) => std::io::stdout().write_all(text.as_bytes()),
                Message::Dump(text) => std::io::stderr().write_all(text.as_bytes()),
            };
        })
    }

    /// As [`Self::run`], but gives each message to `report`.
    ///
    /// # Errors
    ///
    /// As [`Self::run`].
    pub fn run_with(
        &self,
        ir: &mut Ir,
        op: impl Into<Op>,
        mut report: impl FnMut(Message),
    ) -> Result<()> {
        Runner { manager: self, report: &mut report, depth: 0, has_siblings: false }.run_root(
            self,
            ir,
            op.into(),
        )
    }
}

impl Deref for PassManager {
    type Target = Pipeline;

    fn deref(&self) -> &Pipeline {
        &self.pipeline
    }
}

impl DerefMut for PassManager {
    fn deref_mut(&mut self) -> &mut Pipeline {
        &mut self.pipeline
    }
}

/// The text that [`PassManager::parse`] reads.
impl fmt::Display for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pipeline.fmt(f)
    }
}
