//! Times pliron's API on one block of ops. It has no unregistered ops, so one walk is left out.

use std::num::NonZero;

use opsmith_api_benchmark::{run_rounds, shuffle, time, time_and_weigh};
use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::IntegerAttr;
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::{Context, Ptr};
use pliron::derive::{op_interface, op_interface_impl, pliron_op};
use pliron::graph::walkers::uninterruptible::immutable::walk_block;
use pliron::graph::walkers::{IRNode, WALKCONFIG_PREORDER_FORWARD};
use pliron::op::{Op, op_cast};
use pliron::operation::Operation;
use pliron::r#type::TypedHandle;
use pliron::utils::apint::APInt;
use pliron::value::Value;

#[pliron_op(name = "bench.source", format, verifier = "succ")]
struct SourceOp;

#[pliron_op(name = "bench.add", format, verifier = "succ")]
struct AddOp;

#[pliron_op(name = "bench.scale", format, attributes = (factor: IntegerAttr), verifier = "succ")]
pub struct ScaleOp;

pliron::dict_key!(TAG, "bench_tag");

#[op_interface]
trait Costed {
    fn cost(&self) -> i64;

    fn verify(_: &dyn Op, _: &Context) -> pliron::result::Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }
}

#[op_interface_impl]
impl Costed for AddOp {
    fn cost(&self) -> i64 {
        3
    }
}

struct Ir {
    ctx: Context,
    i64: TypedHandle<IntegerType>,
    block: Ptr<BasicBlock>,
}

impl Ir {
    /// A block, and the result of its one op.
    fn start() -> (Self, Value) {
        let mut ctx = Context::new();
        let i64 = IntegerType::get(&ctx, 64, Signedness::Signless);
        let block = BasicBlock::new(&mut ctx, None, Vec::new());
        let mut ir = Self { ctx, i64, block };
        let source = ir.append::<SourceOp>(Vec::new());
        let source = ir.result(source);
        (ir, source)
    }

    fn append<T: Op>(&mut self, operands: Vec<Value>) -> Ptr<Operation> {
        let (info, results) = (T::get_concrete_op_info(), vec![self.i64.into()]);
        let op = Operation::new(&mut self.ctx, info, results, operands, Vec::new(), 0);
        op.insert_at_back(self.block, &self.ctx);
        op
    }

    fn result(&self, op: Ptr<Operation>) -> Value {
        op.deref(&self.ctx).get_result(0)
    }

    fn integer(&self, value: i64) -> IntegerAttr {
        const WIDTH: NonZero<usize> = NonZero::new(64).expect("it is not 0");
        IntegerAttr::new(self.i64, APInt::from_i64(value, WIDTH))
    }

    fn count(&self, visit: fn(&Context, &mut i64, IRNode)) -> i64 {
        let mut count = 0;
        walk_block(&self.ctx, &mut count, &WALKCONFIG_PREORDER_FORWARD, self.block, visit);
        count
    }
}

fn any_op(_: &Context, count: &mut i64, node: IRNode) {
    *count += i64::from(matches!(node, IRNode::Operation(_)));
}

fn add_op(ctx: &Context, count: &mut i64, node: IRNode) {
    let is_add = matches!(node, IRNode::Operation(op) if Operation::is_op::<AddOp>(op, ctx));
    *count += i64::from(is_add);
}

fn plain_ops(len: usize) {
    use pliron::linked_list::ContainsLinkedList;

    let (mut ir, source) = Ir::start();
    time_and_weigh("Create and insert", len, || {
        let (mut lhs, mut rhs) = (source, source);
        for _ in 0..len {
            let op = ir.append::<AddOp>(vec![lhs, rhs]);
            (lhs, rhs) = (ir.result(op), lhs);
        }
        i64::from(rhs.num_uses(&ir.ctx) == 1)
    });
    let ops: Vec<Ptr<Operation>> = ir.block.deref(&ir.ctx).iter(&ir.ctx).skip(1).collect();
    time("Walk", len, || ir.count(any_op));
    time("Typed walk", len, || ir.count(add_op));
    time("Interface cast and call", len, || {
        let cost = |op| Some(op_cast::<dyn Costed>(&*Operation::get_op_dyn(op, &ir.ctx))?.cost());
        ops.iter().copied().filter_map(cost).sum()
    });
    discardable_attributes(&ir, &ops);
    time("Replace all uses", len, || {
        ops.iter().for_each(|&op| ir.result(op).replace_all_uses_with(&ir.ctx, &source));
        i64::from(ops[0].deref(&ir.ctx).has_use())
    });
    time("Erase", len, || {
        ops.iter().for_each(|&op| Operation::erase(op, &mut ir.ctx));
        ir.count(any_op)
    });
}

fn discardable_attributes(ir: &Ir, ops: &[Ptr<Operation>]) {
    let tag = |op: Ptr<Operation>| {
        let op = op.deref(&ir.ctx);
        op.attributes.get::<IntegerAttr>(&TAG).map_or(0, |tag| tag.value().to_i64())
    };
    let set = |op: Ptr<Operation>, value| op.deref_mut(&ir.ctx).attributes.set(TAG.clone(), value);
    let (two, last) = (ir.integer(2), ops[ops.len() - 1]);
    ops.iter().for_each(|&op| set(op, ir.integer(1)));
    time("Get a discardable attribute", ops.len(), || ops.iter().map(|&op| tag(op)).sum());
    time("Overwrite a discardable attribute", ops.len(), || {
        ops.iter().for_each(|&op| set(op, two.clone()));
        tag(last)
    });
    time("Set a distinct integer attribute", ops.len(), || {
        ops.iter().zip(0..).for_each(|(&op, value)| set(op, ir.integer(value)));
        tag(last)
    });
}

fn inherent_attributes(len: usize) {
    let (mut ir, source) = Ir::start();
    let build = |index| {
        let op = ScaleOp::from_operation(ir.append::<ScaleOp>(vec![source, source]));
        op.set_attr_factor(&ir.ctx, ir.integer(index as i64 % 16));
        op
    };
    let mut ops: Vec<ScaleOp> = (0..len).map(build).collect();
    time("Inherent attribute by accessor", len, || {
        ops.iter().filter_map(|op| Some(op.get_attr_factor(&ir.ctx)?.value().to_i64())).sum()
    });
    shuffle(&mut ops);
    for op in ops {
        op.get_operation().unlink(&ir.ctx);
        op.get_operation().insert_at_back(ir.block, &ir.ctx);
    }
    time("Walk, shuffled", len, || ir.count(any_op));
}

fn main() {
    run_rounds(|len| {
        plain_ops(len);
        inherent_attributes(len);
    });
}
