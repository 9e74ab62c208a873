//! Pieces of verifiers.

use std::fmt::Display;

use opsmith::{Diagnostic, Ir, Op, Result, Type};

/// An error at the op that does not name it.
pub fn error_at(ir: &Ir, op: impl Into<Op>, message: impl Display) -> Diagnostic {
    Diagnostic::error(ir, op.into().location(ir), message)
}

/// The first position at which both lists have a type, and not the same.
pub fn first_difference(a: &[Type], b: &[Type]) -> Option<usize> {
    a.iter().zip(b).position(|(a, b)| a != b)
}

/// Checks the types of a call's operands against as many inputs of its callee.
pub fn verify_argument_types(ir: &Ir, call: Op, inputs: &[Type]) -> Result<()> {
    let given = call.operand_types(ir);
    let Some(at) = first_difference(&given, inputs) else { return Ok(()) };
    let (wanted, given) = (inputs[at].display(ir), given[at].display(ir));
    Err(call.error(ir, format!(
        "operand type mismatch: expected operand type '{wanted}', but provided '{given}' for operand number {at}"
    )))
}
