//! What is worked out once for each op name.

use opsmith_schema::expr::Expr;
use opsmith_schema::{NativeTrait, OpDesc, OpTrait};

use super::Count;
use super::signatures::Signatures;
use crate::List;
use crate::interfaces::{Checks, InferTypeOpInterface, Interface};
use crate::predicate::Verdicts;
use crate::registry::{DialectPart, OpInfo};

pub(super) struct Plan {
    pub verdicts: Verdicts,
    pub operands: Count,
    pub results: Count,
    pub regions: Count,
    pub successors: Count,
    /// These four list the traits that check something, as indices, by when they do.
    pub structural: List<u32>,
    pub predicates: List<u32>,
    pub others: List<u32>,
    pub with_regions: List<u32>,
    /// Those of `others` that a hook checks.
    pub foreign: List<u32>,
    /// Present if the counts, the constraints on values and slots, the predicates, the native relations
    /// and the inferred types depend on nothing but the signature.
    pub valid: Option<Signatures>,
    /// Whether the result types can meet every other check and yet not be the inferred ones.
    pub checks_inference: bool,
    pub interfaces: Checks,
}

impl Plan {
    #[cold]
    pub fn new(info: &OpInfo, part: &DialectPart, desc: &OpDesc) -> Self {
        let (mut structural, mut predicates, mut others, mut with_regions) =
            (List::new(), List::new(), List::new(), List::new());
        for (index, listed) in (0..).zip(&desc.traits) {
            match listed {
                OpTrait::Native(NativeTrait::SingleBlock | NativeTrait::NoRegionArguments)
                | OpTrait::HasParent(_) => &mut structural,
                OpTrait::Predicate { .. } => &mut predicates,
                OpTrait::ImplicitTerminator(_) | OpTrait::Foreign { with_regions: true, .. } => {
                    &mut with_regions
                }
                OpTrait::Native(native) if !super::relations::has_check(*native) => continue,
                OpTrait::Native(_) | OpTrait::Foreign { .. } => &mut others,
            }
            .push(index);
        }
        let is_foreign =
            |&index: &u32| matches!(desc.traits[index as usize], OpTrait::Foreign { .. });
        let foreign = others.iter().copied().filter(is_foreign).collect();
        let compares_by_hand =
            desc.overridden_methods.iter().any(|name| name == "isCompatibleReturnTypes");
        Self {
            verdicts: Verdicts::of(part).clone(),
            operands: Count::of(&desc.operands),
            results: Count::of(&desc.results),
            regions: Count::of(&desc.regions),
            successors: Count::of(&desc.successors),
            structural,
            predicates,
            others,
            with_regions,
            foreign,
            valid: follows_from_signature(part, desc).then(Signatures::default),
            checks_inference: desc
                .inferred_results
                .as_ref()
                .is_some_and(|results| !results.is_empty())
                && info.declares_interface(InferTypeOpInterface::NAME)
                && !compares_by_hand,
            interfaces: Checks::of(info),
        }
    }
}

fn follows_from_signature(part: &DialectPart, desc: &OpDesc) -> bool {
    let sees_ir = |predicate: &Expr, subject_is_op: bool| {
        predicate.contains(|step| {
            matches!(step, Expr::Op | Expr::Group { .. }) || subject_is_op && *step == Expr::Subject
        })
    };
    let groups = desc.operands.iter().chain(&desc.results).map(|group| group.constraint);
    let mut constraints = groups.chain(desc.slots.iter().map(|slot| slot.constraint));
    desc.regions.is_empty()
        && !constraints.any(|id| sees_ir(&part.desc().constraints[id as usize].predicate, false))
        && !desc.traits.iter().any(|listed| matches!(listed, OpTrait::Predicate { predicate, .. } if sees_ir(predicate, true)))
}
