//! The `arith` dialect: arithmetic on integers and floats.

mod canonicalize;
mod constant;
mod flags;
mod fold;
mod matching;
mod predicate;
mod speculate;
mod typing;

use opsmith::interfaces::DialectInlinerInterfaceMethods;

opsmith::include_td!("mlir/Dialect/Arith/IR/ArithOps.td");

pub use constant::{
    constant, constant_bool, constant_float, constant_index, constant_int, known_int,
};
#[cfg(feature = "scf")]
pub(crate) use {canonicalize::complement, matching::complement_of};

impl DialectInlinerInterfaceMethods for ArithDialect {}
