//! How likely each successor of a branch is.

use opsmith::{Diagnostic, Ir, Op, Result};

/// Checks that there are no weights, or one for each successor.
pub(crate) fn verify(ir: &Ir, branch: Op, weights: Option<&[i32]>) -> Result<()> {
    let (weights, successors) = (weights.unwrap_or_default(), branch.num_successors(ir));
    let message = match weights.len() {
        0 => return Ok(()),
        count if count != successors => format!(
            "expects number of branch weights to match number of successors: {count} vs {successors}"
        ),
        _ if weights.iter().all(|&weight| weight == 0) => {
            "branch weights cannot all be zero".into()
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::error(ir, branch.location(ir), message))
}
