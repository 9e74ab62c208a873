use opsmith::{Builder, Ir, IrMap, Pass, PassContext, Patterns, Result, Value};
use opsmith_dialects::arith::{self, AddIOp};
use opsmith_dialects::scf::{ForOp, IfOp};
use opsmith_dialects::{func::FuncOp, memref::LoadOp};

use crate::plan::{CountOp, FilterOp, Lower, ScanOp};

/// Builds code that adds one to `total` if `row` passes the filters, from the last to the first.
fn tally(b: &mut Builder, filters: &[FilterOp], row: Value, total: Value) -> Value {
    let Some((filter, rest)) = filters.split_last() else {
        let one = arith::constant_index(b, 1);
        return AddIOp::build(b, total, one).result(b);
    };
    let ((test, keep), mut copies) = (filter.body(b), IrMap::new());
    copies.map_value(test.argument(b, 0), row);
    for op in test.ops(b).into_iter().filter(|&op| op != *keep) {
        b.insert_clone(op, &mut copies);
    }
    let (passes, types) = (copies.value(keep.condition(b)), [total.ty(b)]);
    IfOp::with_branches(b, &types, passes, |b| [tally(b, rest, row, total)], |_| [total])
        .result(b, 0)
}

fn lower_count(count: CountOp, b: &mut Builder) -> Result<()> {
    let (mut stream, mut filters) = (count.input(b), Vec::new());
    while let Some(filter) = stream.defined_by::<FilterOp>(b) {
        filters.push(filter);
        stream = filter.input(b);
    }
    let scan: ScanOp = stream.defined_by(b).ok_or_else(|| count.error(b, "must count a scan"))?;

    let length = scan.table_type(b).shape(b)[0];
    let bounds @ [zero, ..] = [0, length, 1].map(|bound| arith::constant_index(b, bound));
    let each_row = ForOp::with_body(b, bounds, &[zero], |b, index, total| {
        let row = LoadOp::build(b, scan.table(b), &[index]).result(b);
        [tally(b, &filters, row, total[0])]
    });
    b.replace(count, &each_row.results(b));
    Ok(())
}

impl Pass for Lower {
    fn run(&self, function: FuncOp, ir: &mut Ir, _: &mut PassContext) -> Result<()> {
        for count in function.walker().post_order().collect::<CountOp>(ir) {
            lower_count(count, &mut Builder::before(ir, count))?;
        }
        // With no patterns, this folds, and erases the streams that are now unused.
        Patterns::new().apply_greedily(ir, function)?;
        Ok(())
    }
}
