//! The local rules that MLIR applies as it builds an affine expression.
//!
//! They decide what is printed, so a rule that MLIR lacks would be a fault, however sound. Below,
//! `c` and `d` are numbers. A rule whose arithmetic would overflow does not apply.

use super::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineExprKind};
use crate::context::Context;

/// The simpler form of `lhs op rhs`, if a rule gives one.
pub(super) fn binary(
    ctx: &Context,
    op: AffineOp,
    lhs: AffineExpr,
    rhs: AffineExpr,
) -> Option<AffineExpr> {
    match (op, lhs.as_constant(ctx), rhs.as_constant(ctx)) {
        (_, Some(c), Some(d)) => Some(AffineExpr::constant(ctx, op.apply(c, d)?)),
        (Add | Mul, ..) if generality(ctx, lhs) < generality(ctx, rhs) => {
            Some(AffineExpr::binary(ctx, op, rhs, lhs))
        }
        (Add, _, Some(0)) | (Mul | FloorDiv | CeilDiv, _, Some(1)) => Some(lhs),
        (Mul, _, Some(0)) => Some(rhs),
        (Add, ..) => like_terms(ctx, lhs, rhs)
            .or_else(|| constant_last(ctx, Add, lhs, rhs))
            .or_else(|| remainder(ctx, lhs, rhs)),
        (Mul, ..) if rhs.is_symbolic_or_constant(ctx) => constant_last(ctx, Mul, lhs, rhs),
        (FloorDiv | CeilDiv, _, Some(divisor)) if divisor != 0 => quotient(ctx, op, lhs, divisor),
        (Mod, _, Some(modulus @ 1..)) => modulo(ctx, lhs, modulus),
        _ => None,
    }
}

/// Whether two lone inputs must swap so that dimensions precede symbols, each by position.
pub(super) fn are_out_of_order(ctx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> bool {
    match (lhs.kind(ctx), rhs.kind(ctx)) {
        (AffineExprKind::Dim(a), AffineExprKind::Dim(b))
        | (AffineExprKind::Symbol(a), AffineExprKind::Symbol(b)) => a > b,
        _ => false,
    }
}

/// Of the operands of a sum or product, the more general one goes first.
fn generality(ctx: &Context, expr: AffineExpr) -> u8 {
    u8::from(expr.as_constant(ctx).is_none()) + u8::from(!expr.is_symbolic_or_constant(ctx))
}

fn with_constant(ctx: &Context, op: AffineOp, lhs: AffineExpr, value: i64) -> AffineExpr {
    AffineExpr::binary(ctx, op, lhs, AffineExpr::constant(ctx, value))
}

fn is_multiple(ctx: &Context, expr: AffineExpr, of: i64) -> bool {
    expr.largest_known_divisor(ctx).is_multiple_of(of.unsigned_abs())
}

/// `x * c + x * d` is `x * (c + d)`.
fn like_terms(ctx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let [(x, c), (y, d)] = [lhs, rhs].map(|term| term.by_constant(ctx, Mul).unwrap_or((term, 1)));
    Some(with_constant(ctx, Mul, x, c.checked_add(d).filter(|_| x == y)?))
}

/// `(x op c) op d` is `x op (c op d)`, and `(x op c) op y` is `(x op y) op c`.
fn constant_last(
    ctx: &Context,
    op: AffineOp,
    lhs: AffineExpr,
    rhs: AffineExpr,
) -> Option<AffineExpr> {
    let (x, c) = lhs.by_constant(ctx, op)?;
    Some(match rhs.as_constant(ctx) {
        Some(d) => with_constant(ctx, op, x, op.apply(c, d)?),
        None => with_constant(ctx, op, AffineExpr::binary(ctx, op, x, rhs), c),
    })
}

/// `x - (x floordiv q) * q` is `x mod q`, also where `x` is the last term of a sum.
fn remainder(ctx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let (left, right) = rhs.operands(ctx, Mul)?;
    if let (Some((quotient, factor)), Some(-1)) = (left.operands(ctx, Mul), right.as_constant(ctx))
    {
        return (quotient.operands(ctx, FloorDiv)? == (lhs, factor))
            .then(|| lhs.modulo(ctx, factor));
    }
    let (x, q) = left.operands(ctx, FloorDiv)?;
    if x == lhs && q.as_constant(ctx).is_some_and(|q| q > 0 && right.as_constant(ctx) == Some(-q)) {
        return Some(x.modulo(ctx, q));
    }
    let (rest, last) = lhs.operands(ctx, Add)?;
    Some(rest.add(ctx, binary(ctx, Add, last, rhs)?))
}

/// `(x * c) / d` is `x * (c / d)` if that is exact. `floordiv` also splits a sum with an exact part.
fn quotient(ctx: &Context, op: AffineOp, lhs: AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if let Some((x, c)) = lhs.by_constant(ctx, Mul) {
        return (c.checked_rem(divisor)? == 0).then(|| with_constant(ctx, Mul, x, c / divisor));
    }
    let (a, b) = lhs.operands(ctx, Add).filter(|_| op == FloorDiv)?;
    (is_multiple(ctx, a, divisor) || is_multiple(ctx, b, divisor))
        .then(|| with_constant(ctx, op, a, divisor).add(ctx, with_constant(ctx, op, b, divisor)))
}

/// Multiples of the modulus drop out, and so does an inner `mod` by one.
fn modulo(ctx: &Context, lhs: AffineExpr, modulus: i64) -> Option<AffineExpr> {
    let rest = match lhs.kind(ctx) {
        _ if is_multiple(ctx, lhs, modulus) => return Some(AffineExpr::constant(ctx, 0)),
        AffineExprKind::Binary(Add, a, b) if is_multiple(ctx, a, modulus) => b,
        AffineExprKind::Binary(Add, a, b) if is_multiple(ctx, b, modulus) => a,
        _ => lhs.by_constant(ctx, Mod).filter(|&(_, inner)| inner > 0 && inner % modulus == 0)?.0,
    };
    Some(with_constant(ctx, Mod, rest, modulus))
}
