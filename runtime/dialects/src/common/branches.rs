//! The weights and the cases of a branch.

use opsmith::attributes::{ApInt, DenseElementsAttr, DenseIntElementsAttr};
use opsmith::types::VectorType;
use opsmith::{Context, Ir, Op, Result, Type};

use super::checks::error_at;

/// Checks that there are no weights, or one for each successor.
pub fn verify_weights(ir: &Ir, branch: Op, weights: Option<&[i32]>) -> Result<()> {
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
    Err(error_at(ir, branch, message))
}

/// The attribute for the values of a switch's cases, if there are any.
pub fn pack_cases(ctx: &Context, flag: Type, values: Vec<ApInt>) -> Option<DenseIntElementsAttr> {
    let count = Some(values.len() as i64).filter(|&count| count > 0)?;
    let ty = VectorType::new(ctx, &[count], flag);
    DenseElementsAttr::try_from_bits(ctx, ty.into(), values).ok()?.cast(ctx)
}
