//! The `scf` dialect: loops and conditions with regions.

mod build;
mod canonicalize;
mod flow;
mod syntax;
mod verify;

use opsmith::interfaces::DialectInlinerInterfaceMethods;
use opsmith::{Block, Ir, Op, Region, Value};

opsmith::include_td!("mlir/Dialect/SCF/IR/SCFOps.td");

impl DialectInlinerInterfaceMethods for SCFDialect {
    fn can_add_blocks(ir: &Ir, op: Op) -> bool {
        op.is::<ExecuteRegionOp>(ir)
    }
}

/// The block of a region that, in valid IR, has just one.
#[track_caller]
fn block_of(ir: &Ir, region: Region) -> Block {
    region.entry(ir).expect("the region has a block")
}

/// The last op in the first block of a region.
fn exit_of(ir: &Ir, region: Region) -> Option<Op> {
    region.entry(ir)?.last_op(ir)
}

fn known_i64(ir: &Ir, value: Value) -> Option<i64> {
    crate::arith::known_int(ir, value)?.to_i64()
}
