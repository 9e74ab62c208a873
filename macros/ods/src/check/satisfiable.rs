//! Finds constraints that nothing can meet.

use opsmith_schema::{ConstraintId, OpDesc};

use super::conditions;
use crate::model::{Arity, Constraint, Element, Model, Op, Place, Relation};
use crate::predicate::{self, Subject};
use crate::{Mistake, Tables, cpp};

/// Something that every instance of an op has, and that has a type.
pub(super) struct Member<'a> {
    pub element: Element,
    pub name: &'a str,
    pub place: Place,
    /// What its type must meet.
    pub summary: &'a str,
    pub constraint: ConstraintId,
}

pub(crate) fn satisfiable(model: &Model, tables: &mut Tables, op: &Op, desc: &OpDesc) {
    let (mut members, known_mistakes) = (Vec::new(), tables.mistakes.len());
    let operands = (&op.operands, &desc.operands, Element::Operand as fn(usize) -> Element);
    for (values, groups, kind) in [operands, (&op.results, &desc.results, Element::Result)] {
        for (index, value) in values.iter().enumerate() {
            let (base, constraint) = (&value.constraint.base, groups[index].constraint);
            if check_alone(base, constraint, value.place, tables) && value.arity == Arity::Single {
                let (name, place, summary) = (&*value.name, value.place, &*base.summary);
                members.push(Member { element: kind(index), name, place, summary, constraint });
            }
        }
    }
    for (attribute, slot) in op.attributes.iter().zip(&desc.slots) {
        check_alone(attribute.constraint(), slot.constraint, attribute.place, tables);
    }
    for set in same_type_sets(op, &members, tables) {
        let numbers: Vec<_> = set.iter().filter_map(|&it| number(model, tables, op, it)).collect();
        let values = members.iter().filter(|member| set.contains(&member.element));
        check_together(&values.chain(&numbers).collect::<Vec<_>>(), tables);
    }
    if tables.mistakes.len() == known_mistakes {
        conditions::check(op, desc, members, tables);
    }
}

/// The element, if it is an integer or float attribute. Only those have a type that is fixed.
fn number<'a>(
    model: &Model,
    tables: &mut Tables,
    op: &'a Op,
    element: Element,
) -> Option<Member<'a>> {
    let Element::Attribute(index) = element else { return None };
    let attribute = &op.attributes[index];
    let attr = attribute.as_attr().filter(|attr| !attr.is_optional)?;
    let is_number = matches!(cpp::unqualified(&attr.storage_type), "IntegerAttr" | "FloatAttr");
    let ty = &attr.value_type.as_ref().filter(|_| is_number)?.base;
    let constraint = predicate::constraint(model, tables, ty, Subject::Type, Some(op));
    let (name, place) = (&*attribute.name, attribute.place);
    Some(Member { element, name, place, summary: &ty.summary, constraint })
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
        if index == 0 || tables.can_hold(&constraints) {
            continue;
        }
        let earlier = &set[..index];
        let clash = earlier.iter().find(|it| !tables.can_hold(&[it.constraint, member.constraint]));
        let other = clash.unwrap_or(&set[0]);
        let fault = match clash {
            Some(_) => format!("is both {} and {}", other.summary, member.summary),
            None => "meets the constraints on all that share it".to_owned(),
        };
        let (first, second) = (name_of(other), name_of(member));
        let message = format!("{first} and {second} must have the same type, but no type {fault}");
        let mistake = Mistake::new(member.place.value(), message);
        return tables.report(mistake.related(other.place.value(), "the other constraint is here"));
    }
}

pub(super) fn name_of(member: &Member<'_>) -> String {
    match (member.name, member.element) {
        ("", Element::Result(index)) => format!("result #{index}"),
        ("", Element::Operand(index)) => format!("operand #{index}"),
        (name, _) => format!("`${name}`"),
    }
}

/// The sets of elements that the traits give one type, with those that overlap joined.
fn same_type_sets(op: &Op, members: &[Member<'_>], tables: &mut Tables) -> Vec<Vec<Element>> {
    let mut lists: Vec<Vec<Element>> = Vec::new();
    for listed in &op.traits {
        let list = match (listed.as_native(), listed.as_pred().and_then(|it| it.relation.as_ref()))
        {
            (Some(native), _) => tied_by(&native.name, members, tables),
            (_, Some(Relation::AllTypesMatch(names))) => {
                names.iter().filter_map(|name| op.find(name)).collect()
            }
            _ => continue,
        };
        lists.push(list);
    }
    let mut sets: Vec<Vec<Element>> = Vec::new();
    for mut list in lists.into_iter().filter(|list| list.len() > 1) {
        let overlapping: Vec<_> =
            sets.extract_if(.., |set| set.iter().any(|element| list.contains(element))).collect();
        list.extend(overlapping.into_iter().flatten());
        sets.push(list);
    }
    sets
}

/// The members that the native trait `class` gives one type.
fn tied_by(class: &str, members: &[Member<'_>], tables: &mut Tables) -> Vec<Element> {
    let is_operand = |member: &Member<'_>| matches!(member.element, Element::Operand(_));
    let mut is_scalar = |member: &Member<'_>| !tables.can_be_shaped(member.constraint);
    let keep = |test: &mut dyn FnMut(&Member<'_>) -> bool| {
        members.iter().filter(|member| test(member)).map(|member| member.element).collect()
    };
    match class {
        "SameTypeOperands" => keep(&mut |member| is_operand(member)),
        // Shaped types need only be compatible, as a ranked and an unranked tensor are.
        "SameOperandsAndResultType" if members.iter().any(&mut is_scalar) => keep(&mut |_| true),
        _ => Vec::new(),
    }
}
