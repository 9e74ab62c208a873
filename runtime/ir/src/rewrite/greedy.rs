//! Applies patterns and folds until nothing changes.

use std::collections::BTreeSet;

use opsmith_schema::NativeTrait;

use super::constants::Constants;
use super::dead_cycles::erase_dead_cycles;
use super::nesting::Nesting;
use super::patterns::PatternIndex;
use super::unreachable::erase_unreachable_blocks;
use super::worklist::Worklist;
use super::{Patterns, Rewriter};
use crate::analysis::EffectCache;
use crate::{
    Change, Definition, Diagnostic, FoldResult, Folded, Hook, Ir, List, Location, Op, OpName,
    Recorder, Region, Result, Value, Walk,
};

/// The options of the greedy driver.
#[derive(Clone, Copy, Debug)]
pub struct Greedy {
    /// Whether to fold ops, and to share and hoist constants. On by default.
    pub fold: bool,
    /// Whether to run the `Canonicalize` hooks of ops and dialects too. Off by default.
    pub canonicalize: bool,
    /// Whether to erase unreachable blocks and dead block arguments. On by default.
    pub simplify_regions: bool,
    /// Whether to go into nested ops that are isolated from above. On by default.
    pub enter_isolated: bool,
    /// Whether each sweep takes the ops from the first to the last. On by default.
    pub top_down: bool,
    /// After how many sweeps over all ops to stop, even if more could change. By default, never.
    pub max_iterations: Option<usize>,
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
            top_down: true,
            max_iterations: None,
            max_rewrites: None,
        }
    }
}

/// An error names the patterns that applied during this many of the last rewrites.
const NAMED_REWRITES: usize = 1000;

/// An op with more operands, results and successors than this is costly to look at.
const WIDE: usize = 32;

impl Greedy {
    /// Rewrites the ops inside `root` until nothing changes, and returns whether anything did.
    ///
    /// # Errors
    ///
    /// If a pattern fails, or the patterns do not converge. That error names those that kept
    /// applying.
    #[track_caller]
    pub fn apply(self, patterns: &Patterns, ir: &mut Ir, root: impl Into<Op>) -> Result<bool> {
        let mut driver = Driver {
            options: self,
            nesting: Nesting::new(root.into(), self.enter_isolated),
            patterns: PatternIndex::new(patterns),
            dialect_hooks: ir.registry().dialect_canonicalizers().collect(),
            worklist: Worklist::default(),
            constants: Constants::default(),
            effects: EffectCache::default(),
            recorder: Recorder::start(ir),
            changes: Vec::new(),
            rewrites_left: 0,
            recent: BTreeSet::new(),
        };
        let outcome = driver.run(ir);
        driver.recorder.stop(ir);
        outcome
    }
}

struct Driver<'p> {
    options: Greedy,
    nesting: Nesting,
    patterns: PatternIndex<'p>,
    dialect_hooks: Vec<Hook>,
    worklist: Worklist,
    constants: Constants,
    /// Of the current sweep.
    effects: EffectCache,
    recorder: Recorder,
    changes: Vec<Change>,
    rewrites_left: usize,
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

/// What there is to rewrite.
struct Contents {
    /// In pre-order.
    ops: Vec<Op>,
    regions: Vec<Region>,
}

impl<'p> Driver<'p> {
    fn run(&mut self, ir: &mut Ir) -> Result<bool> {
        let Greedy { simplify_regions, max_iterations, max_rewrites, .. } = self.options;
        let mut contents = self.contents(ir);
        self.rewrites_left = max_rewrites.unwrap_or(10_000 + 32 * contents.ops.len());
        // An unreachable op may use its own result, on which a pattern need not end.
        let mut changed = simplify_regions && erase_unreachable_blocks(ir, &contents.regions);
        let mut has_simple_regions = false;
        // A change wakes only its neighbours, and a pattern may look further. So this goes on
        // until a whole sweep finds nothing.
        for _ in 0..max_iterations.unwrap_or(usize::MAX) {
            let was_rewritten = self.sweep(ir, &contents.ops)?;
            if was_rewritten {
                (contents, has_simple_regions) = (self.contents(ir), false);
            }
            let was_simplified =
                simplify_regions && !has_simple_regions && simplify(ir, &mut contents.regions);
            has_simple_regions = !was_simplified;
            if !was_rewritten && !was_simplified {
                break;
            }
            changed = true;
        }
        Ok(changed)
    }

    fn contents(&self, ir: &Ir) -> Contents {
        let (root, mut ops, mut regions) = (self.nesting.root, Vec::new(), Vec::new());
        root.walk(ir, |op: Op| {
            ops.extend((op != root).then_some(op));
            if op.num_regions(ir) == 0 || op != root && !self.nesting.enters(ir, op) {
                return Walk::Skip;
            }
            regions.extend(op.regions(ir));
            Walk::Advance
        });
        Contents { ops, regions }
    }

