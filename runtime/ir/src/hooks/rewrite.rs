//! Hooks that simplify IR.

use smallvec::smallvec;

use crate::generated::{GeneratedOp, Supply, kinds};
use crate::{Attribute, Builder, Dialect, Hook, Ir, List, Op, Type, Value};

/// What a result folds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoldResult {
    /// A value that exists already.
    Value(Value),
    /// A constant.
    Attribute(Attribute),
}

/// What an op folds to. For an op with one result, a value or an attribute converts into it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// The op was changed, and stays.
    InPlace,
    /// What stands for each of its results.
    Results(List<FoldResult>),
}

impl From<Value> for FoldResult {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl<A: Into<Attribute>> From<A> for FoldResult {
    fn from(attribute: A) -> Self {
        Self::Attribute(attribute.into())
    }
}

impl<R: Into<FoldResult>> From<R> for Folded {
    fn from(result: R) -> Self {
        Self::Results(smallvec![result.into()])
    }
}

/// The hook of an op's `hasFolder`.
pub trait Fold: Copy {
    /// Simplifies the op without making or changing another, or gives `None` and changes nothing.
    /// `operands` has the value of each operand that is a constant.
    fn fold(self, ir: &mut Ir, operands: &[Option<Attribute>]) -> Option<Folded>;
}

/// The hook of an op's `hasCanonicalizer` or `hasCanonicalizeMethod`.
pub trait Canonicalize: Copy {
    /// Rewrites the op to a simpler form, and tells whether anything changed. The builder inserts
    /// before the op.
    fn canonicalize(self, builder: &mut Builder<'_>) -> bool;
}

/// The hook of a dialect's `hasCanonicalizer`.
pub trait CanonicalizeDialect: Dialect {
    /// As [`Canonicalize::canonicalize`], for each op of any dialect that its own hook leaves alone.
    fn canonicalize(op: Op, builder: &mut Builder<'_>) -> bool;
}

/// The hook of a dialect's `hasConstantMaterializer`.
pub trait MaterializeConstant: Dialect {
    /// Builds the constant op for `value`, which one of the dialect's ops folded to.
    fn materialize_constant(builder: &mut Builder<'_>, value: Attribute, ty: Type)
    -> Option<Value>;
}

impl<T: Fold + GeneratedOp> Supply<T> for kinds::Fold {
    const HOOK: Hook = Hook::Fold(|op, ir, operands| T::wrap(op).fold(ir, operands));
}

impl<T: Canonicalize + GeneratedOp> Supply<T> for kinds::Canonicalize {
    const HOOK: Hook = Hook::Canonicalize(|op, builder| T::wrap(op).canonicalize(builder));
}

impl<T: CanonicalizeDialect> Supply<T> for kinds::CanonicalizeDialect {
    const HOOK: Hook = Hook::Canonicalize(T::canonicalize);
}

impl<T: MaterializeConstant> Supply<T> for kinds::MaterializeConstant {
    const HOOK: Hook = Hook::MaterializeConstant(T::materialize_constant);
}
