//! Interfaces: what several ops, types, attributes or dialects have in common.
//!
//! An interface `Foo` is a handle, `Foo`, which a cast gives, and a trait, `FooMethods`, which
//! implementers write. Those here are the same under either base library.

mod attach;
pub(crate) use attach::attach_to;
pub use attach::{DialectCast, Subject, attr_has, op_has, type_has};

mod asm;
mod declared;
mod mechanism;
mod select_like;

pub use asm::{OpAsmOpInterface, OpAsmOpInterfaceMethods};
#[doc(hidden)]
pub use declared::install_declared;
pub use mechanism::{Implementer, Implements, Interface};
pub use select_like::{SelectLikeOpInterface, SelectLikeOpInterfaceMethods};

pub(crate) use declared::Declared;
