//! Discardable attributes whose names start with a dialect's.

use super::cannot_verify;
use crate::predicate::{Fault, meets};
use crate::registry::DialectPart;
use crate::{Hook, Ir, NamedAttribute, Op, Result};

pub(in crate::verify) fn verify_dialect_attrs(ir: &Ir, op: Op) -> Result<()> {
    for attribute in op.iter_discardable_attrs(ir) {
        let Some((prefix, mnemonic)) = attribute.name.as_str(ir).split_once('.') else { continue };
        // There are few dialects, and unlike a lookup by name this takes no lock.
        let Some(dialect) = ir.registry().dialects().find(|dialect| dialect.name() == prefix)
        else {
            continue;
        };
        for part in dialect.parts() {
            check_definition(ir, op, part, mnemonic, attribute)?;
        }
        // Each file of a dialect repeats its `Dialect` record, but one hook is enough.
        let mut hooks = dialect
            .parts()
            .filter_map(|part| Some((part, part.desc().op_attr_verifier?)))
            .peekable();
        let Some(&(part, id)) = hooks.peek() else { continue };
        match hooks.find_map(|(part, id)| part.hook(id)) {
            Some(Hook::VerifyOpAttribute(verify)) => verify(ir, op, attribute)?,
            _ if part.hooks_are_optional(ir) => {}
            _ => {
                return Err(op.error(
                    ir,
                    cannot_verify(part, attribute.name.as_str(ir), Fault::MissingHook(id)),
                ));
            }
        }
    }
    Ok(())
}

/// Checks the attribute against its `NamedAttrDef`, if it has one.
fn check_definition(
    ir: &Ir,
    op: Op,
    part: &DialectPart,
    mnemonic: &str,
    attribute: NamedAttribute,
) -> Result<()> {
    let Some(def) = part.desc().named_attrs.iter().find(|def| def.mnemonic == mnemonic) else {
        return Ok(());
    };
    let name = attribute.name.as_str(ir);
    if !def.allowed_ops.is_empty()
        && !def.allowed_ops.iter().any(|allowed| allowed == op.info(ir).name())
    {
        let allowed = def.allowed_ops.join("', '");
        return Err(op.error(ir, format_args!("attribute '{name}' is only allowed on '{allowed}'")));
    }
    let summary = &part.desc().constraints[def.constraint as usize].summary;
    match meets(ir, part, def.constraint, attribute.value.into()) {
        Ok(true) => Ok(()),
        Ok(false) => Err(op
            .error(ir, format_args!("attribute '{name}' failed to satisfy constraint: {summary}"))),
        Err(fault) => Err(op.error(ir, cannot_verify(part, summary, fault))),
    }
}
