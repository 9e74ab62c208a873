//! Applies patterns and folds until nothing changes.

use std::collections::BTreeSet;

use opsmith_schema::NativeTrait;

use super::constants::Constants;
use super::patterns::PatternIndex;
use super::regions::{erase_unreachable_around, simplify_around};
use super::worklist::Worklist;
use super::{Patterns, Rewriter};
use crate::{Change, FoldResult, Folded, Hook, Ir, List, Op, Recorder, Result, Value, Walk};

/// The options of the greedy driver.
#[derive(Clone, Copy, Debug)]
pub struct Greedy {
    /// Whether to fold ops, and to share and hoist constants. On by default.
    pub fold: bool,
    /// Whether to run each op's `Canonicalize` hook too. Off by default.
    pub canonicalize: bool,
    /// Whether to erase unreachable blocks and dead block arguments. On by default.
    pub simplify_regions: bool,
    /// Whether to go into nested ops that are isolated from above. On by default.
    pub enter_isolated: bool,
    /// After how many rewrites the patterns count as not converging. By default that is 10,000
    /// and 32 for each op that was there at the start.
    pub max_rewrites: Option<usize>,
}

impl Default for Greedy {
    fn default() -> Self {
        Self {
            fold: true,
            canonicalize: false,
            simplify_regions: true,
            enter_isolated: true,
            max_rewrites: None,
        }
    }
}

/// An error names the patterns that applied during this many of the last rewrites.
const NAMED_REWRITES: usize = 1000;

impl Greedy {
    /// Rewrites the ops inside `root` until nothing changes, and returns whether anything did.
    ///
    /// # Errors
    ///
    /// If the patterns do not converge. The error names those that kept applying.
    #[track_caller]
    pub fn apply(self, patterns: &Patterns, ir: &mut Ir, root: impl Into<Op>) -> Result<bool> {
        let mut driver = Driver {
            options: self,
            root: root.into(),
            patterns: PatternIndex::new(patterns),
            worklist: Worklist::default(),
            constants: Constants::default(),
            recorder: Recorder::start(ir),
            changes: Vec::new(),
            rewrites_left: 0,
            regions_are_simple: false,
            recent: BTreeSet::new(),
        };
        let outcome = driver.run(ir);
        driver.recorder.stop(ir);
        outcome
    }
}

struct Driver<'p> {
    options: Greedy,
    root: Op,
    patterns: PatternIndex<'p>,
    worklist: Worklist,
    constants: Constants,
    recorder: Recorder,
    changes: Vec<Change>,
    rewrites_left: usize,
    /// Whether the last attempt to simplify the regions found nothing.
    regions_are_simple: bool,
    recent: BTreeSet<String>,
}

/// What changed an op.
enum Cause<'p> {
    /// Erasing it or sharing a constant, which cannot go on for ever.
    Cleanup,
    Fold,
    Canonicalizer,
    Pattern(&'p str),
}

impl<'p> Driver<'p> {
    fn run(&mut self, ir: &mut Ir) -> Result<bool> {
        let mut ops = self.ops(ir);
        self.rewrites_left = self.options.max_rewrites.unwrap_or(10_000 + 32 * ops.len());
        // An unreachable op may use its own result, on which a pattern need not end.
        let mut changed = self.options.simplify_regions
            && erase_unreachable_around(ir, self.root, &ops, self.options.enter_isolated);
        self.recorder.take(ir, &mut self.changes);
        // A change wakes only its neighbours, and a pattern may look further. So this goes on
        // until a whole sweep finds nothing.
        while self.sweep(ir, &ops)? {
            changed = true;
            ops = self.ops(ir);
        }
        Ok(changed)
    }

    /// The ops to rewrite, in pre-order.
    fn ops(&self, ir: &Ir) -> Vec<Op> {
        let mut ops = Vec::new();
        self.root.walk(ir, |op: Op| {
            if op == self.root {
                return Walk::Advance;
            }
            ops.push(op);
            if self.is_closed(ir, op) { Walk::Skip } else { Walk::Advance }
        });
        ops
    }

    fn is_closed(&self, ir: &Ir, op: Op) -> bool {
        !self.options.enter_isolated && op.has_trait(ir, NativeTrait::IsolatedFromAbove)
    }

