//! Checks that an op has what its traits need.

use super::op::noun;
use crate::model::{Arity, Element, Op, Relation, Text, Trait, TraitKind, Value};
use crate::{Mistake, cpp};

/// What a message calls a trait.
pub(super) fn name_of(listed: &Trait) -> String {
    let name = match (&listed.record, &listed.kind) {
        (_, TraitKind::Interface(used)) => &used.interface.header.record,
        (Some(record), _) => record,
        (None, TraitKind::Native(native)) => &native.name,
        (None, TraitKind::Pred(condition)) => &condition.summary,
        (None, TraitKind::Effects { interface, .. }) => interface,
    };
    format!("`{name}`")
}

pub(super) fn check(op: &Op, mistakes: &mut Vec<Mistake>) {
    for (index, listed) in op.traits.iter().enumerate() {
        for needed in &listed.dependent_traits {
            let position = op.traits.iter().position(|other| other.is_same(needed));
            if position.is_none_or(|position| position > index) {
                let (name, needed) = (name_of(listed), name_of(needed));
                let verb = if position.is_some() { "move" } else { "add" };
                let mistake = Mistake::new(
                    listed.place,
                    format!("{name} needs the trait {needed} before it"),
                );
                mistakes.push(mistake.help(format!("{verb} {needed} ahead of it in the list")));
            }
        }
        let Some(native) = listed.as_native() else { continue };
        let fault = match &*native.cpp_namespace {
            "::mlir::TypeTrait" => Some("is a trait of types, not of ops".to_owned()),
            "::mlir::AttributeTrait" => Some("is a trait of attributes, not of ops".to_owned()),
            "::mlir::OpTrait" if op.is_complete => {
                unmet_need(op, &native.name).map(|need| format!("needs {need}"))
            }
            _ => None,
        };
        let mistake = |fault| Mistake::new(listed.place, format!("{} {fault}", name_of(listed)));
        mistakes.extend(fault.map(mistake));
    }
    if let Some(successor) = op.successors.first().filter(|_| !op.has_trait("IsTerminator")) {
        let message = format!("`{}` has a successor, but is not a terminator", op.name);
        mistakes.push(Mistake::new(successor.place, message).help("add the trait `Terminator`"));
    }
}

/// What the trait of MLIR's core with this class needs of an op and `op` lacks. No instance of
/// such an op could ever verify.
fn unmet_need(op: &Op, class: &str) -> Option<&'static str> {
    let (operands, results) = (!op.operands.is_empty(), !op.results.is_empty());
    let can_be_one = |values: &[Value]| {
        !values.is_empty()
            && values.iter().filter(|value| value.arity == Arity::Single).count() <= 1
    };
    let (is_met, need) = match class {
        "SameOperandsAndResultType"
        | "SameOperandsAndResultShape"
        | "SameOperandsAndResultElementType" => {
            (operands && results, "an op with an operand and a result")
        }
        "SameOperandsShape" | "SameOperandsElementType" | "SameOperandsAndResultRank" => {
            (operands, "an op with an operand")
        }
        "ConstantLike" => {
            (!operands && can_be_one(&op.results), "an op with one result and no operands")
        }
        "IsInvolution" => (
            can_be_one(&op.operands)
                && can_be_one(&op.results)
                && op.has_trait("SameOperandsAndResultType"),
            "an op with one operand, one result and `SameOperandsAndResultType`",
        ),
        "IsIdempotent" => (
            matches!(op.operands.len(), 1 | 2)
                && can_be_one(&op.results)
                && op.has_trait("SameOperandsAndResultType"),
            "an op with one or two operands, one result and `SameOperandsAndResultType`",
        ),
        "SymbolTable" => (op.regions.len() == 1, "an op with exactly one region"),
        "ReturnLike" => (
            !results
                && op.regions.is_empty()
                && op.successors.is_empty()
                && op.has_trait("IsTerminator"),
            "a `Terminator` with no results, regions or successors",
        ),
        "FirstAttrDerivedResultType" => (!op.attributes.is_empty(), "an op with an attribute"),
        _ => return None,
    };
    (!is_met).then_some(need)
}

fn names_in(listed: &Trait) -> impl Iterator<Item = &Text> {
    let (list, pair) = match listed.as_pred().and_then(|condition| condition.relation.as_ref()) {
        Some(Relation::AllTypesMatch(names) | Relation::Other(names)) => (&names[..], None),
        Some(Relation::TypesMatchWith { lhs, rhs, .. }) => (&[][..], Some([lhs, rhs])),
        Some(Relation::ElementsOfShaped { shaped, elements }) => {
            (&[][..], Some([shaped, elements]))
        }
        None => (&[][..], None),
    };
    list.iter().chain(pair.into_iter().flatten())
}

/// The names in a trait that stand for nothing with a type.
pub(crate) fn unknown_names<'a>(op: &'a Op, listed: &'a Trait) -> impl Iterator<Item = &'a Text> {
    names_in(listed).filter(|name| match op.find(name) {
        Some(Element::Operand(_) | Element::Result(_)) => false,
        Some(Element::Attribute(index)) => op.attributes[index].as_attr().is_none(),
        Some(Element::Region(_) | Element::Successor(_)) => true,
        // What is no plain name is C++ that goes on from one, and is checked as a predicate.
        None => name.split(',').all(|it| {
            it.trim().is_empty() || cpp::is_identifier(it.trim().trim_start_matches('$'))
        }),
    })
}

pub(super) fn check_names(op: &Op, mistakes: &mut Vec<Mistake>) {
    for relation in op.relations() {
        if let Relation::AllTypesMatch(names) = relation {
            mistakes.extend(list_among_singles(op, names));
        }
        if let Relation::AllTypesMatch(names) | Relation::Other(names) = relation
            && let [first, second] = &names[..]
            && first.value == second.value
        {
            let message = format!("this compares `${first}` with itself");
            mistakes.push(Mistake::new(second.place, message).warning());
        }
    }
    for name in op.traits.iter().flat_map(|listed| unknown_names(op, listed)) {
        mistakes.push(match op.find(name) {
            Some(Element::Attribute(_)) => {
                Mistake::new(name.place, format!("`${name}` is a property, which has no type"))
            }
            Some(element) => Mistake::new(
                name.place,
                format!("`${name}` is {}, which has no type", noun(element)),
            ),
            None => {
                let message = format!("`{}` has no operand, result or attribute `{name}`", op.name);
                let mistake = Mistake::new(name.place, message).suggest(name, op.names());
                match &op.names().collect::<Vec<_>>()[..] {
                    [] => mistake,
                    names => mistake.or_help(format!("it has `{}`", names.join("`, `"))),
                }
            }
        });
    }
}

/// `AllTypesMatch` compares the types of a variadic as one list, which no single type equals.
fn list_among_singles(op: &Op, names: &[Text]) -> Option<Mistake> {
    if !op.operands.iter().chain(&op.results).any(|value| value.arity.is_list()) {
        return None;
    }
    let is_list = |name: &Text| match op.find(name)? {
        Element::Operand(index) => Some(op.operands[index].arity.is_list()),
        Element::Result(index) => Some(op.results[index].arity.is_list()),
        _ => None,
    };
    let [list, single] =
        [true, false].map(|wanted| names.iter().find(|name| is_list(name) == Some(wanted)));
    let (list, single) = (list?, single?);
    let message = format!("`${list}` has a list of types, and `${single}` has one type");
    Some(
        Mistake::new(list.place, message)
            .help("use `SameOperandsAndResultType`, `SameTypeOperands` or a `PredOpTrait`"),
    )
}
