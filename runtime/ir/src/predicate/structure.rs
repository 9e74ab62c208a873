//! The primitives on values, ops, regions and blocks.

use opsmith_schema::expr::Function as F;

use super::Datum;
use super::fault::{Fault, Outcome};
use crate::{Identifier, Ir};

pub(super) fn query(ir: &Ir, function: F, args: &[Datum]) -> Outcome {
    use Datum::{Block, Op, Region, Value};
    Ok(match (function, args) {
        (F::TypeOf, [Value(value)]) => value.ty(ir).into(),
        (F::DefiningOp, [Value(value)]) => value.defining_op(ir).into(),
        (F::ParentBlock, [Value(value)]) => value.block(ir).into(),
        (F::Users, [Value(value)]) => Datum::list(value.iter_uses(ir).map(|used| used.user)),
        (F::CountUses, [Value(value), limit]) => {
            value.iter_uses(ir).take(limit.to()?).count().into()
        }
        (F::OpName, [Op(op)]) => op.info(ir).name().into(),
        (F::DialectName, [Op(op)]) => op.info(ir).dialect_name().into(),
        (F::Operands, [Op(op)]) => Datum::list(op.iter_operands(ir)),
        (F::Results, [Op(op)]) => Datum::list(op.iter_results(ir)),
        (F::Regions, [Op(op)]) => Datum::list(op.regions(ir)),
        (F::Successors, [Op(op)]) => Datum::list(op.successors(ir)),
        (F::Lookup, [Op(op), name]) => {
            Identifier::lookup(ir, name.text()?).and_then(|name| op.attr(ir, name)).into()
        }
        (F::ParentOp, [Op(op)]) => op.parent(ir).into(),
        (F::ParentBlock, [Op(op)]) => op.block(ir).into(),
        (F::Blocks, [Region(region)]) => Datum::list(region.blocks(ir)),
        (F::ParentOp, [Region(region)]) => region.parent(ir).into(),
        (F::Arguments, [Block(block)]) => Datum::list(block.iter_arguments(ir)),
        (F::Ops, [Block(block)]) => Datum::list(block.iter_ops(ir)),
        (F::ParentOp, [Block(block)]) => block.parent(ir).into(),
        _ => return Err(Fault::Undefined),
    })
}
