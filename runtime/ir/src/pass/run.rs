//! Runs a pipeline.
//!
//! Siblings run on separate threads. Each keeps its messages until all are done, and none is cut
//! short by another's failure, so the outcome is the same at any thread count.
//!
//! The user of a symbol may look into a sibling to verify itself. So those checks wait until all
//! siblings are done.

use std::sync::atomic::Ordering;
use std::time::Instant;

use super::analyses::Analyses;
use super::definition::AnyPass;
use super::pipeline::{Action, Anchor};
use super::syntax::MAX_NESTING;
use super::{Message, PassContext, PassManager, Pipeline};
use crate::verify::{Checks, verify_symbol_uses};
use crate::{Diagnostic, Ir, NativeTrait, Op, Result};

pub(super) struct Runner<'a> {
    /// Has the settings.
    pub manager: &'a PassManager,
    pub report: &'a mut dyn FnMut(Message),
    /// How many passes are waiting for a pipeline that they started.
    pub depth: usize,
    /// Whether other threads may be changing the IR around the op.
    pub has_siblings: bool,
}

fn fail_with(errors: impl IntoIterator<Item = Diagnostic>) -> Result<()> {
    errors.into_iter().reduce(Diagnostic::and).map_or(Ok(()), Err)
}

impl Runner<'_> {
    pub fn reborrow(&mut self) -> Runner<'_> {
        Runner { report: self.report, ..*self }
    }

    fn verify(&self, ir: &Ir, op: Op, inner_scopes: bool) -> Result<()> {
        fail_with(op.verify_only(ir, Checks { inner_scopes, symbol_uses: !self.has_siblings }))
    }

    pub fn run_root(mut self, pipeline: &Pipeline, ir: &mut Ir, op: Op) -> Result<()> {
        let name = op.info(ir).name();
        if matches!(&pipeline.anchor, Anchor::Named(anchor) if anchor != name) {
            let message =
                format!("can't run '{}' pass manager on '{name}' op", pipeline.anchor.name());
            return Err(Diagnostic::error(ir, op.location(ir), message));
        }
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let message = format!("has passes that run passes more than {MAX_NESTING} deep");
            return Err(op.error(ir, message));
        }
        self.run_steps(pipeline, ir, op, &mut Analyses::default()).map(drop)
    }

    /// Returns whether anything may have changed, as the functions below do.
    fn run_steps(
        &mut self,
        pipeline: &Pipeline,
        ir: &mut Ir,
        op: Op,
        analyses: &mut Analyses,
    ) -> Result<bool> {
        let mut changed = false;
        for step in &pipeline.steps {
            let start = Instant::now();
            let outcome = match &step.action {
                Action::Pass(pass, _) => self.run_pass(&**pass, ir, op, analyses),
                Action::Implicit(inner) if inner.is_for(ir, op) => {
                    self.run_steps(inner, ir, op, analyses)
                }
                Action::Nested(inner) | Action::Implicit(inner) => {
                    self.run_nested(inner, ir, op, analyses)
                }
            };
            step.nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
            changed |= outcome?;
        }
        Ok(changed)
    }

    fn run_pass(
        &mut self,
        pass: &dyn AnyPass,
        ir: &mut Ir,
        op: Op,
        analyses: &mut Analyses,
    ) -> Result<bool> {
        let (manager, info) = (self.manager, pass.info());
        if !pass.accepts(ir, op) {
            return Err(op.error(ir, format!("is not an op that '{}' can run on", info.name)));
        }
        if manager.print_before.includes(info.name) {
            self.dump(ir, op, format!("Before {} ({})", info.title, info.name));
        }
        let (runner, preserved) = (self.reborrow(), Some(Vec::new()));
        let mut cx = PassContext { runner, op, analyses, preserved, errors: Vec::new() };
        let returned = pass.run_on(op, ir, &mut cx);
        let PassContext { preserved, errors, .. } = cx;
        let mut outcome = fail_with(errors.into_iter().chain(returned.err()));
        if let Some(preserved) = &preserved {
            analyses.keep_only(preserved);
            if manager.verify_each && outcome.is_ok() {
                outcome = self.verify(ir, op, true);
            }
        }
        if manager.print_after.includes(info.name) {
            let failed = if outcome.is_ok() { "" } else { " Failed" };
            self.dump(ir, op, format!("After {}{failed} ({})", info.title, info.name));
        }
        outcome.map(|()| preserved.is_some())
    }

    fn run_nested(
        &mut self,
        pipeline: &Pipeline,
        ir: &mut Ir,
        parent: Op,
        analyses: &mut Analyses,
    ) -> Result<bool> {
        let inside = parent.regions(ir).into_iter().flat_map(|region| region.iter_ops(ir));
        let ops: Vec<Op> = inside.filter(|&op| pipeline.is_for(ir, op)).collect();
        ops.iter().try_for_each(|&op| check_schedulable(ir, op))?;
        let (manager, depth) = (self.manager, self.depth);
        let has_siblings = self.has_siblings || ops.len() > 1;
        let owes_checks = has_siblings && !self.has_siblings && manager.verify_each;
        let outcomes = ir.for_each_isolated(&ops, |ir, op| {
            let mut messages = Vec::new();
            let mut runner =
                Runner { manager, report: &mut |it| messages.push(it), depth, has_siblings };
            let outcome = runner.run_steps(pipeline, ir, op, &mut Analyses::default());
            let mut tables = Vec::new();
            if owes_checks && matches!(outcome, Ok(true)) {
                op.walk(ir, |op: Op| {
                    tables.extend(op.has_trait(ir, NativeTrait::SymbolTable).then_some(op))
                });
            }
            (messages, tables, outcome)
        });
        let (mut changed, mut errors, mut unchecked) = (false, Vec::new(), Vec::new());
        for (messages, tables, outcome) in outcomes {
            unchecked.extend(tables);
            messages.into_iter().for_each(&mut *self.report);
            match outcome {
                Ok(was_changed) => changed |= was_changed,
                Err(error) => errors.push(error),
            }
        }
        fail_with(errors)?;
        if changed {
            analyses.keep_only(&[]);
            // The ops are verified, but not against each other: a call may have lost its callee.
            if manager.verify_each {
                fail_with(verify_symbol_uses(ir, &unchecked))?;
                self.verify(ir, parent, false)?;
            }
        }
        Ok(changed)
    }

    fn dump(&mut self, ir: &Ir, op: Op, title: String) {
        let mut options = self.manager.print_options.assume_verified(true);
        if self.verify(ir, op, true).is_err() {
            options = options.generic(true);
        }
        let mut gap = "\n";
        if op.block(ir).is_some() {
            // Other threads may be changing the ops around it.
            (options, gap) = (options.local_scope(true), "");
        }
        let text = op.display_with(ir, options);
        (self.report)(Message::Dump(format!(
            "// -----// IR Dump {title} //----- //\n{text}\n\n{gap}"
        )));
    }
}

/// A pipeline within another runs only on an op that is isolated from above.
pub(super) fn check_schedulable(ir: &Ir, op: Op) -> Result<()> {
    let what = if op.has_trait(ir, NativeTrait::IsolatedFromAbove) {
        return Ok(());
    } else if op.info(ir).is_registered() {
        "an operation not marked as 'IsolatedFromAbove'"
    } else {
        "an unregistered operation"
    };
    Err(op.error(ir, format!("trying to schedule a pass on {what}")))
}
