//! Affine expressions, and the maps, sets and layouts made of them.

mod expr;
mod map;
mod simplify;

pub(crate) use expr::AffineNode;
pub use expr::{AffineExpr, AffineExprKind, AffineOp};
pub use map::{AffineMap, AffineMapAttr, IntegerSet, IntegerSetAttr, StridedLayoutAttr};
