//! Builders that fill the regions too.

use opsmith::{Builder, Ir, List, Region, Type, Value};

use super::{ConditionOp, ForOp, IfOp, WhileOp, YieldOp};

fn types_of(ir: &Ir, values: &[Value]) -> List<Type> {
    values.iter().map(|value| value.ty(ir)).collect()
}

/// Gives `region` a block that yields what `body` gives.
fn fill<R: AsRef<[Value]>>(
    b: &mut Builder<'_>,
    region: Region,
    argument_types: &[Type],
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) {
    let block = region.add_block(b, argument_types);
    let arguments = block.arguments(b);
    let inside = &mut b.in_block(block);
    let yielded = body(inside, &arguments);
    YieldOp::build(inside, yielded.as_ref());
}

impl ForOp {
    /// Builds a loop. `body` gets the counter and the carried values, and gives the next ones.
    pub fn with_body<R: AsRef<[Value]>>(
        b: &mut Builder<'_>,
        [lower, upper, step]: [Value; 3],
        inits: &[Value],
        body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> R,
    ) -> Self {
        let mut types = types_of(b, inits);
        let op = Self::build(b, &types, lower, upper, step, inits);
        types.insert(0, lower.ty(b));
        fill(b, op.region(b), &types, |b, arguments| body(b, arguments[0], &arguments[1..]));
        op
    }
}

impl IfOp {
    /// Builds a condition with no results and no `else`.
    pub fn with_then(
        b: &mut Builder<'_>,
        condition: Value,
        then: impl FnOnce(&mut Builder<'_>),
    ) -> Self {
        let op = Self::build(b, &[], condition);
        fill(b, op.then_region(b), &[], |b, _| {
            then(b);
            []
        });
        op
    }

    /// Builds a condition. Each branch gives the values of the results.
    pub fn with_branches<T: AsRef<[Value]>, E: AsRef<[Value]>>(
        b: &mut Builder<'_>,
        results: &[Type],
        condition: Value,
        then: impl FnOnce(&mut Builder<'_>) -> T,
        otherwise: impl FnOnce(&mut Builder<'_>) -> E,
    ) -> Self {
        let op = Self::build(b, results, condition);
        fill(b, op.then_region(b), &[], |b, _| then(b));
        fill(b, op.else_region(b), &[], |b, _| otherwise(b));
        op
    }
}

impl WhileOp {
    /// Builds a loop. `before` gives the condition, and the values for `after` or for the results.
    /// `after` gives those for the next turn.
    pub fn with_regions<B: AsRef<[Value]>, A: AsRef<[Value]>>(
        b: &mut Builder<'_>,
        results: &[Type],
        inits: &[Value],
        before: impl FnOnce(&mut Builder<'_>, &[Value]) -> (Value, B),
        after: impl FnOnce(&mut Builder<'_>, &[Value]) -> A,
    ) -> Self {
        let (op, types) = (Self::build(b, results, inits), types_of(b, inits));
        let block = op.before(b).add_block(b, &types);
        let arguments = block.arguments(b);
        let inside = &mut b.in_block(block);
        let (condition, passed) = before(inside, &arguments);
        ConditionOp::build(inside, condition, passed.as_ref());
        fill(b, op.after(b), results, after);
        op
    }
}
