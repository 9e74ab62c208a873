//! PENDING: stands in for the two compilers until they land.

pub mod predicate {
    use crate::{Tables, model::*};
    use opsmith_schema::{ConstraintId, expr::Expr};
    #[derive(Clone, Copy)]
    pub enum Subject {
        Type,
        Attribute,
        Region,
        Successor,
    }
    fn any(tables: &mut Tables, summary: &str) -> ConstraintId {
        tables.constraint(opsmith_schema::Constraint {
            summary: summary.into(),
            predicate: Expr::Bool(true),
        })
    }
    pub fn constraint(
        _: &Model,
        t: &mut Tables,
        c: &Constraint,
        _: Subject,
        _: Option<&Op>,
    ) -> ConstraintId {
        any(t, &c.summary)
    }
    pub fn property(_: &Model, t: &mut Tables, p: &Property) -> ConstraintId {
        any(t, &p.base.summary)
    }
    pub fn parameter(_: &Model, _: &mut Tables, _: &Parameter) -> Option<ConstraintId> {
        None
    }
    pub fn class_constraint(_: &Model, t: &mut Tables, c: &Text) -> ConstraintId {
        any(t, c)
    }
    pub fn op_predicate(_: &Model, _: &mut Tables, _: &Op, _: &PredTrait) -> Expr {
        Expr::Bool(true)
    }
    pub fn def_predicate(_: &Model, _: &mut Tables, _: &Def, _: &PredTrait) -> Expr {
        Expr::Bool(true)
    }
    pub fn result_type(_: &Model, _: &mut Tables, _: &Op, _: &TypeSource) -> Expr {
        Expr::Null
    }
    pub fn attr_default(_: &Model, _: &mut Tables, _: &AttrConstraint) -> Option<Expr> {
        None
    }
    pub fn property_default(_: &Model, _: &mut Tables, _: &Property) -> Option<Expr> {
        None
    }
    pub fn param_default(_: &Model, _: &mut Tables, _: &Def, _: &Parameter) -> Option<Expr> {
        None
    }
    pub fn can_hold(_: &[&Expr]) -> bool {
        true
    }
}

pub mod format {
    use crate::{Tables, model::*};
    use opsmith_schema::{ParamDesc, format::*};
    pub fn op_format(_: &Model, _: &mut Tables, _: &Op) -> Option<OpFormat> {
        None
    }
    pub fn def_format(_: &Model, _: &mut Tables, _: &Def, _: &[ParamDesc]) -> Option<DefFormat> {
        None
    }
}
