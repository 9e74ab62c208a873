//! What generated code calls. None of it is meant to be written by hand.

pub(crate) mod enums;
mod link;
mod op;

pub use crate::{__enum_text as enum_text, __flag_set as flag_set, __interface as interface};
pub use enums::*;
pub use link::*;
pub use op::*;

/// What an interface can be of, by the word that [`interface!`] takes.
pub mod subjects {
    pub use crate::{Attribute, Identifier as Dialect, Op, Type};
}
