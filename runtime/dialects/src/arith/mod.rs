//! The `arith` dialect: arithmetic on integers and floats.

mod canonicalize;
mod constant;
mod flags;
mod fold;
mod matching;
mod predicate;
mod speculate;
mod typing;

opsmith::include_td!("mlir/Dialect/Arith/IR/ArithOps.td");

#[cfg(feature = "cf")]
pub(crate) use constant::assume;
pub use constant::{
    constant, constant_bool, constant_float, constant_index, constant_int, known_int,
};
#[cfg(feature = "scf")]
pub(crate) use {canonicalize::complement, matching::complement_of};
