//! PENDING: stands in for the predicate compiler until it lands.
use crate::{Tables, model::*};
use opsmith_schema::expr::Expr;
pub fn known_class(_: &Model, _: &mut Tables, _: &str) -> Option<u32> {
    None
}
pub fn built_type(_: &Model, _: &mut Tables, _: &Text) -> Expr {
    Expr::Null
}
pub fn transform(_: &Model, _: &mut Tables, _: &Text, _: Option<&Op>) -> Expr {
    Expr::Null
}
