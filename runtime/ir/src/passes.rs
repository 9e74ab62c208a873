//! The passes that work on any dialect. Each is also a function in [`transforms`].

use crate::analysis::Dominance;
use crate::pass::PassRegistry;
use crate::rewrite::Greedy;
use crate::{Diagnostic, Ir, Op, Pass, PassContext, Patterns, Result, transforms};

crate::include_td!("td/Passes.td");

pub(crate) fn register(registry: &mut PassRegistry) {
    registry
        .register::<Canonicalizer>()
        .register::<CSE>()
        .register::<Inliner>()
        .register::<SymbolDCE>()
        .register::<LoopInvariantCodeMotion>()
        .register::<HoistPureOps>();
}

impl Pass for Canonicalizer {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        let options = Greedy {
            simplify_regions: self.region_simplify != RegionSimplification::Disabled,
            top_down: self.top_down,
            max_iterations: self.max_iterations.try_into().ok(),
            max_rewrites: self.max_num_rewrites.try_into().ok(),
            ..Greedy::default()
        };
        let mut run = |options| transforms::canonicalize_with(ir, op, &Patterns::new(), options);
        if !run(options)? {
            cx.preserve_all();
        } else if let Some(limit) = options.max_iterations.filter(|_| self.test_convergence)
            && run(Greedy { max_iterations: Some(1), ..options })?
        {
            return Err(op.error(ir, format!("still changes after max-iterations={limit}")));
        }
        Ok(())
    }
}

impl Pass for CSE {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        keep_blocks(cx, transforms::eliminate_common_subexpressions(ir, op));
        Ok(())
    }
}

impl Pass for SymbolDCE {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        let erased = transforms::eliminate_dead_symbols(ir, op)?;
        self.erased.add(erased);
        keep_blocks(cx, erased > 0);
        Ok(())
    }
}

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        let moved = transforms::move_loop_invariant_code(ir, op);
        self.moved.add(moved);
        keep_blocks(cx, moved > 0);
        Ok(())
    }
}

impl Pass for HoistPureOps {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        let hoisted = transforms::hoist_pure_ops(ir, op);
        self.hoisted.add(hoisted);
        keep_blocks(cx, hoisted > 0);
        Ok(())
    }
}

impl Pass for Inliner {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        let mut pipeline = cx.pass_manager();
        if !self.default_pipeline.is_empty() {
            pipeline.add_text(&self.default_pipeline).map_err(|error| op.error(ir, error))?;
        }
        let inliner = transforms::Inliner {
            max_iterations: self.max_iterations as usize,
            max_copied_ops: self.max_copied_ops as usize,
        };
        let done = inliner.run(ir, op, |ir, callable| cx.run_pipeline(&pipeline, ir, callable))?;
        self.num_inlined.add(done.calls);
        self.num_erased.add(done.erased);
        if done.over_limit > 0 {
            let message = format!(
                "left {} calls in place, since inlining them would copy more than {} ops; raise max-copied-ops to inline them",
                done.over_limit, self.max_copied_ops
            );
            cx.emit(Diagnostic::warning(ir, op.location(ir), message));
        }
        Ok(())
    }
}

/// Ends a pass that leaves the edges between blocks as they are.
fn keep_blocks(cx: &mut PassContext<'_>, changed: bool) {
    if changed { cx.preserve::<Dominance>() } else { cx.preserve_all() }
}
