//! The patterns of a `.td` file.

mod create;
mod steps;

use std::cmp::Reverse;
use std::sync::Arc;

use opsmith_schema::pattern::{PatternDesc, PatternSetDesc, Step};

use super::{Patterns, Rewriter};
use crate::predicate::Fault;
use crate::registry::{DialectPart, StaticDialect};
use crate::{Diagnostic, Hook, Op, OpName};
use steps::{Attempt, is_op};

/// The patterns of a `.td` file, with their hooks. It belongs to no context, and cloning it is
/// cheap.
///
/// The macros keep one behind the functions that they generate. Make one yourself only for a file
/// that is read at run time.
#[derive(Clone)]
pub struct DeclaredPatterns(Arc<Set>);

struct Set {
    patterns: Vec<PatternDesc>,
    /// Indexes into `patterns`, by the name of the root and then from the highest benefit down.
    by_root: Vec<usize>,
    shared: DialectPart,
    dialects: Vec<&'static StaticDialect>,
}

impl From<PatternSetDesc> for DeclaredPatterns {
    /// Patterns with no hooks.
    fn from(desc: PatternSetDesc) -> Self {
        Self::new(desc, Vec::new(), Vec::new())
    }
}

impl DeclaredPatterns {
    /// `dialects` are registered in a context when a pattern is about to build there.
    pub(crate) fn new(
        desc: PatternSetDesc,
        hooks: Vec<Option<Hook>>,
        dialects: Vec<&'static StaticDialect>,
    ) -> Self {
        let PatternSetDesc { patterns, shared } = desc;
        let mut by_root = Vec::from_iter(0..patterns.len());
        by_root.sort_by_key(|&i| (&patterns[i].root.name, Reverse(patterns[i].benefit)));
        let shared = DialectPart::unregistered(shared, hooks);
        Self(Arc::new(Set { patterns, by_root, shared, dialects }))
    }

    /// All of them. One that needs a missing hook does not apply. One that cannot build an op
    /// because its dialect is not registered panics when it is applied.
    pub fn patterns(&self) -> Patterns {
        self.patterns_with(Set::apply_or_skip)
    }

    /// The same, but `report` hears of each op on which a pattern got as far as what is missing.
    pub fn patterns_reporting(
        &self,
        report: impl Fn(Diagnostic) + Clone + Send + Sync + 'static,
    ) -> Patterns {
        self.patterns_with(move |set, index, op, rewriter| {
            let pattern = &set.patterns[index];
            set.apply(pattern, op, rewriter).unwrap_or_else(|fault| {
                let (name, reason) = (&pattern.name, fault.explain(&set.shared));
                report(op.error(rewriter, format!("cannot be rewritten by '{name}': {reason}")));
                false
            })
        })
    }

    fn patterns_with(
        &self,
        apply: impl Fn(&Set, usize, Op, &mut Rewriter<'_>) -> bool + Clone + Send + Sync + 'static,
    ) -> Patterns {
        let mut patterns = Patterns::new();
        for (index, pattern) in self.0.patterns.iter().enumerate() {
            let (root, set, apply) = (pattern.root.clone(), self.0.clone(), apply.clone());
            let apply = move |op: Op, rewriter: &mut Rewriter<'_>| apply(&set, index, op, rewriter);
            patterns
                .add_dynamic(move |ir, op| is_op(ir, op, &root), apply)
                .named(pattern.name.clone())
                .with_benefit(pattern.benefit);
        }
        patterns
    }

    /// Rewrites `op` by the pattern with the highest benefit that applies, and tells whether one
    /// did.
    pub fn apply_best(&self, op: Op, rewriter: &mut Rewriter<'_>) -> bool {
        let (set, name) = (&*self.0, op.info(rewriter).name());
        let root = |index: usize| &*set.patterns[index].root.name;
        let rest = &set.by_root[set.by_root.partition_point(|&index| root(index) < name)..];
        let candidates = &rest[..rest.partition_point(|&index| root(index) == name)];
        candidates.iter().any(|&index| self.apply(index, op, rewriter))
    }

    /// Rewrites `op` by the pattern at `index`, and tells whether that applied.
    pub fn apply(&self, index: usize, op: Op, rewriter: &mut Rewriter<'_>) -> bool {
        let pattern = &self.0.patterns[index];
        is_op(rewriter, op, &pattern.root) && self.0.apply_or_skip(index, op, rewriter)
    }
}

impl Set {
    /// A missing hook was a choice, but a dialect that is not registered is a fault of the program.
    fn apply_or_skip(&self, index: usize, root: Op, rewriter: &mut Rewriter<'_>) -> bool {
        let pattern = &self.patterns[index];
        let outcome = self.apply(pattern, root, rewriter);
        if outcome == Err(Fault::Unregistered) {
            for step in &pattern.building {
                let Step::Create(new) = step else { continue };
                assert!(
                    OpName::new(rewriter, &*new.name).info(rewriter).is_registered(),
                    "the pattern '{}' builds '{}', whose dialect is not registered; \
                     register it, or name it in `modules`",
                    pattern.name,
                    new.name
                );
            }
        }
        outcome == Ok(true)
    }

    /// `root` is the op that the pattern looks for. A fault is an [unknown](Fault::is_unknown) one.
    fn apply(
        &self,
        pattern: &PatternDesc,
        root: Op,
        rewriter: &mut Rewriter<'_>,
    ) -> Result<bool, Fault> {
        let mut attempt = Attempt::new(&self.shared, root, pattern.registers);
        let outcome = attempt.run(&pattern.matching, rewriter).and_then(|()| {
            self.dialects.iter().for_each(|dialect| _ = dialect.part(rewriter));
            attempt.replace(pattern, root, rewriter)
        });
        match outcome {
            Err(fault) if fault.is_unknown() => Err(fault),
            outcome => Ok(outcome.is_ok()),
        }
    }
}
