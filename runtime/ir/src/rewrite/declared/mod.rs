//! The patterns of a `.td` file.

mod create;
mod steps;

use std::cmp::Reverse;
use std::sync::Arc;

use opsmith_schema::pattern::{PatternDesc, PatternSetDesc, Step};

use super::{Patterns, Rewriter};
use crate::predicate::Fault;
use crate::registry::{DialectPart, StaticDialect};
use crate::{Diagnostic, Hook, Ir, Op, OpName, Result};
use steps::{Attempt, is_op};

/// The patterns of a `.td` file, with their hooks. It belongs to no context, and cloning it is
/// cheap.
///
/// The macros keep one behind the functions that they generate.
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
    /// because its dialect is not registered fails.
    pub fn patterns(&self) -> Patterns {
        self.patterns_with(|ir, op, _, pattern, fault| {
            let name = unregistered_op(ir, pattern).filter(|_| fault == Fault::Unregistered)?;
            let reason = format!(
                "it builds '{name}', whose dialect is not registered; \
                 register that, or name it in `modules`"
            );
            Some(cannot_rewrite(ir, op, pattern, &reason))
        })
    }

    /// All of them. One that gets as far as anything that is missing fails, with `advice`.
    pub fn strict_patterns(&self, advice: &'static str) -> Patterns {
        self.patterns_with(move |ir, op, shared, pattern, fault| {
            Some(cannot_rewrite(ir, op, pattern, &format!("{}; {advice}", fault.explain(shared))))
        })
    }

    /// `judge` tells whether a fault is an error.
    fn patterns_with<J>(&self, judge: J) -> Patterns
    where
        J: Fn(&Ir, Op, &DialectPart, &PatternDesc, Fault) -> Option<Diagnostic>,
        J: Copy + Send + Sync + 'static,
    {
        let mut patterns = Patterns::new();
        for (index, pattern) in self.0.patterns.iter().enumerate() {
            let (root, set) = (pattern.root.clone(), self.0.clone());
            let apply = move |op: Op, rewriter: &mut Rewriter<'_>| -> Result<bool> {
                let pattern = &set.patterns[index];
                set.apply(pattern, op, rewriter).or_else(|fault| {
                    judge(rewriter, op, &set.shared, pattern, fault).map_or(Ok(false), Err)
                })
            };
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

    /// Rewrites `op` by the pattern at `index`, and tells whether that applied. One that meets
    /// anything that is missing does not.
    pub fn apply(&self, index: usize, op: Op, rewriter: &mut Rewriter<'_>) -> bool {
        let pattern = &self.0.patterns[index];
        is_op(rewriter, op, &pattern.root) && self.0.apply(pattern, op, rewriter) == Ok(true)
    }
}

fn cannot_rewrite(ir: &Ir, op: Op, pattern: &PatternDesc, reason: &str) -> Diagnostic {
    op.error(ir, format!("cannot be rewritten by '{}': {reason}", pattern.name))
}

/// The first op that the pattern builds and that is not registered.
fn unregistered_op<'p>(ir: &Ir, pattern: &'p PatternDesc) -> Option<&'p str> {
    pattern.building.iter().find_map(|step| match step {
        Step::Create(new) if OpName::lookup(ir, &*new.name).is_none() => Some(&*new.name),
        _ => None,
    })
}

impl Set {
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
