//! Finds the patterns that can never match, that build an invalid op, or that never end.

use std::rc::Rc;

use super::Compiler;
use super::symbols::{Entity, Slot};
use crate::Mistake;
use crate::model::{Constraint, Head, Node, Pattern, Place, TypeConstraint};
use crate::predicate::{Kind, Subject};

impl Compiler<'_> {
    /// Notes the constraint that the op of a value declares for it.
    pub(super) fn declare(&mut self, value: &Entity, constraint: &Rc<TypeConstraint>) {
        self.declared.insert(value.register, constraint.clone());
    }

    /// The mistake, if the declaration of `entity` rules out `wanted`. That is what `label` must be.
    fn misfit(
        &mut self,
        place: Place,
        entity: &Entity,
        wanted: &Constraint,
        label: &str,
    ) -> Option<Mistake> {
        let ty = self.declared.get(&entity.register).cloned();
        let (known, subject) = match (&entity.kind, &ty) {
            (Kind::Attribute(Some(attr)), _) if !attr.is_optional => {
                (&attr.base, Subject::Attribute)
            }
            (Kind::Value, Some(ty)) => (&ty.base, Subject::Type),
            _ => return None,
        };
        self.cpp.exclude(known, wanted, subject).then(|| {
            let is_replaced = self.root_results.iter().any(|it| it.register == entity.register);
            let what = if is_replaced { "the replaced result" } else { "this" };
            let message =
                format!("{what} is {}, but {label} must be {}", known.summary, wanted.summary);
            Mistake::new(place, message)
        })
    }

    /// Warns of a misfit. A pattern that never matches does no harm, and one that converts types
    /// builds invalid ops for a while.
    pub(super) fn check_fit(
        &mut self,
        place: Place,
        entity: &Entity,
        wanted: &Constraint,
        label: &str,
    ) {
        if let Some(mistake) = self.misfit(place, entity, wanted, label) {
            self.cpp.tables.report(mistake.warning());
        }
    }

    /// Checks what is given to an op.
    pub(super) fn check_argument(
        &mut self,
        node: &Node,
        entity: &Entity,
        slot: Slot<'_>,
        label: &str,
    ) {
        match (slot, &entity.kind) {
            (Slot::Operand(_, value), Kind::Value) => {
                self.check_fit(node.place, entity, &value.constraint.base, label);
            }
            (Slot::Attribute(attribute), Kind::Attribute(_))
                if let Some(attr) = attribute.as_attr()
                    && let Some(mistake) = self.misfit(node.place, entity, &attr.base, label) =>
            {
                self.fail(mistake);
            }
            _ => {}
        }
    }

    pub(super) fn check_progress(&mut self, pattern: &Pattern) {
        if let [result] = &pattern.results[..]
            && self.cpp.tables.mistakes.is_empty()
            && pattern.constraints.is_empty()
            && pattern.supplemental.is_empty()
            && rebuilds(&pattern.source, result)
        {
            let message =
                "this builds the op that it replaces, so the pattern would apply for ever";
            self.fail(Mistake::new(result.place, message));
        }
    }
}

fn rebuilds(source: &Node, result: &Node) -> bool {
    let is_same = |(matched, built): (&Node, &Node)| {
        !matched.is_dag
            && !built.is_dag
            && matches!(built.head, Head::Unset)
            && matched.name.is_some()
            && matched.name.as_deref() == built.name.as_deref()
    };
    matches!((&source.head, &result.head), (Head::Op(a), Head::Op(b)) if Rc::ptr_eq(a, b))
        && source.args.len() == result.args.len()
        && source.args.iter().zip(&result.args).all(is_same)
}
