//! What the compiler remembers while it works on one dialect.

use std::rc::Rc;

use opsmith_schema::ConstraintId;
use opsmith_schema::expr::{Expr, LocalId};
use rustc_hash::FxHashMap;

use super::Subject;
use super::hooks::WantedHook;
use super::syntax::{self, Node};
use crate::model::{Op, RecordKey};

/// Spares the compiler from doing anything twice. It runs unoptimised in users' builds.
#[derive(Default)]
pub(crate) struct Cache {
    trees: FxHashMap<String, Option<Rc<Node>>>,
    /// By record and by the type of `$_self`. Hook ids index `hooks`.
    pub(super) predicates: FxHashMap<(RecordKey, String), Expr>,
    pub(super) constraints: FxHashMap<(RecordKey, Subject), ConstraintId>,
    /// Each predicate trait as it compiled for the last op that had it.
    pub(super) traits: FxHashMap<RecordKey, (Declarations, Expr)>,
    pub(super) classes: FxHashMap<String, Option<ConstraintId>>,
    pub(super) defaults: FxHashMap<RecordKey, Option<Expr>>,
    /// Buildable types and transforms, by text and by whether `$_self` and the result are lists.
    pub(super) types: FxHashMap<(String, [bool; 2]), Expr>,
    pub(super) hooks: Vec<WantedHook>,
    locals: LocalId,
}

impl Cache {
    pub(super) fn parse(&mut self, text: &str) -> Option<Rc<Node>> {
        if let Some(tree) = self.trees.get(text) {
            return tree.clone();
        }
        let tree = syntax::parse_expression(text).map(Rc::new);
        self.trees.insert(text.to_owned(), tree.clone());
        tree
    }

    /// A variable that no other expression binds, so that expressions can be moved and shared.
    pub(super) fn fresh_local(&mut self) -> LocalId {
        self.locals += 1;
        self.locals
    }
}

/// All that a predicate can see of an op's definition.
pub(super) struct Declarations {
    /// The name and the constraint of each operand, attribute, result, region and successor.
    elements: Vec<(String, RecordKey)>,
    counts: [usize; 4],
    namespace: String,
    members: String,
}

impl Declarations {
    pub fn of(op: &Op) -> Self {
        let mut elements = Vec::new();
        for_each_element(op, |name, constraint| elements.push((name.to_owned(), constraint)));
        let (namespace, members) = (op.cpp_namespace.clone(), op.extra_declaration.clone());
        Self { elements, counts: counts(op), namespace, members }
    }

    pub fn are_those_of(&self, op: &Op) -> bool {
        let (mut known, mut is_same) = (self.elements.iter(), true);
        for_each_element(op, |name, constraint| {
            is_same &= matches!(known.next(), Some(it) if it.1 == constraint && it.0 == name);
        });
        is_same
            && known.next().is_none()
            && self.counts == counts(op)
            && self.namespace == op.cpp_namespace
            && self.members == op.extra_declaration
    }
}

fn counts(op: &Op) -> [usize; 4] {
    [op.operands.len(), op.attributes.len(), op.results.len(), op.regions.len()]
}

fn for_each_element(op: &Op, mut visit: impl FnMut(&str, RecordKey)) {
    for value in op.operands.iter().chain(&op.results) {
        visit(&value.name, value.constraint.base.place.key());
    }
    for attribute in &op.attributes {
        visit(&attribute.name, attribute.constraint().place.key());
    }
    for region in op.regions.iter().chain(&op.successors) {
        visit(&region.name, region.constraint.place.key());
    }
}
