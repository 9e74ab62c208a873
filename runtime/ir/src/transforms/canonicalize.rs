//! Brings IR to its simplest form.

use super::scopes::for_each_scope;
use crate::rewrite::Greedy;
use crate::{Ir, Op, Patterns, Result};

/// Folds the ops inside `root`, runs their `Canonicalize` hooks and `extra`, and erases what is
/// dead, until nothing changes. Returns whether anything did.
///
/// As `--canonicalize` does, it stops after ten sweeps, which bounds the time. Few programs need
/// more than three.
///
/// Isolated ops are done on separate threads, so no hook or pattern may change what is outside the
/// nearest one.
///
/// # Errors
///
/// If a pattern fails, or the rewrites do not converge.
#[track_caller]
pub fn canonicalize(ir: &mut Ir, root: impl Into<Op>, extra: &Patterns) -> Result<bool> {
    canonicalize_with(
        ir,
        root.into(),
        extra,
        Greedy { max_iterations: Some(10), ..Greedy::default() },
    )
}

#[track_caller]
pub(crate) fn canonicalize_with(
    ir: &mut Ir,
    root: Op,
    extra: &Patterns,
    options: Greedy,
) -> Result<bool> {
    let outcomes = for_each_scope(ir, root, |ir, op, enter_isolated| {
        Greedy { canonicalize: true, enter_isolated, ..options }.apply(extra, ir, op)
    });
    outcomes.into_iter().try_fold(false, |changed, outcome| Ok(changed | outcome?))
}
