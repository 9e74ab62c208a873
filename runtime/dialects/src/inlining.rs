//! How the dialects of MLIR's core take part in inlining.

#![allow(unused_imports, reason = "the features decide which are used")]

use opsmith::interfaces::{
    BuildJump, CallOpInterface, CallableOpInterface, DialectInlinerInterfaceMethods,
};
use opsmith::{Ir, Op};

#[cfg(feature = "arith")]
impl DialectInlinerInterfaceMethods for crate::arith::ArithDialect {}
#[cfg(feature = "cf")]
impl DialectInlinerInterfaceMethods for crate::cf::ControlFlowDialect {}
#[cfg(feature = "memref")]
impl DialectInlinerInterfaceMethods for crate::memref::MemRefDialect {}
#[cfg(feature = "ub")]
impl DialectInlinerInterfaceMethods for crate::ub::UBDialect {}

#[cfg(feature = "scf")]
impl DialectInlinerInterfaceMethods for crate::scf::SCFDialect {
    fn can_add_blocks(ir: &Ir, op: Op) -> bool {
        op.is::<crate::scf::ExecuteRegionOp>(ir)
    }
}

#[cfg(feature = "func")]
impl DialectInlinerInterfaceMethods for crate::func::FuncDialect {
    fn can_inline_call(ir: &Ir, call: CallOpInterface, callee: CallableOpInterface) -> bool {
        !call.cast::<crate::func::CallOp>(ir).is_some_and(|call| call.no_inline(ir))
            && !callee.cast::<crate::func::FuncOp>(ir).is_some_and(|callee| callee.no_inline(ir))
    }

    fn can_add_blocks(_: &Ir, _: Op) -> bool {
        true
    }

    #[cfg(feature = "cf")]
    fn jump_for_return(_: &Ir, _: Op) -> Option<BuildJump> {
        Some(|b, block, values| _ = crate::cf::BranchOp::build(b, values, block))
    }
}
