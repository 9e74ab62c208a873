//! What every interface is made of.
//!
//! A handle is its subject and a table of functions. The table is kept, by its Rust type, in the
//! [`Extensions`] of the subject's definition, so a cast takes constant time.

use crate::registry::{Extensions, OpInfo};
use crate::{Context, Op};

/// The handle of an interface.
pub trait Interface: Copy + 'static {
    /// What has the interface: [`Op`], [`Type`](crate::Type), [`Attribute`](crate::Attribute), or
    /// for a dialect its name, an [`Identifier`](crate::Identifier).
    type Subject: Copy + 'static;

    /// One function for each method. Those of static methods need no subject.
    #[doc(hidden)]
    type Table: Sync + 'static;

    /// The qualified C++ name, by which descriptions refer to it.
    const NAME: &'static str;
}

/// Holds for an interface whose trait `T` implements.
pub trait Implements<T>: Interface {
    /// The methods of `T`.
    #[doc(hidden)]
    const TABLE: &'static Self::Table;

    /// Adds the table to a definition, with those of the interface's bases.
    #[doc(hidden)]
    fn install(extensions: &Extensions);

    /// Attaches the interface's bases to `T`.
    #[doc(hidden)]
    fn attach_bases(ctx: &Context);
}

/// What can implement an interface of an `S`: a typed view of one, or a dialect.
pub trait Implementer<S>: Copy + 'static {
    /// The full name of the op that it is the view of, or else empty.
    #[doc(hidden)]
    const OP_NAME: &'static str = "";

    /// The view of a subject that is known to have it.
    #[doc(hidden)]
    fn recover(ctx: &Context, subject: S) -> Self;

    /// Makes the interface known for everything that has this view.
    #[doc(hidden)]
    fn attach<I: Implements<Self, Subject = S>>(_: &Context) {
        unreachable!("a view that is private to this crate is never attached to")
    }
}

impl OpInfo {
    /// The methods by which such ops implement `I`. This reaches static methods without an op.
    #[doc(hidden)]
    #[inline]
    pub fn interface<I: Interface<Subject = Op>>(&self) -> Option<&'static I::Table> {
        self.extensions().get().copied()
    }
}

