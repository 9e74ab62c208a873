//! Works out where the types of an op's results come from.

use crate::model::{Arity, Element, Inference, Op, Relation, TypeOrigin, TypeSource};

/// `has_interface` tells whether the file defines `InferTypeOpInterface`, without which
/// `mlir-tblgen` infers nothing.
pub(crate) fn results(op: &Op, has_interface: bool) -> Inference {
    let is_same_type = op.has_trait("SameOperandsAndResultType");
    let anchor = op.operands.iter().position(|operand| operand.arity == Arity::Single);
    let anchor = anchor.filter(|_| is_same_type).map(TypeOrigin::Operand);
    let mut results: Vec<_> = (op.results.iter())
        .map(|result| {
            let built = || result.constraint.builder_call.clone().map(TypeOrigin::Built);
            anchor.clone().or_else(built).filter(|_| result.arity == Arity::Single).map(source)
        })
        .collect();
    // A group that may be empty is the last resort.
    for from_groups in [false, true] {
        while follow_relations(op, &mut results, from_groups) {}
    }

    let listed = op.interface("InferTypeOpInterface");
    let implies_interface = has_interface
        && !results.is_empty()
        && results.iter().all(Option::is_some)
        && if is_same_type { anchor.is_some() } else { listed.is_none() };
    if op.has_trait("FirstAttrDerivedResultType")
        && let Some(first) = op.attributes.first().and_then(|attribute| attribute.as_attr())
    {
        let origin = if first.is_type_attr {
            TypeOrigin::TypeAttribute(0)
        } else {
            TypeOrigin::Attribute(0)
        };
        for (result, known) in op.results.iter().zip(&mut results) {
            if known.is_none() && result.arity == Arity::Single {
                *known = Some(source(origin.clone()));
            }
        }
    }
    Inference { results, by_hook: listed.is_some() && !implies_interface, implies_interface }
}

fn source(origin: TypeOrigin) -> TypeSource {
    TypeSource { origin, transforms: Vec::new() }
}

/// Gives a source to each result that a trait ties to a known type. Tells whether there was one.
fn follow_relations(op: &Op, results: &mut [Option<TypeSource>], from_groups: bool) -> bool {
    if results.iter().all(Option::is_some) {
        return false;
    }
    let known = |name: &str, results: &[Option<TypeSource>]| match op.find(name)? {
        Element::Operand(index) if from_groups || op.operands[index].arity == Arity::Single => {
            Some(source(TypeOrigin::Operand(index)))
        }
        Element::Attribute(index) => {
            op.attributes[index].as_attr().map(|_| source(TypeOrigin::Attribute(index)))
        }
        Element::Result(index) => results[index].clone(),
        _ => None,
    };
    let mut progressed = false;
    for relation in op.relations() {
        let (found, targets) = match relation {
            Relation::AllTypesMatch(names) => {
                (names.iter().find_map(|name| known(name, results)), &names[..])
            }
            Relation::TypesMatchWith { lhs, rhs, transform } => {
                let mut found = known(lhs, results);
                found.iter_mut().for_each(|found| found.transforms.push(transform.clone()));
                (found, std::slice::from_ref(rhs))
            }
            Relation::ElementsOfShaped { .. } | Relation::Other(_) => continue,
        };
        for target in targets.iter().filter(|_| found.is_some()) {
            if let Some(Element::Result(index)) = op.find(target)
                && results[index].is_none()
                && op.results[index].arity == Arity::Single
            {
                results[index].clone_from(&found);
                progressed = true;
            }
        }
    }
    progressed
}
