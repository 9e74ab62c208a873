//! Finds the traits that no op can meet together with its constraints.

use opsmith_schema::expr::{Builtin, Class, Expr, Function, Part};
use opsmith_schema::{Arity, OpDesc, OpTrait};

use super::satisfiable::{Member, name_of};
use super::{positions, traits};
use crate::model::{Element, Op, Relation, Trait, TraitKind};
use crate::predicate::build::{self, equal, is_shaped, unary};
use crate::{Mistake, Tables};

/// A trait, with what it says of the values that every instance of the op has.
struct Condition<'a> {
    listed: &'a Trait,
    terms: Vec<Expr>,
}

/// `members` are the single operands and results. Types that are plainly equal have been checked.
pub(super) fn check<'a>(
    op: &'a Op,
    desc: &OpDesc,
    mut members: Vec<Member<'a>>,
    tables: &mut Tables,
) {
    let differ = members.iter().any(|member| member.constraint != members[0].constraint);
    let says_more = |listed: &Trait| match &listed.kind {
        TraitKind::Pred(condition) => {
            !matches!(condition.relation, Some(Relation::AllTypesMatch(_)))
        }
        TraitKind::Native(native) => {
            differ && native.name.starts_with("SameOperands")
                || native.name == "ResultsAreFloatLike"
        }
        _ => false,
    };
    if !op.traits.iter().any(|listed| says_more(listed)) {
        return;
    }
    let Some(conditions) = conditions(op, desc, &members, tables) else { return };
    for (index, (attribute, slot)) in op.attributes.iter().zip(&desc.slots).enumerate() {
        let (name, place, summary) =
            (&*attribute.name, attribute.place, &*attribute.constraint().summary);
        members.push(Member {
            element: Element::Attribute(index),
            name,
            place,
            summary,
            constraint: slot.constraint,
        });
    }
    let values: Vec<_> = members.iter().map(value_of).collect();
    let mut can_hold = |conditions: &[Condition]| {
        let terms: Vec<_> = conditions.iter().flat_map(|it| it.terms.iter().cloned()).collect();
        let all = values.iter().zip(&members).map(|(value, member)| (value, member.constraint));
        let named: Vec<_> = all.filter(|(value, _)| names(&terms, value)).collect();
        terms.is_empty() || tables.can_all_hold(terms, &named)
    };
    if can_hold(&conditions) {
        return;
    }
    let count = (1..conditions.len()).find(|&count| !can_hold(&conditions[..count]));
    let (last, earlier) = conditions[..count.unwrap_or(conditions.len())]
        .split_last()
        .expect("no conditions always hold");
    let is_alone = !can_hold(std::slice::from_ref(last));
    let (name, listed) = (&op.name, last.listed);
    let wanted = match listed.as_pred() {
        Some(condition) => format!("the condition \"{}\"", condition.summary),
        None => traits::name_of(listed),
    };
    let mut mistake = Mistake::new(listed.place, format!("no `{name}` can meet {wanted}"));
    for (_, member) in values.iter().zip(&members).filter(|(value, _)| names(&last.terms, value)) {
        let label = format!("{} must be {}", name_of(member), member.summary);
        mistake = mistake.related(member.place.value(), label);
    }
    for other in earlier.iter().filter(|other| !is_alone && !other.terms.is_empty()) {
        mistake = mistake.related(other.listed.place, "it must meet this too");
    }
    tables.report(mistake);
}

fn names(terms: &[Expr], value: &Expr) -> bool {
    terms.iter().any(|term| term.contains(|part| part == value))
}

/// What its constraint is a condition on.
fn value_of(member: &Member<'_>) -> Expr {
    match member.element {
        Element::Operand(index) => Expr::GroupType { part: Part::Operand, index: index as u32 },
        Element::Result(index) => Expr::GroupType { part: Part::Result, index: index as u32 },
        Element::Attribute(index) => Expr::Slot(index as u32),
        Element::Region(_) | Element::Successor(_) => unreachable!("a member has a type"),
    }
}

/// `None` after a mistake.
fn conditions<'a>(
    op: &'a Op,
    desc: &OpDesc,
    members: &[Member<'_>],
    tables: &mut Tables,
) -> Option<Vec<Condition<'a>>> {
    if op.traits.iter().any(|listed| traits::unknown_names(op, listed).next().is_some()) {
        return None;
    }
    let mut predicates = desc.traits.iter().filter_map(|listed| match listed {
        OpTrait::Predicate { predicate, .. } => Some(predicate),
        _ => None,
    });
    // A test of something that may be absent need not apply.
    let may_be_absent = |part: &Expr| match *part {
        Expr::Group { part, index } | Expr::GroupType { part, index } => {
            positions::groups(desc, part)[index as usize].arity != Arity::Single
        }
        Expr::Slot(slot) => op.attributes[slot as usize].may_be_omitted(),
        _ => false,
    };
    let mut conditions = Vec::new();
    for (number, listed) in (0..).zip(&op.traits) {
        let terms = match &listed.kind {
            TraitKind::Native(native) => native_terms(&native.name, number, members),
            TraitKind::Pred(_) => {
                let resolved = positions::resolve(desc, predicates.next()?, listed.place);
                let mut terms = match resolved.map_err(|mistake| tables.report(*mistake)).ok()? {
                    Expr::All(terms) => terms,
                    term => vec![term],
                };
                terms.retain(|term| !term.contains(may_be_absent));
                terms
            }
            _ => continue,
        };
        conditions.push(Condition { listed, terms });
    }
    Some(conditions)
}

/// What the native trait `class` says of `members`. `number` tells it from the op's other traits.
fn native_terms(class: &str, number: u32, members: &[Member<'_>]) -> Vec<Expr> {
    let is_operand = |member: &&Member<'_>| matches!(member.element, Element::Operand(_));
    let element_type = |ty: &Expr| unary(Function::ElementTypeOrSelf, ty.clone());
    let (shared, types): (_, Vec<_>) = match class {
        "ResultsAreFloatLike" => {
            let results = members.iter().filter(|member| !is_operand(member)).map(value_of);
            let is_float = |ty| build::isa(Class::Builtin(Builtin::FloatType), element_type(&ty));
            return results.map(is_float).collect();
        }
        _ if let Some(shared) = class.strip_prefix("SameOperandsAndResult") => {
            (shared, members.iter().map(value_of).collect())
        }
        _ if let Some(shared) = class.strip_prefix("SameOperands") => {
            (shared, members.iter().filter(is_operand).map(value_of).collect())
        }
        _ => return Vec::new(),
    };
    let mut terms = Vec::new();
    if let ("Type" | "ElementType", [first, others @ ..]) = (shared, &types[..]) {
        terms.extend(others.iter().map(|ty| equal(element_type(first), element_type(ty))));
    }
    // Only the types that have a rank need agree on it, so none of them can stand for the others.
    if let "Type" | "Shape" | "Rank" = shared {
        terms.extend(
            types.iter().map(|ty| equal(Expr::Argument(number), unary(Function::Rank, ty.clone()))),
        );
    }
    if let "Type" | "Shape" = shared {
        let shaped = || types.iter().cloned().map(is_shaped);
        terms.push(build::any(vec![
            build::all(shaped().collect()),
            build::all(shaped().map(build::not).collect()),
        ]));
    }
    terms
}
