//! Times opsmith's API on one block of ops.

use opsmith::attributes::IntegerAttr;
use opsmith::builtin::ModuleOp;
use opsmith::{Block, Builder, Context, Ir, Location, Op, Type, Value};
use opsmith_api_benchmark::{run_rounds, shuffle, time, time_and_weigh};

opsmith::include_td!("bench.td");
opsmith::unregistered_op!(Source = "other.source");

impl CostedMethods for AddOp {
    fn cost(self, _: &Ir) -> i64 {
        3
    }
}

/// A module's block, and the result of its one op.
fn start(ir: &mut Ir) -> (Block, Value) {
    let block = ModuleOp::new(ir, Location::UNKNOWN).body(ir);
    let source = Source::build(&mut Builder::at_end(ir, block), &[], &[Type::I64]);
    (block, source.result(ir, 0))
}

fn count<T: opsmith::OpCast>(ir: &Ir, block: Block) -> i64 {
    let mut count = 0;
    block.walk(ir, |_: T| count += 1);
    count
}

fn plain_ops(ctx: &Context, len: usize) {
    let ir = &mut Ir::new(ctx);
    let (block, source) = start(ir);
    time_and_weigh("Create and insert", len, || {
        let builder = &mut Builder::at_end(ir, block);
        let (mut lhs, mut rhs) = (source, source);
        for _ in 0..len {
            (lhs, rhs) = (AddOp::build(builder, Type::I64, lhs, rhs).sum(builder), lhs);
        }
        i64::from(rhs.has_one_use(builder))
    });
    let ops: Vec<Op> = block.iter_ops(ir).skip(1).collect();
    time("Walk", len, || count::<Op>(ir, block));
    time("Typed walk", len, || count::<AddOp>(ir, block));
    time("Walk by unregistered name", len, || count::<Source>(ir, block));
    time("Interface cast and call", len, || {
        ops.iter().filter_map(|op| op.cast::<Costed>(ir)).map(|op| op.cost(ir)).sum()
    });
    discardable_attributes(ir, &ops);
    time("Replace all uses", len, || {
        ops.iter().for_each(|op| op.result(ir, 0).replace_all_uses_with(ir, source));
        i64::from(ops[0].is_used(ir))
    });
    time("Erase", len, || {
        ops.iter().for_each(|op| op.erase(ir));
        count::<Op>(ir, block)
    });
}

fn discardable_attributes(ir: &mut Ir, ops: &[Op]) {
    let [one, two] = [1, 2].map(|value| IntegerAttr::new(ir, Type::I64, value));
    let tag = |ir: &Ir, op: Op| TagAttr::get(ir, op).map_or(0, |tag| tag.as_i64(ir));
    let last = ops[ops.len() - 1];
    ops.iter().for_each(|&op| TagAttr::set(ir, op, one));
    time("Get a discardable attribute", ops.len(), || ops.iter().map(|&op| tag(ir, op)).sum());
    time("Overwrite a discardable attribute", ops.len(), || {
        ops.iter().for_each(|&op| TagAttr::set(ir, op, two));
        tag(ir, last)
    });
    time("Set a distinct integer attribute", ops.len(), || {
        for (&op, value) in ops.iter().zip(0..) {
            let value = IntegerAttr::new(ir, Type::I64, value);
            TagAttr::set(ir, op, value);
        }
        tag(ir, last)
    });
}

fn inherent_attributes(ctx: &Context, len: usize) {
    let ir = &mut Ir::new(ctx);
    let (block, source) = start(ir);
    let builder = &mut Builder::at_end(ir, block);
    let build = |index| ScaleOp::build(builder, Type::I64, source, source, index as i64 % 16);
    let mut ops: Vec<ScaleOp> = (0..len).map(build).collect();
    time("Inherent attribute by accessor", len, || ops.iter().map(|op| op.factor(ir)).sum());
    shuffle(&mut ops);
    ops.iter().for_each(|&op| block.push(ir, op));
    time("Walk, shuffled", len, || count::<Op>(ir, block));
}

fn main() {
    run_rounds(|len| {
        let ctx = Context::new();
        ctx.register::<BenchDialect>().allow_unregistered_dialects(true);
        plain_ops(&ctx, len);
        inherent_attributes(&ctx, len);
    });
}
