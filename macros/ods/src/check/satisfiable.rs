//! Finds constraints that nothing can meet.

use opsmith_schema::{ConstraintId, OpDesc};

use crate::model::{Arity, Constraint, Element, Op, Place, Relation, Value};
use crate::{Mistake, Tables};

/// An operand or a result that every instance has.
#[derive(Clone, Copy)]
struct Member<'a> {
    element: Element,
    value: &'a Value,
    constraint: ConstraintId,
}

pub(crate) fn satisfiable(op: &Op, desc: &OpDesc, tables: &mut Tables) {
    let operands = op.operands.iter().zip(&desc.operands).enumerate();
    let results = op.results.iter().zip(&desc.results).enumerate();
    let groups = (operands.map(|(index, pair)| (Element::Operand(index), pair)))
        .chain(results.map(|(index, pair)| (Element::Result(index), pair)));
    let mut members = Vec::new();
    for (element, (value, group)) in groups {
        let is_met = check_alone(&value.constraint.base, group.constraint, value.place, tables);
        if is_met && value.arity == Arity::Single {
            members.push(Member { element, value, constraint: group.constraint });
        }
    }
    for (attribute, slot) in op.attributes.iter().zip(&desc.slots) {
        check_alone(attribute.constraint(), slot.constraint, attribute.place, tables);
    }
    for set in same_type_sets(op) {
        let set: Vec<_> = members.iter().filter(|member| set.contains(&member.element)).collect();
        check_together(&set, tables);
    }
}

fn check_alone(
    constraint: &Constraint,
    id: ConstraintId,
    place: Place,
    tables: &mut Tables,
) -> bool {
    let is_met = tables.can_hold(&[id]);
    if !is_met {
        let message = format!("nothing can meet the constraint \"{}\"", constraint.summary);
        tables.report(Mistake::new(place.value(), message));
    }
    is_met
}

fn check_together(set: &[&Member<'_>], tables: &mut Tables) {
    let mut constraints = Vec::new();
    for (index, member) in set.iter().enumerate() {
        if constraints.contains(&member.constraint) {
            continue;
        }
        constraints.push(member.constraint);
        if tables.can_hold(&constraints) {
            continue;
        }
        let clashes =
            |other: &&&Member<'_>| !tables.can_hold(&[other.constraint, member.constraint]);
        let other = set[..index].iter().find(clashes).unwrap_or(&set[0]);
        let [first, second] = [other, member].map(|member| &member.value.constraint.base.summary);
        let [first_name, second_name] = [other, member].map(|member| name_of(member));
        let message = format!(
            "{first_name} and {second_name} must have the same type, \
             but no type is both {first} and {second}"
        );
        let mistake = Mistake::new(member.value.place.value(), message);
        return tables
            .report(mistake.related(other.value.place.value(), "the other constraint is here"));
    }
}

fn name_of(member: &Member<'_>) -> String {
    match member.element {
        _ if !member.value.name.is_empty() => format!("`${}`", member.value.name),
        Element::Result(index) => format!("result #{index}"),
        Element::Operand(index) => format!("operand #{index}"),
        _ => unreachable!("members are operands and results"),
    }
}

/// The sets of operands and results that the traits give one type, with those that overlap joined.
fn same_type_sets(op: &Op) -> Vec<Vec<Element>> {
    let operands = || (0..op.operands.len()).map(Element::Operand);
    let mut lists: Vec<Vec<Element>> = Vec::new();
    if op.has_trait("SameTypeOperands") {
        lists.push(operands().collect());
    }
    // It takes shapes that are merely compatible, such as a ranked and an unranked tensor.
    let is_scalar = |value: &Value| value.constraint.builder_call.is_some();
    if op.has_trait("SameOperandsAndResultType")
        && op.operands.iter().chain(&op.results).any(is_scalar)
    {
        lists.push(operands().chain((0..op.results.len()).map(Element::Result)).collect());
    }
    for relation in op.relations() {
        match relation {
            Relation::AllTypesMatch(names) => {
                lists.push(names.iter().filter_map(|name| op.find(name)).collect());
            }
            Relation::TypesMatchWith { .. }
            | Relation::ElementsOfShaped { .. }
            | Relation::Other(_) => {}
        }
    }
    let mut sets: Vec<Vec<Element>> = Vec::new();
    for mut list in lists {
        let overlapping: Vec<_> =
            sets.extract_if(.., |set| set.iter().any(|element| list.contains(element))).collect();
        list.extend(overlapping.into_iter().flatten());
        sets.push(list);
    }
    sets
}
