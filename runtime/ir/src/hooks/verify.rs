//! Checks that a definition cannot state.

use crate::generated::{GeneratedOp, Supply, kinds};
use crate::{Context, Dialect, Hook, Ir, NamedAttribute, Op, Result};

/// The hook of an op's `hasVerifier`.
pub trait Verify: Copy {
    /// Checks the op. Its declared constraints hold, but its regions are not yet verified.
    fn verify(self, ir: &Ir) -> Result<()>;
}

/// The hook of an op's `hasRegionVerifier`.
pub trait VerifyRegions: Copy {
    /// Checks the op after everything in its regions is verified.
    fn verify_regions(self, ir: &Ir) -> Result<()>;
}

/// The hook of a type's or an attribute's `genVerifyDecl`.
pub trait VerifyParameters: Copy {
    /// Checks the parameters, whose declared constraints hold. The caller locates the message.
    fn verify(self, ctx: &Context) -> Result<(), String>;
}

/// The hook of a dialect's `hasOperationAttrVerify`.
pub trait VerifyOpAttribute: Dialect {
    /// Checks an attribute of `op` whose name starts with the dialect's.
    fn verify_op_attribute(ir: &Ir, op: Op, attribute: NamedAttribute) -> Result<()>;
}

/// The hook of a dialect's `hasRegionArgAttrVerify`.
pub trait VerifyRegionArgumentAttribute: Dialect {
    /// Checks one of the dialect's attributes on an argument of a region of `op`.
    fn verify_region_argument_attribute(
        ir: &Ir,
        op: Op,
        region: usize,
        argument: usize,
        attribute: NamedAttribute,
    ) -> Result<()>;
}

/// The hook of a dialect's `hasRegionResultAttrVerify`.
pub trait VerifyRegionResultAttribute: Dialect {
    /// Checks one of the dialect's attributes on a result of a region of `op`.
    fn verify_region_result_attribute(
        ir: &Ir,
        op: Op,
        region: usize,
        result: usize,
        attribute: NamedAttribute,
    ) -> Result<()>;
}

impl<T: Verify + GeneratedOp> Supply<T> for kinds::Verify {
    const HOOK: Hook = Hook::Verify(|op, ir| Verify::verify(T::wrap(op), ir));
}

impl<T: VerifyRegions + GeneratedOp> Supply<T> for kinds::VerifyRegions {
    const HOOK: Hook = Hook::Verify(|op, ir| T::wrap(op).verify_regions(ir));
}

impl<T: VerifyOpAttribute> Supply<T> for kinds::VerifyOpAttribute {
    const HOOK: Hook = Hook::VerifyOpAttribute(T::verify_op_attribute);
}

impl<T: VerifyRegionArgumentAttribute> Supply<T> for kinds::VerifyRegionArgumentAttribute {
    const HOOK: Hook = Hook::VerifyRegionAttribute(T::verify_region_argument_attribute);
}

impl<T: VerifyRegionResultAttribute> Supply<T> for kinds::VerifyRegionResultAttribute {
    const HOOK: Hook = Hook::VerifyRegionAttribute(T::verify_region_result_attribute);
}
