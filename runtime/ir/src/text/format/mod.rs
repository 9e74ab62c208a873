//! The custom forms of ops, types and attributes: the one parser and printer that follow a compiled
//! `assemblyFormat`, and the calls to syntax hooks.

mod builtin;
mod def;
mod directive;
mod literal;
mod op;
mod value;

pub use builtin::DynamicIndexList;
pub(crate) use def::{parse_def, print_def};
pub use directive::{DirectiveArgs, DirectiveHook, DirectiveItem, DirectiveValue};
pub(crate) use op::{CustomForm, parse_op};
