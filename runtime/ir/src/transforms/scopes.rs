//! Spreads a transformation over the isolated ops inside its root.

use opsmith_schema::NativeTrait;

use crate::{Ir, Op, Walk};

/// Runs `transform` on parts that together are all that is inside `root`, inner parts first and on
/// all threads. Its last argument says whether it is to go into nested isolated ops.
pub(super) fn for_each_scope<R: Send>(
    ir: &mut Ir,
    root: Op,
    transform: impl Fn(&mut Ir, Op, bool) -> R + Sync,
) -> Vec<R> {
    // Goes down through lone wrappers, such as a module in a module, to where the work divides.
    let mut wrappers = vec![root];
    let mut inner = outermost_isolated(ir, root);
    while let [only] = inner[..] {
        wrappers.push(only);
        inner = outermost_isolated(ir, only);
    }
    let mut results = ir.for_each_isolated(&inner, |ir, op| transform(ir, op, true));
    results.extend(wrappers.into_iter().rev().map(|op| transform(ir, op, false)));
    results
}

fn outermost_isolated(ir: &Ir, root: Op) -> Vec<Op> {
    let mut found = Vec::new();
    root.walk(ir, |op: Op| {
        if op == root
            || op.num_regions(ir) == 0
            || !op.has_trait(ir, NativeTrait::IsolatedFromAbove)
        {
            return Walk::Advance;
        }
        found.push(op);
        Walk::Skip
    });
    found
}
