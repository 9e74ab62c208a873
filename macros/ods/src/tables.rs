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
    shared_hooks: FxHashMap<(HookKind, String), HookId>,
    pub(crate) enums: Vec<EnumDesc>,
    enum_ids: FxHashMap<RecordKey, EnumId>,
    /// The full name of the op, type or attribute that is being described.
    pub(crate) owner: String,
    /// The hooks that are its alone.
    pub(crate) own_hooks: Vec<HookId>,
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
        if let HookKind::Function | HookKind::Predicate = kind {
            return self.shared_hook(kind, detail, place);
        }
        for &id in &self.own_hooks {
            let hook = &self.hooks[id as usize];
            if hook.kind == kind && hook.detail == detail {
                return id;
            }
        }
        let id = self.add_hook(kind, detail, place);
        self.own_hooks.push(id);
        self.needed_hooks.push(id);
        id
    }

    /// A hook that all definitions share.
    pub(crate) fn shared_hook(&mut self, kind: HookKind, detail: &str, place: Place) -> HookId {
        let next = self.hooks.len() as HookId;
        let id = *self.shared_hooks.entry((kind, detail.to_owned())).or_insert(next);
        if id == next {
            self.add_hook(kind, detail, place);
        }
        self.needed_hooks.push(id);
        id
    }

    fn add_hook(&mut self, kind: HookKind, detail: &str, place: Place) -> HookId {
        let (owner, detail) = (self.owner.clone(), detail.to_owned());
        self.hooks.push(HookDesc { owner, kind, detail, signature: None });
        self.hook_places.push(place);
        self.hooks.len() as HookId - 1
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
