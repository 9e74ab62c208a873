//! Passes in order, and the ops that they run on.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::definition::AnyPass;
use super::{Pass, StatisticInfo, options};
use crate::{Ir, NativeTrait, Op, OpKind};

/// The ops that a pipeline is for.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Anchor {
    /// Whichever the manager is given.
    Root,
    /// Those that are isolated, and that all its passes accept.
    Any,
    Named(String),
}

impl Anchor {
    pub fn from_name(name: &str) -> Self {
        if name == "any" { Self::Any } else { Self::Named(name.to_owned()) }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Root | Self::Any => "any",
            Self::Named(name) => name,
        }
    }
}

pub(super) enum Action {
    /// With the text of its options.
    Pass(Box<dyn AnyPass>, String),
    /// Runs on the ops directly inside.
    Nested(Pipeline),
    /// Runs on the op itself if it can, and otherwise as [`Self::Nested`].
    Implicit(Pipeline),
}

pub(super) struct Step {
    pub action: Action,
    pub nanoseconds: AtomicU64,
}

/// Passes and nested pipelines, in order.
pub struct Pipeline {
    pub(super) anchor: Anchor,
    pub(super) steps: Vec<Step>,
}

/// What one pass or nested pipeline has done, over all runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StepReport {
    /// How many nested pipelines it is in.
    pub depth: usize,
    /// `CSE`, or `'func.func' Pipeline`.
    pub title: String,
    /// Its time, with verification. That of a nested pass is summed over the threads.
    pub time: Duration,
    /// Its statistics, with their counts.
    pub statistics: Vec<(&'static StatisticInfo, u64)>,
}

impl Pipeline {
    pub(super) fn new(anchor: Anchor) -> Self {
        Self { anchor, steps: Vec::new() }
    }

    /// Adds a pass. One that is for another op than the pipeline's runs on each such op directly
    /// inside.
    pub fn add(&mut self, pass: impl Pass) -> &mut Self {
        self.add_boxed(Box::new(pass));
        self
    }

    pub(super) fn add_boxed(&mut self, pass: Box<dyn AnyPass>) {
        let wanted = pass.info().anchor.map_or(Anchor::Any, Anchor::from_name);
        if pass.runs_on_any_op() || self.anchor == Anchor::Any || self.anchor == wanted {
            self.push_pass(pass);
        } else {
            self.open(wanted, true).push_pass(pass);
        }
    }

    pub(super) fn push_pass(&mut self, mut pass: Box<dyn AnyPass>) {
        let options = options::show_all(&mut *pass);
        self.push(Action::Pass(pass, options));
    }

    fn push(&mut self, action: Action) {
        self.steps.push(Step { action, nanoseconds: AtomicU64::new(0) });
    }

    /// A pipeline for each `T` directly inside the op. Those run on separate threads, so they must
    /// be isolated from above.
    pub fn nest<T: OpKind>(&mut self) -> &mut Self {
        self.nest_named(T::NAME)
    }

    /// As [`Self::nest`], by the op's name. `any` is each isolated op that all the passes accept.
    pub fn nest_named(&mut self, name: &str) -> &mut Self {
        self.open(Anchor::from_name(name), false)
    }

    /// Neighbours for the same op are joined, so that an op stays in the cache of one core.
    fn open(&mut self, anchor: Anchor, implicit: bool) -> &mut Self {
        let joins = match (self.steps.last().map(|step| &step.action), implicit) {
            (Some(Action::Nested(last)), false) | (Some(Action::Implicit(last)), true) => {
                last.anchor == anchor && anchor != Anchor::Any
            }
            _ => false,
        };
        if !joins {
            let inner = Self::new(anchor);
            self.push(if implicit { Action::Implicit(inner) } else { Action::Nested(inner) });
        }
        match self.steps.last_mut().map(|step| &mut step.action) {
            Some(Action::Nested(inner) | Action::Implicit(inner)) => inner,
            _ => unreachable!("the last step is a pipeline"),
        }
    }

    /// Whether it has no step.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub(super) fn is_for(&self, ir: &Ir, op: Op) -> bool {
        match &self.anchor {
            Anchor::Root => true,
            Anchor::Named(name) => op.info(ir).name() == name,
            Anchor::Any => {
                op.has_trait(ir, NativeTrait::IsolatedFromAbove)
                    && self.steps.iter().all(|step| match &step.action {
                        Action::Pass(pass, _) => pass.accepts(ir, op),
                        Action::Nested(_) | Action::Implicit(_) => true,
                    })
            }
        }
    }

    /// The times and statistics of its steps, each pipeline before what is in it.
    pub fn report(&self) -> Vec<StepReport> {
        let mut reports = Vec::new();
        for step in &self.steps {
            let time = Duration::from_nanos(step.nanoseconds.load(Ordering::Relaxed));
            match &step.action {
                Action::Pass(pass, _) => {
                    let counts = pass.counters().into_iter().map(|counter| counter.get());
                    let statistics = pass.info().statistics.iter().zip(counts).collect();
                    let title = pass.info().title.to_owned();
                    reports.push(StepReport { depth: 0, title, time, statistics });
                }
                Action::Nested(inner) | Action::Implicit(inner) => {
                    let title = format!("'{}' Pipeline", inner.anchor.name());
                    reports.push(StepReport { depth: 0, title, time, statistics: Vec::new() });
                    let deeper = |step: StepReport| StepReport { depth: step.depth + 1, ..step };
                    reports.extend(inner.report().into_iter().map(deeper));
                }
            }
        }
        reports
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.steps.iter().map(|step| match &step.action {
            Action::Pass(pass, options) if options.is_empty() => pass.info().name.to_owned(),
            Action::Pass(pass, options) => format!("{}{{{options}}}", pass.info().name),
            Action::Nested(inner) | Action::Implicit(inner) => inner.to_string(),
        });
        write!(f, "{}({})", self.anchor.name(), steps.collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
