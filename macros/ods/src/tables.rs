//! What the definitions of a dialect share while they are described.

use std::rc::Rc;

use opsmith_schema::expr::Expr;
use opsmith_schema::{
    Constraint, ConstraintId, EnumDesc, EnumId, FlagsDesc, HookDesc, HookId, HookKind, format,
};
use rustc_hash::FxHashMap;

use crate::Mistake;
use crate::model::{Enum, Place, RecordKey};
use crate::predicate;

/// The hooks and enums of a description as it grows, and the mistakes found on the way.
#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) constraints: Vec<Constraint>,
    constraint_ids: FxHashMap<Constraint, ConstraintId>,
    verdicts: FxHashMap<Vec<ConstraintId>, bool>,
    joint_verdicts: FxHashMap<(Vec<Expr>, Vec<ConstraintId>), bool>,
    shaped: FxHashMap<ConstraintId, bool>,
    pub(crate) hooks: Vec<HookDesc>,
    pub(crate) hook_places: Vec<Place>,
    hook_ids: FxHashMap<(usize, HookDesc), HookId>,
    pub(crate) enums: Vec<EnumDesc>,
    enum_ids: FxHashMap<RecordKey, EnumId>,
    /// The full name of the op, type or attribute that is being described.
    pub(crate) owner: String,
    /// Tells it from the others, since an op, a type and an attribute may have one name.
    pub(crate) owner_number: usize,
    /// The hooks that it has asked for so far.
    pub(crate) needed_hooks: Vec<HookId>,
    pub(crate) mistakes: Vec<Mistake>,
    /// How a format writes the class with each C++ name.
    pub(crate) format_classes: FxHashMap<String, format::Class>,
    pub(crate) predicates: crate::predicate::Cache,
}

impl Tables {
    /// The hook that the current definition needs because of what stands at `place`.
    ///
    /// Functions and predicates belong to the dialect: one `detail` is one hook, whoever uses it.
    pub(crate) fn hook(&mut self, kind: HookKind, detail: &str, place: Place) -> HookId {
        let is_shared = matches!(kind, HookKind::Function | HookKind::Predicate);
        let scope =
            if is_shared { (0, String::new()) } else { (self.owner_number, self.owner.clone()) };
        self.hook_in(scope, kind, detail, place)
    }

    /// A hook that all definitions share.
    pub(crate) fn shared_hook(&mut self, kind: HookKind, detail: &str, place: Place) -> HookId {
        self.hook_in((0, String::new()), kind, detail, place)
    }

    fn hook_in(
        &mut self,
        (number, scope): (usize, String),
        kind: HookKind,
        detail: &str,
        place: Place,
    ) -> HookId {
        let key = HookDesc { owner: scope, kind, detail: detail.to_owned(), signature: None };
        let id = *self.hook_ids.entry((number, key)).or_insert_with_key(|(_, key)| {
            self.hooks.push(HookDesc { owner: self.owner.clone(), ..key.clone() });
            self.hook_places.push(place);
            self.hooks.len() as HookId - 1
        });
        self.needed_hooks.push(id);
        id
    }

    /// The index of a constraint, which equal ones share.
    pub(crate) fn constraint(&mut self, constraint: Constraint) -> ConstraintId {
        *self.constraint_ids.entry(constraint).or_insert_with_key(|constraint| {
            self.constraints.push(constraint.clone());
            self.constraints.len() as ConstraintId - 1
        })
    }

    /// Whether one type or attribute could meet all of these constraints. False only if proved.
    pub(crate) fn can_hold(&mut self, constraints: &[ConstraintId]) -> bool {
        if let Some(&verdict) = self.verdicts.get(constraints) {
            return verdict;
        }
        let predicate = |&id: &ConstraintId| &self.constraints[id as usize].predicate;
        let verdict = predicate::can_hold(&constraints.iter().map(predicate).collect::<Vec<_>>());
        self.verdicts.insert(constraints.to_vec(), verdict);
        verdict
    }

    /// Whether `conditions` could hold of `values`, which are all that they name, while each meets
    /// its constraint. False only if proved.
    pub(crate) fn can_all_hold(
        &mut self,
        conditions: Vec<Expr>,
        values: &[(&Expr, ConstraintId)],
    ) -> bool {
        let key = (conditions, values.iter().map(|&(_, id)| id).collect());
        *self.joint_verdicts.entry(key).or_insert_with_key(|(conditions, _)| {
            let values =
                values.iter().map(|&(value, id)| (value, &self.constraints[id as usize].predicate));
            predicate::can_all_hold(conditions, &values.collect::<Vec<_>>())
        })
    }

    /// Whether a shaped type could meet this constraint. False only if proved.
    pub(crate) fn can_be_shaped(&mut self, id: ConstraintId) -> bool {
        *self.shaped.entry(id).or_insert_with(|| {
            let is_shaped = predicate::build::is_shaped(Expr::Subject);
            predicate::can_hold(&[&self.constraints[id as usize].predicate, &is_shaped])
        })
    }

    /// The index of an enum, which is added on first use.
    pub(crate) fn enum_id(&mut self, info: &Rc<Enum>) -> EnumId {
        *self.enum_ids.entry(info.header.place.key()).or_insert_with(|| {
            self.enums.push(describe_enum(info));
            self.enums.len() as EnumId - 1
        })
    }

    /// Records a mistake in the current definition.
    pub(crate) fn report(&mut self, mistake: Mistake) {
        self.mistakes.push(mistake);
    }
}

fn describe_enum(info: &Enum) -> EnumDesc {
    EnumDesc {
        name: info.cpp_type().trim_start_matches("::").to_owned(),
        summary: info.header.summary.clone(),
        width: info.width,
        cases: info.cases.iter().map(|case| (case.spelling.clone(), case.value)).collect(),
        flags: info.bits.as_ref().map(|bits| FlagsDesc {
            separator: bits.separator.clone(),
            prefer_groups: bits.prints_primary_groups,
        }),
    }
}