    fn sweep(&mut self, ir: &mut Ir, ops: &[Op]) -> Result<bool> {
        let mut changed = false;
        self.worklist.seed(ops);
        while let Some(op) = self.worklist.pop() {
            if !op.is_live(ir) || op.block(ir).is_none() {
                continue;
            }
            let (name, location) = (op.name(ir), op.location(ir));
            let cause = self.rewrite(ir, op);
            // A pattern that changed something and then undid it leaves changes but no cause.
            self.recorder.take(ir, &mut self.changes);
            let Some(cause) = cause.filter(|_| !self.changes.is_empty()) else { continue };
            changed = true;
            self.wake_neighbours(ir);
            if self.rewrites_left < NAMED_REWRITES {
                self.recent.extend(match cause {
                    Cause::Cleanup => None,
                    Cause::Fold => Some(format!("the folder of '{}'", name.as_str(ir))),
                    Cause::Canonicalizer => {
                        Some(format!("the canonicalizer of '{}'", name.as_str(ir)))
                    }
                    Cause::Pattern(name) => Some(format!("'{name}'")),
                });
            }
            if !matches!(cause, Cause::Cleanup) {
                self.rewrites_left = self.rewrites_left.checked_sub(1).ok_or_else(|| {
                    let names = Vec::from_iter(self.recent.iter().map(String::as_str)).join(", ");
                    let message =
                        format!("the rewrites do not converge; these keep applying: {names}");
                    crate::Diagnostic::error(ir, location, message)
                })?;
            }
        }
        if self.options.simplify_regions && (changed || !self.regions_are_simple) {
            let ops = self.ops(ir);
            self.regions_are_simple =
                !simplify_around(ir, self.root, &ops, self.options.enter_isolated);
            changed |= !self.regions_are_simple;
            self.recorder.take(ir, &mut self.changes);
        }
        Ok(changed)
    }

    fn rewrite(&mut self, ir: &mut Ir, op: Op) -> Option<Cause<'p>> {
        if op.is_trivially_dead(ir) {
            op.erase(ir);
            return Some(Cause::Cleanup);
        }
        if self.options.fold {
            if !op.has_trait(ir, NativeTrait::ConstantLike) {
                if self.fold(ir, op) {
                    return Some(Cause::Fold);
                }
            } else if self.constants.unify(ir, op, self.root) {
                return Some(Cause::Cleanup);
            }
        }
        if let Some(pattern) = self.patterns.apply(ir, op) {
            return Some(Cause::Pattern(pattern.name()));
        }
        let info = op.info(ir);
        match *info.hook(info.desc()?.canonicalizer.filter(|_| self.options.canonicalize)?)? {
            Hook::Canonicalize(hook) => {
                hook(op, &mut Rewriter::before(ir, op)).then_some(Cause::Canonicalizer)
            }
            _ => None,
        }
    }

    fn fold(&mut self, ir: &mut Ir, op: Op) -> bool {
        let results = match op.try_fold(ir) {
            Some(Folded::Results(results)) => results,
            folded => return folded.is_some(),
        };
        assert!(
            results.len() == op.num_results(ir),
            "{}",
            op.error(ir, "folded to a wrong number of results")
        );
        let mut rewriter = Rewriter::before(ir, op);
        let mut values: List<Value> = List::new();
        for (position, result) in results.into_iter().enumerate() {
            let own = op.result(&rewriter, position);
            let ty = own.ty(&rewriter);
            let value = match result {
                FoldResult::Value(value) => {
                    Some(value).filter(|value| value.defining_op(&rewriter) != Some(op))
                }
                FoldResult::Attribute(constant) => rewriter.materialize_constant(op, constant, ty),
            };
            match value.filter(|value| value.ty(&rewriter) == ty) {
                Some(value) => values.push(value),
                None => {
                    self.erase_inserted(ir);
                    return false;
                }
            }
        }
        rewriter.replace(op, &values);
        true
    }

    /// Undoes the constants of a fold that could not be completed.
    fn erase_inserted(&mut self, ir: &mut Ir) {
        self.recorder.take(ir, &mut self.changes);
        for &change in self.changes.iter().rev() {
            if let Change::Inserted(op) = change
                && op.is_live(ir)
                && op.is_trivially_dead(ir)
            {
                op.erase(ir);
            }
        }
    }

    fn wake_neighbours(&mut self, ir: &Ir) {
        for position in 0..self.changes.len() {
            let woken = match self.changes[position] {
                Change::Inserted(op) | Change::Modified(op) if op.is_live(ir) => Some(op),
                Change::LostUse(value)
                    if value.is_live(ir) && value.iter_uses(ir).nth(1).is_none() =>
                {
                    value.defining_op(ir)
                }
                _ => None,
            };
            let limit = |op: Op| {
                op.ancestors(ir).find(|&outer| outer == self.root || self.is_closed(ir, outer))
            };
            if let Some(op) = woken.filter(|&op| limit(op) == Some(self.root)) {
                self.worklist.push(op);
            }
        }
    }
}
