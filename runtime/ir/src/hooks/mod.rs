//! The parts of a dialect that are written by hand.
//!
//! A field such as `hasVerifier` asks for an implementation of one of these traits. Without it the
//! dialect does not compile, unless it is included with `hooks = optional`.

mod rewrite;
mod syntax;
mod verify;

pub(crate) use crate::generated::Hook;
pub use rewrite::{
    Canonicalize, CanonicalizeDialect, Fold, FoldResult, Folded, MaterializeConstant,
};
pub use syntax::{AttrSyntax, OpSyntax, TypeSyntax};
pub use verify::{
    Verify, VerifyOpAttribute, VerifyParameters, VerifyRegionArgumentAttribute,
    VerifyRegionResultAttribute, VerifyRegions,
};
