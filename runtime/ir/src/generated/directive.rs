//! What the glue of `custom` directives calls.

use super::codec::Codec;
use crate::text::Parser;
use crate::{Attribute, Context, Result};

/// The value of an attribute, a property or a parameter, unless it is of another kind.
#[inline]
pub fn argument<C: Codec>(ctx: &Context, held: Option<Attribute>) -> Option<C::Get<'_>> {
    C::decode(ctx, held)
}

/// A `ref` argument, which was read from text and is not yet verified.
pub fn parsed<T>(parser: &Parser<'_>, argument: Option<T>) -> Result<T> {
    argument.ok_or_else(|| parser.error("invalid kind of attribute specified"))
}

/// An argument of a printer.
#[track_caller]
pub fn verified<T>(argument: Option<T>) -> T {
    argument.expect("only what is verified is printed in its custom form")
}
