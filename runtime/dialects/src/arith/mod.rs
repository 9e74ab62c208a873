//! The `arith` dialect: arithmetic on integers and floats.

mod constant;
mod speculate;
mod typing;

opsmith::include_td!("mlir/Dialect/Arith/IR/ArithOps.td", include = ["td"], hooks = optional,);

pub(crate) use constant::known_int;
pub use constant::{constant, constant_bool, constant_float, constant_index, constant_int};
