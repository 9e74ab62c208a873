//! What generated code calls. None of it is meant to be written by hand.

mod access;
mod build;
pub mod codec;
mod def;
mod directive;
pub(crate) mod enums;
mod hook;
mod into_attr;
mod link;
mod named;
mod op;
mod version;

pub use crate::interfaces::attach::{Subject, attach_to_op};
pub use crate::predicate::{Call, FromDatum, FunctionHook};
pub use crate::text::format::{DirectiveArgs, DirectiveHook, DirectiveItem, DirectiveValue};
pub use crate::{
    __def_view as def_view, __enum_text as enum_text, __flag_set as flag_set,
    __interface as interface, __op_views as op_views,
};
pub use access::*;
pub use build::*;
pub use codec::encode;
pub use def::*;
pub use directive::*;
pub use enums::*;
pub use hook::Hook;
pub use into_attr::*;
pub use link::*;
pub use named::*;
pub use op::*;
pub use version::require_version;

/// An op, a type or an attribute: its dialect, its index among those of its kind and its name.
pub struct Id(pub &'static crate::registry::StaticDialect, pub u32, pub &'static str);

/// What an interface can be of, by the word that [`interface!`] takes.
pub mod subjects {
    pub use crate::{Attribute, Identifier as Dialect, Op, Type};
}

/// What the trait of an interface asks of `Self`, by the same word.
pub mod implementers {
    use std::ops::Deref;

    use crate::interfaces::Implementer;

    macro_rules! alias {
        ($name:ident: $($bounds:tt)+) => {
            #[doc = concat!("Short for `", stringify!($($bounds)+), "`.")]
            pub trait $name: $($bounds)+ {}

            impl<T: $($bounds)+> $name for T {}
        };
    }

    alias!(Op: Implementer<crate::Op> + Deref<Target = crate::Op>);
    alias!(Type: Implementer<crate::Type> + Into<crate::Type>);
    alias!(Attribute: Implementer<crate::Attribute> + Into<crate::Attribute>);
    alias!(Dialect: Implementer<crate::Identifier>);
}
