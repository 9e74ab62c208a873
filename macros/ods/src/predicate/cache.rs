//! What the compiler remembers while it works on one dialect.

use std::rc::Rc;

use opsmith_schema::ConstraintId;
use opsmith_schema::expr::{Expr, LocalId};
use rustc_hash::FxHashMap;

use super::Subject;
use super::hooks::WantedHook;
use super::syntax::{self, Node};
use crate::model::RecordKey;

/// Spares the compiler from doing anything twice. It runs unoptimised in users' builds.
#[derive(Default)]
pub(crate) struct Cache {
    trees: FxHashMap<String, Option<Rc<Node>>>,
    /// By record and by the type of `$_self`. Hook ids index `hooks`.
    pub(super) predicates: FxHashMap<(RecordKey, String), Expr>,
    pub(super) constraints: FxHashMap<(RecordKey, Subject), ConstraintId>,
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
