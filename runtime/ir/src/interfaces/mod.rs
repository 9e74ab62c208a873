//! Interfaces: what several ops, types, attributes or dialects have in common.
//!
//! An interface `Foo` is a handle, `Foo`, which a cast gives, and a trait, `FooMethods`, which
//! implementers write. Those here are the same under either base library.

mod asm;
pub(crate) mod attach;
mod branch;
mod call;
mod checks;
mod declared;
mod effects;
mod function;
mod inliner;
mod loops;
mod mechanism;
mod region_branch;
mod region_kind;
mod select_like;
mod symbol;
mod typing;

pub use asm::{OpAsmOpInterface, OpAsmOpInterfaceMethods};
pub use attach::DialectCast;
pub use branch::*;
pub use call::*;
pub use effects::*;
pub use function::*;
pub use inliner::*;
pub use loops::*;
pub use mechanism::{Implementer, Implements, Interface};
pub use opsmith_schema::EffectKind;
pub use region_branch::*;
pub use region_kind::*;
pub use select_like::{SelectLikeOpInterface, SelectLikeOpInterfaceMethods};
pub use symbol::*;
pub use typing::*;

pub(crate) use attach::{attr_has, type_has};
pub(crate) use checks::Checks;
pub(crate) use declared::{Declared, install_declared};
pub(crate) use typing::incompatible_results;
