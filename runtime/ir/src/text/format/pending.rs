//! PENDING: stands in for the evaluator of expressions until it lands.
#![allow(dead_code)]
use crate::registry::{DefId, DialectPart, OpInfo};
use crate::{Attribute, Context, List, Type};
use opsmith_schema::{Arity, GroupDesc, expr::Expr};

pub enum Datum {
    Null,
}
impl From<Type> for Datum {
    fn from(_: Type) -> Self {
        Self::Null
    }
}
impl From<&[Type]> for Datum {
    fn from(_: &[Type]) -> Self {
        Self::Null
    }
}
impl From<Attribute> for Datum {
    fn from(_: Attribute) -> Self {
        Self::Null
    }
}
pub fn meets(_: &Context, _: &DialectPart, _: u32, _: Datum) -> Result<bool, String> {
    Ok(true)
}
pub fn types(_: &Context, _: &DialectPart, _: &Expr, _: Datum) -> Result<List<Type>, String> {
    Err("pending".into())
}
pub fn slot_default(_: &Context, _: &OpInfo, _: usize) -> Option<Attribute> {
    None
}
pub fn default_attribute(
    _: &Context,
    _: &DialectPart,
    _: &Expr,
) -> Result<Option<Attribute>, String> {
    Ok(None)
}
pub fn verify_instance(_: &Context, _: DefId, _: &[Option<Attribute>]) -> Result<(), String> {
    Ok(())
}
pub fn group_range(
    groups: &[GroupDesc],
    _: Option<&[i32]>,
    group: usize,
    _: usize,
) -> std::ops::Range<usize> {
    group..group + usize::from(groups[group].arity == Arity::Single)
}
