//! Finds the traits that contradict each other about what an op does.

use super::traits::name_of;
use crate::model::{Effect, Op, Place, TraitKind};
use crate::{Mistake, cpp};

pub(super) fn check(op: &Op, mistakes: &mut Vec<Mistake>) {
    for listed in &op.traits {
        match &listed.kind {
            // An unnamed list may be the empty default of a class, which its ops add to.
            TraitKind::Effects { interface, effects }
                if effects.is_empty() && listed.record.is_some() =>
            {
                let Some((effect, place)) = first_effect(op, interface) else { continue };
                let (name, effect) = (&op.name, cpp::unqualified(&effect.effect));
                let message =
                    format!("`{name}` has the effect `{effect}`, but also {}", name_of(listed));
                let mistake = Mistake::new(place, message)
                    .related(listed.place, "this says that it has none");
                let help =
                    "the effect counts; remove `NoMemoryEffect`, or `Pure`, which includes it";
                // MLIR's own dialects have such ops.
                mistakes.push(mistake.help(help).warning());
            }
            TraitKind::Interface(used)
                if used.declares_methods && op.states_effects(&used.interface.name) =>
            {
                let message =
                    format!("`{}` both lists its effects and declares a method for them", op.name);
                mistakes.push(Mistake::new(listed.place, message).help("keep one of them"));
            }
            TraitKind::Native(native)
                if native.name == "RecursivelySpeculatableImplTrait"
                    && op.has_trait("AlwaysSpeculatableImplTrait") =>
            {
                let message = format!(
                    "`{}` is speculatable both always and only if the ops inside it are",
                    op.name
                );
                let help = "keep one of `RecursivelySpeculatable` and `AlwaysSpeculatable`, which `Pure` includes";
                mistakes.push(Mistake::new(listed.place, message).help(help));
            }
            _ => {}
        }
    }
}

/// An effect that the op reports through `interface`, and where it is stated.
fn first_effect<'a>(op: &'a Op, interface: &str) -> Option<(&'a Effect, Place)> {
    let is_own = |effect: &&Effect| effect.interface == interface;
    for listed in &op.traits {
        if let TraitKind::Effects { effects, .. } = &listed.kind
            && let Some(effect) = effects.iter().find(is_own)
        {
            return Some((effect, listed.place));
        }
    }
    for value in op.operands.iter().chain(&op.results).filter(|value| !value.effects.is_empty()) {
        if let Some(effect) = value.effects.iter().find(is_own) {
            return Some((effect, value.place.value()));
        }
    }
    op.attributes.iter().find_map(|it| Some((it.effects.iter().find(is_own)?, it.place.value())))
}
