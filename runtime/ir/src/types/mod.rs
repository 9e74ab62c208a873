//! Types.

mod handle;

pub use handle::{Signedness, Type};
pub(crate) struct TypeData<'a>(&'a ());
