//! A small language from `dialects/calc.td`: its hooks, and its way down to `arith` and `scf`.

use opsmith::attributes::IntegerAttr;
use opsmith::{Attribute, Context, Ir, Op, Patterns, Result, Rewriter, Type, Value};
use opsmith_dialects::{arith, scf};

include!("../dialects/calc.rs");

impl opsmith::VerifyRegions for RepeatOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let takes_one = matches!(self.body(ir).arguments(ir)[..], [it] if it.ty(ir) == Type::I64);
        if takes_one && self.last(ir).is_some() {
            Ok(())
        } else {
            Err(self.error(ir, "needs a body that takes one i64 and ends in 'calc.next'"))
        }
    }
}

impl RepeatOp {
    fn last(self, ir: &Ir) -> Option<NextOp> {
        self.body(ir).entry(ir)?.last_op(ir)?.cast(ir)
    }
}

impl WrappingSumCall for Rewrites {
    fn wrapping_sum(ctx: &Context, lhs: i64, rhs: i64) -> Option<Attribute> {
        Some(IntegerAttr::new(ctx, Type::I64, lhs.wrapping_add(rhs)).into())
    }
}

/// A context that reads programs: `calc` ops in the functions of `func`.
#[must_use]
pub fn context() -> Context {
    let ctx = Context::new();
    opsmith_dialects::register_all(ctx.register::<CalcDialect>());
    ctx
}

/// Simplifies a program by the patterns of `calc.td`.
///
/// # Errors
///
/// If they do not converge.
pub fn optimize(ir: &mut Ir, module: Op) -> Result<()> {
    patterns().apply_greedily(ir, module).map(drop)
}

/// Replaces every `calc` op with ops of the bundled dialects.
///
/// # Errors
///
/// If a pattern fails.
pub fn lower(ir: &mut Ir, module: Op) -> Result<()> {
    let mut patterns = Patterns::new();
    lower_by(&mut patterns, |op: NumberOp, b| {
        let value = op.value(b);
        arith::constant_int(b, Type::I64, value)
    });
    lower_by(&mut patterns, |op: AddOp, b| {
        let (lhs, rhs) = (op.lhs(b), op.rhs(b));
        arith::AddIOp::build(b, lhs, rhs).result(b)
    });
    lower_by(&mut patterns, |op: SubOp, b| {
        let (lhs, rhs) = (op.lhs(b), op.rhs(b));
        arith::SubIOp::build(b, lhs, rhs).result(b)
    });
    lower_by(&mut patterns, |op: MulOp, b| {
        let (lhs, rhs) = (op.lhs(b), op.rhs(b));
        arith::MulIOp::build(b, lhs, rhs).result(b)
    });
    lower_by(&mut patterns, |op: NegOp, b| {
        let (zero, input) = (arith::constant_int(b, Type::I64, 0), op.input(b));
        arith::SubIOp::build(b, zero, input).result(b)
    });
    lower_by(&mut patterns, lower_repeat);
    patterns.apply_once(ir, module).map(drop)
}

/// Adds a pattern that replaces every `T` with the value that `build` gives.
fn lower_by<T>(patterns: &mut Patterns, build: fn(T, &mut Rewriter<'_>) -> Value)
where
    T: opsmith::OpCast + Copy + Into<Op> + 'static,
{
    patterns.add(move |op: T, rewriter: &mut Rewriter<'_>| {
        let value = build(op, rewriter);
        rewriter.replace(op, &[value]);
        true
    });
}

fn lower_repeat(op: RepeatOp, b: &mut Rewriter<'_>) -> Value {
    let [zero, one] = [0, 1].map(|value| arith::constant_int(b, Type::I64, value));
    let (count, start, next) = (op.count(b), op.start(b), op.last(b).expect("it is verified"));
    let lowered = scf::ForOp::with_body(b, [zero, count, one], &[start], |b, _, carried| {
        let (body, point) = (next.block(b).expect("it is in the body"), b.point());
        body.inline(b, point.expect("the builder is in the loop"), carried);
        let value = next.value(b);
        b.erase(next);
        [value]
    });
    lowered.result(b, 0)
}
