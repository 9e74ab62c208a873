//! Writes affine expressions, maps and sets.

use smallvec::{SmallVec, smallvec};

use super::Printer;
use crate::attributes::{AffineExpr, AffineExprKind, AffineMap, AffineOp, IntegerSet};
use crate::context::Context;

/// A piece of the text of an affine expression.
#[derive(Clone, Copy)]
pub(crate) enum AffinePiece {
    Text(&'static str),
    Number(i64),
    Dim(u32),
    Symbol(u32),
}

#[derive(Clone, Copy)]
enum Pending {
    Piece(AffinePiece),
    /// An expression, and whether it needs parentheses if it is an operation.
    Expr(AffineExpr, bool),
}

type Stack = SmallVec<[Pending; 16]>;

/// The text of `expr`, for a caller that names the inputs itself.
pub(crate) fn affine_pieces(ctx: &Context, expr: AffineExpr) -> impl Iterator<Item = AffinePiece> {
    let mut stack: Stack = smallvec![Pending::Expr(expr, false)];
    std::iter::from_fn(move || {
        loop {
            let (expr, enclosed) = match stack.pop()? {
                Pending::Piece(piece) => return Some(piece),
                Pending::Expr(expr, enclosed) => (expr, enclosed),
            };
            match expr.kind(ctx) {
                AffineExprKind::Constant(value) => return Some(AffinePiece::Number(value)),
                AffineExprKind::Dim(position) => return Some(AffinePiece::Dim(position)),
                AffineExprKind::Symbol(position) => return Some(AffinePiece::Symbol(position)),
                AffineExprKind::Binary(..) if enclosed => {
                    push(&mut stack, [text("("), Pending::Expr(expr, false), text(")")])
                }
                AffineExprKind::Binary(op, lhs, rhs) => {
                    push_operation(ctx, op, lhs, rhs, &mut stack)
                }
            }
        }
    })
}

fn text(text: &'static str) -> Pending {
    Pending::Piece(AffinePiece::Text(text))
}

/// Makes `pieces` the next ones, in their order.
#[inline]
fn push<const N: usize>(stack: &mut Stack, pieces: [Pending; N]) {
    pieces.into_iter().rev().for_each(|piece| stack.push(piece));
}

/// Products with a negative number show as negations and subtractions.
fn push_operation(
    ctx: &Context,
    op: AffineOp,
    lhs: AffineExpr,
    rhs: AffineExpr,
    stack: &mut Stack,
) {
    let (bare, enclosed) = (|expr| Pending::Expr(expr, false), |expr| Pending::Expr(expr, true));
    let negated = |value: i64| Pending::Piece(AffinePiece::Number(value.wrapping_neg()));
    match (op, rhs.as_constant(ctx), rhs.by_constant(ctx, AffineOp::Mul)) {
        (AffineOp::Add, Some(value @ ..0), _) => {
            push(stack, [bare(lhs), text(" - "), negated(value)])
        }
        (AffineOp::Add, _, Some((term, -1))) => push(
            stack,
            [
                bare(lhs),
                text(" - "),
                Pending::Expr(term, term.operands(ctx, AffineOp::Add).is_some()),
            ],
        ),
        (AffineOp::Add, _, Some((term, factor @ ..0))) => {
            push(stack, [bare(lhs), text(" - "), enclosed(term), text(" * "), negated(factor)])
        }
        (AffineOp::Add, ..) => push(stack, [bare(lhs), text(" + "), bare(rhs)]),
        (AffineOp::Mul, Some(-1), _) => push(stack, [text("-"), enclosed(lhs)]),
        _ => push(stack, [enclosed(lhs), text(" "), text(op.spelling()), text(" "), enclosed(rhs)]),
    }
}

impl Printer<'_> {
    /// Writes `d0 + s0`.
    pub fn print_affine_expr(&mut self, expr: AffineExpr) {
        for piece in affine_pieces(self.ctx, expr) {
            match piece {
                AffinePiece::Text(text) => self.str(text),
                AffinePiece::Number(value) => self.int(value),
                AffinePiece::Dim(position) => self.print_input(b'd', position as usize),
                AffinePiece::Symbol(position) => self.print_input(b's', position as usize),
            }
        }
    }

    /// Writes `(d0)[s0] -> (d0 + s0)`.
    pub fn print_affine_map(&mut self, map: AffineMap) {
        self.print_inputs(map.num_dims(self.ctx), map.num_symbols(self.ctx));
        self.str(" -> (");
        self.print_separated(map.results(self.ctx).iter().copied(), Self::print_affine_expr);
        self.byte(b')');
    }

    /// Writes `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn print_integer_set(&mut self, set: IntegerSet) {
        self.print_inputs(set.num_dims(self.ctx), set.num_symbols(self.ctx));
        self.str(" : (");
        self.print_separated(set.constraints(self.ctx), |printer, &(expr, is_equality)| {
            printer.print_affine_expr(expr);
            printer.str(if is_equality { " == 0" } else { " >= 0" });
        });
        self.byte(b')');
    }

    fn print_inputs(&mut self, dims: usize, symbols: usize) {
        self.byte(b'(');
        self.print_separated(0..dims, |printer, position| printer.print_input(b'd', position));
        self.byte(b')');
        if symbols > 0 {
            self.byte(b'[');
            self.print_separated(0..symbols, |printer, position| {
                printer.print_input(b's', position)
            });
            self.byte(b']');
        }
    }

    fn print_input(&mut self, letter: u8, position: usize) {
        self.byte(letter);
        self.int(position);
    }
}