    fn sweep(&mut self, ir: &mut Ir, ops: &[Op]) -> Result<bool> {
        self.take_changes(ir);
        self.effects = EffectCache::default();
        let live = ops.iter().filter(|op| op.is_live(ir));
        if self.options.top_down {
            live.rev().for_each(|&op| self.worklist.push(op));
        } else {
            live.for_each(|&op| self.worklist.push(op));
        }
        let mut changed = false;
        while let Some(op) = self.worklist.pop(ir) {
            if op.block(ir).is_none() {
                continue;
            }
            let (name, location) = (op.name(ir), op.location(ir));
            let cause = self.rewrite(ir, op)?;
            // A pattern that changed something and then undid it leaves changes but no cause.
            self.take_changes(ir);
            if let Some(cause) = cause.filter(|_| !self.changes.is_empty()) {
                changed = true;
                self.wake_neighbours(ir);
                self.count(ir, cause, name, location)?;
            }
        }
        Ok(changed)
    }

    fn take_changes(&mut self, ir: &mut Ir) {
        self.recorder.take(ir, &mut self.changes);
        for &change in &self.changes {
            self.nesting.update(ir, change);
            if let Change::Erased(op) = change {
                self.worklist.unmark(op);
            }
        }
    }

    /// Counts a rewrite of the op that had this name and location.
    fn count(&mut self, ir: &Ir, cause: Cause<'_>, op: OpName, location: Location) -> Result<()> {
        let is_named = self.rewrites_left < NAMED_REWRITES;
        let hook = |kind| format!("the {kind} of '{}'", op.as_str(ir));
        self.recent.extend(match cause {
            Cause::Cleanup => return Ok(()),
            _ if !is_named => None,
            Cause::Fold => Some(hook("folder")),
            Cause::Canonicalizer => Some(hook("canonicalizer")),
            Cause::Pattern(name) => Some(format!("'{name}'")),
        });
        self.rewrites_left = self.rewrites_left.checked_sub(1).ok_or_else(|| {
            let names = Vec::from_iter(self.recent.iter().map(String::as_str)).join(", ");
            let message = format!("the rewrites do not converge; these keep applying: {names}");
            Diagnostic::error(ir, location, message)
        })?;
        Ok(())
    }

    fn rewrite(&mut self, ir: &mut Ir, op: Op) -> Result<Option<Cause<'p>>> {
        if self.is_dead(ir, op) {
            op.erase(ir);
            return Ok(Some(Cause::Cleanup));
        }
        if self.options.fold {
            if op.has_trait(ir, NativeTrait::ConstantLike) {
                let outermost = self.nesting.place(ir, op).holder.unwrap_or(op);
                if self.constants.unify(ir, op, outermost) {
                    return Ok(Some(Cause::Cleanup));
                }
            } else if self.fold(ir, op) {
                return Ok(Some(Cause::Fold));
            }
        }
        if let Some(pattern) = self.patterns.apply(ir, op)? {
            return Ok(Some(Cause::Pattern(pattern.name())));
        }
        Ok((self.options.canonicalize && self.canonicalize(ir, op)).then_some(Cause::Canonicalizer))
    }

    /// Runs the op's own hook, and then those that dialects have for all ops.
    fn canonicalize(&self, ir: &mut Ir, op: Op) -> bool {
        let info = op.info(ir);
        let own = info.desc().and_then(|desc| info.hook(desc.canonicalizer?)).copied();
        own.iter().chain(&self.dialect_hooks).any(|hook| match hook {
            Hook::Canonicalize(hook) => hook(op, &mut Rewriter::before(ir, op)),
            _ => false,
        })
    }

    /// The cache may be out of date. A wrong "no" lasts only until the next sweep, but a "yes" is
    /// checked.
    fn is_dead(&mut self, ir: &Ir, op: Op) -> bool {
        !op.is_used(ir)
            && (op.num_regions(ir) == 0 || self.effects.is_dead_if_unused(ir, op))
            && op.is_dead_if_unused(ir)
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
        self.take_changes(ir);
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
            match self.changes[position] {
                Change::Inserted(op) | Change::Modified(op) if op.is_live(ir) => {
                    self.wake(ir, op);
                    if op.has_trait(ir, NativeTrait::Terminator) && op.num_successors(ir) == 0 {
                        self.wake_parent(ir, op.parent(ir));
                    }
                }
                Change::LostUse(value) if value.is_live(ir) => match value.definition(ir) {
                    Definition::Result(op, _) if value.iter_uses(ir).nth(1).is_none() => {
                        self.wake(ir, op);
                    }
                    Definition::Argument(block, _) if !value.is_used(ir) && block.is_entry(ir) => {
                        self.wake_parent(ir, block.parent(ir));
                    }
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn wake(&mut self, ir: &Ir, op: Op) {
        if !self.nesting.place(ir, op).is_rewritten {
            return;
        }
        if op.num_operands(ir) + op.num_results(ir) + op.num_successors(ir) > WIDE {
            self.worklist.defer(op);
        } else {
            self.worklist.push(op);
        }
    }

    /// Wakes an op whose regions take or give something else now, once they have settled.
    fn wake_parent(&mut self, ir: &Ir, parent: Option<Op>) {
        let parent = parent.filter(|&op| op != self.nesting.root);
        if let Some(parent) = parent.filter(|&op| self.nesting.place(ir, op).is_rewritten) {
            self.worklist.defer(parent);
        }
    }
}

/// Erases unreachable blocks and dead cycles, and tells whether there were any.
fn simplify(ir: &mut Ir, regions: &mut Vec<Region>) -> bool {
    regions.retain(|region| region.is_live(ir));
    let had_unreachable = erase_unreachable_blocks(ir, regions);
    regions.retain(|region| region.is_live(ir));
    erase_dead_cycles(ir, regions) || had_unreachable
}
