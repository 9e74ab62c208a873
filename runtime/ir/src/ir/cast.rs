//! Typed views of ops.

use super::{Ir, Op, Value};
use crate::context::Context;
use crate::registry::OpName;

/// A view that some ops have: a generated op, an interface, an [`unregistered_op!`] type, or
/// [`Op`] itself, which all have.
///
/// [`unregistered_op!`]: crate::unregistered_op
pub trait OpCast: Copy + Into<Op> {
    /// The view of `op`, if it has one. The answer depends only on the op's name.
    fn cast(ir: &Ir, op: Op) -> Option<Self>;
}

/// The view of the ops with one name.
pub trait OpKind: OpCast {
    /// The full name: `arith.addi`.
    const NAME: &'static str;

    /// The name in this context.
    fn op_name(ctx: &Context) -> OpName;
}

impl OpCast for Op {
    #[inline]
    fn cast(_: &Ir, op: Op) -> Option<Self> {
        Some(op)
    }
}

impl Op {
    /// Its view as a `T`, if it is one.
    #[inline]
    #[track_caller]
    pub fn cast<T: OpCast>(self, ir: &Ir) -> Option<T> {
        self.data(ir);
        T::cast(ir, self)
    }

    /// Whether it is a `T`.
    #[inline]
    #[track_caller]
    pub fn is<T: OpCast>(self, ir: &Ir) -> bool {
        self.cast::<T>(ir).is_some()
    }

    /// The nearest `T` that it is inside.
    #[track_caller]
    pub fn ancestor<T: OpCast>(self, ir: &Ir) -> Option<T> {
        self.ancestors(ir).find_map(|op| T::cast(ir, op))
    }
}

impl Value {
    /// The op whose result it is, if that is a `T`.
    #[inline]
    #[track_caller]
    pub fn defined_by<T: OpCast>(self, ir: &Ir) -> Option<T> {
        T::cast(ir, self.defining_op(ir)?)
    }
}

/// Declares a type for the ops with one name, with no definition.
///
/// It works wherever a generated op's type does, in any context, and compares no strings.
///
/// ```
/// use opsmith::{Builder, Context, Ir, Type};
///
/// opsmith::unregistered_op!(Dummy = "test.dummy");
///
/// let mut ir = Ir::new(&Context::new());
/// let dummy = Dummy::build(&mut Builder::detached(&mut ir), &[], &[Type::I32]);
/// assert!(dummy.is::<Dummy>(&ir));
/// assert_eq!(dummy.result(&ir, 0).ty(&ir), Type::I32);
/// ```
#[macro_export]
macro_rules! unregistered_op {
    ($(#[$meta:meta])* $vis:vis $name:ident = $text:literal $(;)?) => {
        $(#[$meta])*
        #[doc = concat!("\n\nAn op named `", $text, "`.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis struct $name($crate::Op);

        const _: () = {
            static NAME: $crate::registry::StaticName = $crate::registry::StaticName::new($text);

            #[allow(dead_code)]
            impl $name {
                /// Makes one with these operands and result types.
                #[track_caller]
                pub fn build(
                    builder: &mut $crate::Builder<'_>,
                    operands: &[$crate::Value],
                    results: &[$crate::Type],
                ) -> Self {
                    let name = <Self as $crate::OpKind>::op_name(builder);
                    let bare = $crate::OpParts::new(name, builder.location());
                    Self(builder.create_from(&$crate::OpParts { operands, results, ..bare }))
                }

                /// Makes one from a state that `fill` completes.
                #[track_caller]
                pub fn build_with(
                    builder: &mut $crate::Builder<'_>,
                    fill: impl ::core::ops::FnOnce($crate::OpState) -> $crate::OpState,
                ) -> Self {
                    let name = <Self as $crate::OpKind>::op_name(builder);
                    let state = fill($crate::OpState::new(name, builder.location()));
                    Self(builder.create(&$crate::OpState { name, ..state }))
                }
            }

            impl $crate::OpCast for $name {
                #[inline]
                fn cast(ir: &$crate::Ir, op: $crate::Op) -> ::core::option::Option<Self> {
                    (op.info(ir).identifier() == NAME.identifier(ir)).then_some(Self(op))
                }
            }

            impl $crate::OpKind for $name {
                const NAME: &'static str = $text;

                fn op_name(ctx: &$crate::Context) -> $crate::OpName {
                    $crate::OpName::new(ctx, NAME.identifier(ctx))
                }
            }

            impl $crate::interfaces::Implementer<$crate::Op> for $name {
                fn recover(_: &$crate::Context, op: $crate::Op) -> Self {
                    Self(op)
                }

                fn attach<I: $crate::interfaces::Implements<Self>>(ctx: &$crate::Context) {
                    $crate::generated::attach_to_op::<I, Self>(ctx);
                }
            }

            impl ::core::convert::From<$name> for $crate::Op {
                #[inline]
                fn from(op: $name) -> Self {
                    op.0
                }
            }

            impl ::core::ops::Deref for $name {
                type Target = $crate::Op;

                #[inline]
                fn deref(&self) -> &$crate::Op {
                    &self.0
                }
            }
        };
    };
}
