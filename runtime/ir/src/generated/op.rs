//! What the wrappers of ops share.

use std::ops::Deref;

use crate::interfaces::Implementer;
use crate::registry::StaticDialect;
use crate::{Context, Ir, Op, OpCast, OpKind, OpName, Value};

/// The wrapper of a declared op. Its public traits follow from this one, which keeps the
/// expansion small.
pub trait GeneratedOp: Copy + Deref<Target = Op> + 'static {
    /// Its dialect, its index there and its full name.
    const ID: (&'static StaticDialect, u32, &'static str);

    /// The wrapper of an op that is known to be one.
    fn wrap(op: Op) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: GeneratedOp> From<T> for Op {
    #[inline]
    fn from(op: T) -> Self {
        *op
    }
}

#[diagnostic::do_not_recommend]
impl<T: GeneratedOp> OpCast for T {
    #[inline]
    fn cast(ir: &Ir, op: Op) -> Option<Self> {
        if op.info(ir).is_defined_by(T::ID.0, T::ID.1) { Some(T::wrap(op)) } else { None }
    }
}

#[diagnostic::do_not_recommend]
impl<T: GeneratedOp> OpKind for T {
    const NAME: &'static str = T::ID.2;

    #[inline]
    fn op_name(ctx: &Context) -> OpName {
        T::ID.0.part(ctx).op_name(ctx, T::ID.1)
    }
}

#[diagnostic::do_not_recommend]
impl<T: GeneratedOp> Implementer<Op> for T {
    #[inline]
    fn recover(_: &Context, op: Op) -> Self {
        T::wrap(op)
    }
}

/// The operand of a group that has exactly one.
#[inline]
#[track_caller]
pub fn operand(op: Op, ir: &Ir, group: usize) -> Value {
    op.operand(ir, group)
}
