//! The traits of an op's wrapper.

use std::ops::Deref;

use super::{Id, attach_to_op};
use crate::interfaces::{Implementer, Implements};
use crate::schema::OpTrait;
use crate::{Context, Ir, Op, OpCast, OpKind, OpName};

/// The wrapper of a declared op. Its public traits follow from this one, which keeps the
/// expansion small.
pub trait GeneratedOp: Copy + Deref<Target = Op> + 'static {
    /// Which op it wraps.
    const OPSMITH_ID: Id;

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
        if op.info(ir).is_defined_by(T::OPSMITH_ID.0, T::OPSMITH_ID.1) {
            Some(T::wrap(op))
        } else {
            None
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: GeneratedOp> OpKind for T {
    const NAME: &'static str = T::OPSMITH_ID.2;

    #[inline]
    fn op_name(ctx: &Context) -> OpName {
        T::OPSMITH_ID.0.op_name(ctx, T::OPSMITH_ID.1)
    }
}

#[diagnostic::do_not_recommend]
impl<T: GeneratedOp> Implementer<Op> for T {
    const OP_NAME: &'static str = T::OPSMITH_ID.2;

    #[inline]
    fn recover(_: &Context, op: Op) -> Self {
        T::wrap(op)
    }

    fn attach<I: Implements<T, Subject = Op>>(ctx: &Context) {
        attach_to_op::<I, T>(ctx);
    }
}

/// Gives each struct with a field `op` its traits. Deriving them takes rustc twice as long.
#[doc(hidden)]
#[macro_export]
macro_rules! __op_views {
    ($dialect:ident: $($name:ident $rust_name:literal $index:literal $op_name:literal,)*) => {
        const _: () = {
            use $crate::generated::op_views_prelude::*;
            $(
                impl __GeneratedOp for $name {
                    const OPSMITH_ID: __Id = __Id(&$dialect, $index, $op_name);

                    #[inline]
                    fn wrap(op: __Op) -> Self {
                        Self { op }
                    }
                }

                impl __Deref for $name {
                    type Target = __Op;

                    #[inline]
                    fn deref(&self) -> &__Op {
                        &self.op
                    }
                }

                impl __Clone for $name {
                    #[inline]
                    fn clone(&self) -> Self {
                        *self
                    }
                }

                impl __Copy for $name {}

                impl __PartialEq for $name {
                    #[inline]
                    fn eq(&self, other: &Self) -> bool {
                        __eq(self.op, other.op)
                    }
                }

                impl __Eq for $name {}

                impl __Hash for $name {
                    fn hash<__H: __Hasher>(&self, state: &mut __H) {
                        __hash(self.op, state)
                    }
                }

                impl __Debug for $name {
                    #[inline]
                    fn fmt(&self, f: &mut __Formatter<'_>) -> __Result {
                        __debug(self.op, $rust_name, f)
                    }
                }
            )*
        };
    };
}

/// What [`op_views!`](super::op_views) names. The underscores keep it from hiding a user's op.
pub mod op_views_prelude {
    pub use std::clone::Clone as __Clone;
    pub use std::cmp::{Eq as __Eq, PartialEq as __PartialEq};
    pub use std::fmt::{Debug as __Debug, Formatter as __Formatter, Result as __Result};
    pub use std::hash::{Hash as __Hash, Hasher as __Hasher};
    pub use std::marker::Copy as __Copy;
    pub use std::ops::Deref as __Deref;

    pub use super::GeneratedOp as __GeneratedOp;
    pub use crate::Op as __Op;
    pub use crate::generated::Id as __Id;

    /// [`PartialEq::eq`], with no trait to look up.
    #[inline]
    pub fn __eq(left: __Op, right: __Op) -> bool {
        left == right
    }

    /// The same for [`Hash::hash`](__Hash::hash).
    pub fn __hash(op: __Op, state: &mut impl __Hasher) {
        __Hash::hash(&op, state);
    }

    /// Writes `Name(op)`.
    pub fn __debug(op: __Op, name: &str, f: &mut __Formatter<'_>) -> __Result {
        f.debug_tuple(name).field(&op).finish()
    }
}

/// Whether `op` lists the native trait with this qualified C++ name, with any parameters.
pub fn has_own_trait(ir: &Ir, op: Op, wanted: &str) -> bool {
    let mut traits = op.info(ir).desc().into_iter().flat_map(|desc| &desc.traits);
    traits.any(|listed| {
        matches!(listed, OpTrait::Foreign { name, .. } if name.split('<').next() == Some(wanted))
    })
}

/// The place of the op `T` among `names`, or their number. Unless `error` is empty, an op that is
/// not among them fails to compile with it.
#[track_caller]
pub const fn position<T: Implementer<Op>>(names: &[&str], error: &str) -> usize {
    let mut index = 0;
    while index < names.len() && !is_same(names[index].as_bytes(), T::OP_NAME.as_bytes()) {
        index += 1;
    }
    assert!(index < names.len() || error.is_empty(), "{}", error);
    index
}

const fn is_same(mut first: &[u8], mut second: &[u8]) -> bool {
    while let ([a, first_rest @ ..], [b, second_rest @ ..]) = (first, second)
        && *a == *b
    {
        (first, second) = (first_rest, second_rest);
    }
    first.is_empty() && second.is_empty()
}
