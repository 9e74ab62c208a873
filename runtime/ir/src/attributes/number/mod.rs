//! Integers of any width and floats of any format, with their arithmetic.

mod decimal;
mod float;
mod float_math;
mod int;

pub use float::{ApFloat, Rounding};
pub use int::ApInt;
