use opsmith::attributes::FloatAttr;
use opsmith::{InsertPoint, Ir, Pass, PassContext, Patterns, Result, Rewriter, Type};
use opsmith_dialects::{arith::AndIOp, func::FuncOp};

use crate::plan::{CountOp, FilterOp, Optimize, SelectivityAttr, estimate};

/// Turns a filter of a filter into one that makes both tests.
fn merge_filters(outer: FilterOp, rw: &mut Rewriter) -> Option<()> {
    let inner: FilterOp = outer.input(rw).defined_by(rw)?;
    // Both tests will run on every row, so neither may trap or have an effect.
    let is_pure = |filter: FilterOp| filter.test(rw).iter_ops(rw).all(|op| op.is_pure(rw));
    if !inner.rows(rw).has_one_use(rw) || !is_pure(inner) || !is_pure(outer) {
        return None;
    }

    let ((first, first_keep), (second, second_keep)) = (inner.body(rw), outer.body(rw));
    let row = second.argument(rw, 0);
    first.inline(rw, InsertPoint::Start(second), &[row]);
    rw.set_point(InsertPoint::Before(*second_keep));
    let both = AndIOp::build(rw, first_keep.condition(rw), second_keep.condition(rw)).result(rw);
    second_keep.set_condition(rw, both);
    rw.erase(first_keep);

    let share = inner.selectivity(rw) * outer.selectivity(rw);
    SelectivityAttr::set(rw, outer, FloatAttr::new(rw, Type::F64, share));
    rw.replace(inner, &[inner.input(rw)]);
    Some(())
}

impl Pass for Optimize {
    fn run(&self, function: FuncOp, ir: &mut Ir, cx: &mut PassContext) -> Result<()> {
        let mut patterns = Patterns::new();
        patterns.add(merge_filters);
        patterns.apply_greedily(ir, function)?;
        if self.explain {
            function.walk(ir, |count: CountOp| {
                let rows = estimate(ir, count.input(ir));
                cx.emit(count.remark(ir, format!("expects {rows} rows")));
            });
        }
        Ok(())
    }
}
