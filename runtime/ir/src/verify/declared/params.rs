//! The constraints on the parameters of types and attributes.

use super::cannot_verify;
use crate::predicate::{Datum, Evaluator, meets};
use crate::registry::DefId;
use crate::{Attribute, Context};

/// Checks what an instance of a definition would be made of. The caller runs its verifier hook.
pub(crate) fn verify_params(
    ctx: &Context,
    def: DefId,
    params: &[Option<Attribute>],
) -> Result<(), String> {
    let info = ctx.registry().def(def);
    let (part, desc) = (info.part(), info.desc());
    for (param, &value) in desc.params.iter().zip(params) {
        let (Some(id), Some(value)) = (param.constraint, value) else { continue };
        let summary = &part.desc().constraints[id as usize].summary;
        if !meets(ctx, part, id, value.into())
            .map_err(|fault| cannot_verify(part, summary, fault))?
        {
            return Err(format!("failed to verify '{}': {summary}", param.name));
        }
    }
    if desc.predicates.is_empty() {
        return Ok(());
    }
    let arguments: Vec<Datum> = params.iter().map(|&param| param.into()).collect();
    let mut evaluator = Evaluator::new(ctx, part);
    evaluator.arguments = &arguments;
    for condition in &desc.predicates {
        let summary = &condition.summary;
        if !evaluator
            .passes(&condition.predicate)
            .map_err(|fault| cannot_verify(part, summary, fault))?
        {
            return Err(format!("failed to verify that {summary}"));
        }
    }
    Ok(())
}
