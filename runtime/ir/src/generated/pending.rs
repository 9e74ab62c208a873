//! PENDING: stands in for the evaluator of expressions until it lands.
use opsmith_schema::expr::Expr;

use crate::registry::{DefId, DialectPart, OpInfo};
use crate::{Attribute, Context, List, Type};

type Held = Option<Attribute>;

pub fn slot_default(_: &Context, _: &OpInfo, _: usize) -> Held {
    None
}
pub fn default_attribute(_: &Context, _: &DialectPart, _: &Expr) -> Result<Held, String> {
    Ok(None)
}
pub fn infer_result_types(
    _: &Context,
    _: &OpInfo,
    _: &[Type],
    _: &[Held],
) -> Result<List<Type>, String> {
    Err("pending".into())
}
pub fn verify_params(_: &Context, _: DefId, _: &[Held]) -> Result<(), String> {
    Ok(())
}