/// Defines an interface's handle, trait and table.
///
/// The handle wraps, and derefs to, its first base's handle or else its subject. The first argument
/// of each method must deref to the context. Every method ends in `;`, after its body too.
#[doc(hidden)]
#[macro_export]
macro_rules! __interface {
    (
        $(#[$handle_meta:meta])*
        pub struct $handle:ident($inner:ty) for $subject:ident = $name:literal;
        $(bases $($base:ty),+;)?

        $(#[$trait_meta:meta])*
        pub trait $methods:ident $(: [$($supertraits:tt)+])? {
            $(
                $(#[$meta:meta])*
                fn $method:ident $(<$lifetime:lifetime>)? (
                    $self:ident, $ctx:ident: $ctx_type:ty $(, $arg:ident: $arg_type:ty)* $(,)?
                ) $(-> $result:ty)? $($body:block)?;
            )*
        }
        $(static {
            $(
                $(#[$static_meta:meta])*
                fn $static_method:ident $(<$static_lifetime:lifetime>)? (
                    $($static_arg:ident: $static_type:ty),* $(,)?
                ) $(-> $static_result:ty)? $($static_body:block)?;
            )*
        })?
    ) => {
        $(#[$handle_meta])*
        #[derive(Clone, Copy)]
        #[allow(dead_code)]
        pub struct $handle($inner, &'static <$handle as $crate::interfaces::Interface>::Table);

        $(#[$trait_meta])*
        #[allow(dead_code, deprecated, unused_variables, clippy::all, clippy::pedantic)]
        pub trait $methods:
            $crate::generated::implementers::$subject $(+ $($supertraits)+)?
        {
            $($crate::__interface! { @method
                $(#[$meta])*
                [fn $method $(<$lifetime>)? ($self, $ctx: $ctx_type $(, $arg: $arg_type)*)
                    $(-> $result)?] $($body)?
            })*
            $($($crate::__interface! { @method
                $(#[$static_meta])*
                [fn $static_method $(<$static_lifetime>)? ($($static_arg: $static_type),*)
                    $(-> $static_result)?] $($static_body)?
            })*)?
        }

        #[allow(dead_code, deprecated, missing_docs, clippy::all, clippy::pedantic)]
        const _: () = {
            type __Subject = $crate::generated::subjects::$subject;

            pub struct __Table {
                $(pub $method:
                    $(for<$lifetime>)? fn(__Subject, $ctx_type $(, $arg_type)*) $(-> $result)?,)*
                $($(pub $static_method:
                    $(for<$static_lifetime>)? fn($($static_type),*) $(-> $static_result)?,)*)?
            }

            impl $handle {
                $(
                    $(#[$meta])*
                    #[inline]
                    pub fn $method $(<$lifetime>)? (self, $ctx: $ctx_type $(, $arg: $arg_type)*)
                        $(-> $result)?
                    {
                        (self.1.$method)(::core::convert::Into::into(self), $ctx $(, $arg)*)
                    }
                )*
                $($(
                    $(#[$static_meta])*
                    #[inline]
                    pub fn $static_method $(<$static_lifetime>)? (
                        self $(, $static_arg: $static_type)*
                    ) $(-> $static_result)? {
                        (self.1.$static_method)($($static_arg),*)
                    }
                )*)?
            }

            impl $crate::interfaces::Interface for $handle {
                type Subject = __Subject;
                type Table = __Table;
                const NAME: &'static str = $name;
            }

            impl<__T: $methods> $crate::interfaces::Implements<__T> for $handle {
                const TABLE: &'static __Table = &__Table {
                    $($method: |subject, $ctx $(, $arg)*| {
                        let this =
                            $crate::interfaces::Implementer::<__Subject>::recover(&*$ctx, subject);
                        <__T as $methods>::$method(this, $ctx $(, $arg)*)
                    },)*
                    $($($static_method: <__T as $methods>::$static_method,)*)?
                };

                fn install(extensions: &$crate::registry::Extensions) {
                    $($(<$base as $crate::interfaces::Implements<__T>>::install(extensions);)+)?
                    extensions.insert(<Self as $crate::interfaces::Implements<__T>>::TABLE);
                }

                fn attach_bases(_ctx: &$crate::Context) {
                    $($(_ctx.attach_interface::<$base, __T>();)+)?
                }
            }

            impl<__T: $methods> $crate::generated::Supply<__T> for $handle {
                const HOOK: $crate::generated::Hook =
                    $crate::generated::Hook::Interface(<Self as $crate::interfaces::Implements<__T>>::install);
            }

            impl ::core::ops::Deref for $handle {
                type Target = $inner;

                #[inline]
                fn deref(&self) -> &$inner {
                    &self.0
                }
            }

            impl ::core::convert::From<$handle> for __Subject {
                #[inline]
                fn from(handle: $handle) -> Self {
                    ::core::convert::Into::into(handle.0)
                }
            }

            impl<__T: $methods + ::core::convert::Into<$inner>> ::core::convert::From<__T> for $handle {
                #[inline]
                fn from(implementer: __T) -> Self {
                    let table = <Self as $crate::interfaces::Implements<__T>>::TABLE;
                    Self(::core::convert::Into::into(implementer), table)
                }
            }

            impl ::core::cmp::PartialEq for $handle {
                #[inline]
                fn eq(&self, other: &Self) -> bool {
                    self.0 == other.0
                }
            }

            impl ::core::cmp::Eq for $handle {}

            impl ::core::hash::Hash for $handle {
                fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                    ::core::hash::Hash::hash(&self.0, state);
                }
            }

            impl ::core::fmt::Debug for $handle {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.debug_tuple(::core::stringify!($handle)).field(&self.0).finish()
                }
            }

            $crate::__interface! { @cast $subject $handle $inner }
        };
    };
    (@method $(#[$meta:meta])* [$($signature:tt)*]) => { $(#[$meta])* $($signature)*; };
    (@method $(#[$meta:meta])* [$($signature:tt)*] $body:block) => {
        $(#[$meta])* $($signature)* $body
    };
    (@cast Op $handle:ident $inner:ty) => {
        impl $crate::OpCast for $handle {
            #[inline]
            fn cast(ir: &$crate::Ir, op: $crate::Op) -> ::core::option::Option<Self> {
                let table = op.info(ir).interface::<Self>()?;
                <$inner as $crate::OpCast>::cast(ir, op).map(|inner| Self(inner, table))
            }
        }
    };
    (@cast Type $handle:ident $inner:ty) => {
        $crate::__interface! { @cast_value $crate::types::TypeCast, $handle $inner }
    };
    (@cast Attribute $handle:ident $inner:ty) => {
        $crate::__interface! { @cast_value $crate::attributes::AttrCast, $handle $inner }
    };
    (@cast Dialect $handle:ident $inner:ty) => {
        $crate::__interface! { @cast_value $crate::interfaces::DialectCast, $handle $inner }
    };
    (@cast_value $cast:path, $handle:ident $inner:ty) => {
        impl ::core::cmp::PartialEq<__Subject> for $handle {
            #[inline]
            fn eq(&self, other: &__Subject) -> bool {
                <__Subject as ::core::convert::From<Self>>::from(*self) == *other
            }
        }

        impl $cast for $handle {
            #[inline]
            fn cast_from(ctx: &$crate::Context, subject: __Subject) -> ::core::option::Option<Self> {
                let table = $crate::generated::Subject::table::<Self>(subject, ctx)?;
                <$inner as $cast>::cast_from(ctx, subject).map(|inner| Self(inner, table))
            }
        }
    };
}
