//! Affine expressions.

use smallvec::SmallVec;

use super::simplify;
use crate::context::{Context, Extent};

/// An expression over dimensions and symbols, such as `d0 * 4 + s0`.
///
/// The constructors simplify as MLIR's do, so `d0 + 1 + 2` and `3 + d0` are the same handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineExpr {
    index: u32,
    tag: u16,
}

/// The outermost operation of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineExprKind {
    /// A number.
    Constant(i64),
    /// The dimension at this position.
    Dim(u32),
    /// The symbol at this position.
    Symbol(u32),
    /// An operation on a left and a right operand.
    Binary(AffineOp, AffineExpr, AffineExpr),
}

/// An operation in an [`AffineExpr`]. Subtraction adds a product with -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`, whose result is not negative.
    Mod,
    /// `floordiv`.
    FloorDiv,
    /// `ceildiv`.
    CeilDiv,
}

impl AffineOp {
    /// The operator as text.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        }
    }

    /// The result for two numbers. `None` on an overflow, a zero divisor, or a modulus below 1.
    pub fn apply(self, lhs: i64, rhs: i64) -> Option<i64> {
        let inexact = || lhs.checked_rem(rhs) != Some(0);
        match self {
            Self::Add => lhs.checked_add(rhs),
            Self::Mul => lhs.checked_mul(rhs),
            Self::Mod => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
            Self::FloorDiv => {
                Some(lhs.checked_div(rhs)? - i64::from((lhs < 0) != (rhs < 0) && inexact()))
            }
            Self::CeilDiv => {
                Some(lhs.checked_div(rhs)? + i64::from((lhs < 0) == (rhs < 0) && inexact()))
            }
        }
    }
}

/// An expression, with the facts that would otherwise take a walk.
pub(crate) struct AffineNode {
    kind: AffineExprKind,
    extent: Extent,
    divisor: u64,
    /// One more than the highest position of a dimension, and of a symbol.
    inputs: (u64, u64),
    is_pure: bool,
}

impl AffineNode {
    fn new(ctx: &Context, kind: AffineExprKind) -> Self {
        let leaf = Self { kind, extent: Extent::LEAF, divisor: 1, inputs: (0, 0), is_pure: true };
        let (op, left, right) = match kind {
            AffineExprKind::Constant(value) => {
                return Self { divisor: value.unsigned_abs(), ..leaf };
            }
            AffineExprKind::Dim(position) => {
                return Self { inputs: (u64::from(position) + 1, 0), ..leaf };
            }
            AffineExprKind::Symbol(position) => {
                return Self { inputs: (0, u64::from(position) + 1), ..leaf };
            }
            AffineExprKind::Binary(op, lhs, rhs) => (op, lhs.node(ctx), rhs.node(ctx)),
        };
        let by_constant = matches!(right.kind, AffineExprKind::Constant(_));
        let divisor = match op {
            AffineOp::Add | AffineOp::Mod => gcd(left.divisor, right.divisor),
            AffineOp::Mul => left.divisor.checked_mul(right.divisor).unwrap_or(1),
            _ if by_constant && left.divisor.checked_rem(right.divisor) == Some(0) => {
                left.divisor / right.divisor
            }
            _ => 1,
        };
        Self {
            kind,
            extent: Extent::LEAF.with_children([left.extent, right.extent]),
            divisor,
            inputs: (left.inputs.0.max(right.inputs.0), left.inputs.1.max(right.inputs.1)),
            is_pure: left.is_pure && right.is_pure && (by_constant || op == AffineOp::Add),
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl AffineExpr {
    /// A number.
    pub fn constant(ctx: &Context, value: i64) -> Self {
        Self::intern(ctx, AffineExprKind::Constant(value))
    }

    /// `d0`, `d1` and so on.
    pub fn dim(ctx: &Context, position: u32) -> Self {
        Self::intern(ctx, AffineExprKind::Dim(position))
    }

    /// `s0`, `s1` and so on.
    pub fn symbol(ctx: &Context, position: u32) -> Self {
        Self::intern(ctx, AffineExprKind::Symbol(position))
    }

    /// `lhs op rhs`, simplified.
    pub fn binary(ctx: &Context, op: AffineOp, lhs: Self, rhs: Self) -> Self {
        simplify::binary(ctx, op, lhs, rhs).unwrap_or_else(|| {
            let commutes = matches!(op, AffineOp::Add | AffineOp::Mul);
            let swapped = commutes && simplify::are_out_of_order(ctx, lhs, rhs);
            let (lhs, rhs) = if swapped { (rhs, lhs) } else { (lhs, rhs) };
            Self::intern(ctx, AffineExprKind::Binary(op, lhs, rhs))
        })
    }

    /// `self + rhs`.
    pub fn add(self, ctx: &Context, rhs: Self) -> Self {
        Self::binary(ctx, AffineOp::Add, self, rhs)
    }

    /// `self - rhs`.
    pub fn sub(self, ctx: &Context, rhs: Self) -> Self {
        self.add(ctx, rhs.neg(ctx))
    }

    /// `-self`.
    pub fn neg(self, ctx: &Context) -> Self {
        self.mul(ctx, Self::constant(ctx, -1))
    }

    /// `self * rhs`.
    pub fn mul(self, ctx: &Context, rhs: Self) -> Self {
        Self::binary(ctx, AffineOp::Mul, self, rhs)
    }

    /// `self mod rhs`.
    pub fn modulo(self, ctx: &Context, rhs: Self) -> Self {
        Self::binary(ctx, AffineOp::Mod, self, rhs)
    }

    /// `self floordiv rhs`.
    pub fn floor_div(self, ctx: &Context, rhs: Self) -> Self {
        Self::binary(ctx, AffineOp::FloorDiv, self, rhs)
    }

    /// `self ceildiv rhs`.
    pub fn ceil_div(self, ctx: &Context, rhs: Self) -> Self {
        Self::binary(ctx, AffineOp::CeilDiv, self, rhs)
    }

    /// The outermost operation, for a `match`.
    #[track_caller]
    pub fn kind(self, ctx: &Context) -> AffineExprKind {
        self.node(ctx).kind
    }

    /// The number, if it is one.
    pub fn as_constant(self, ctx: &Context) -> Option<i64> {
        let AffineExprKind::Constant(value) = self.kind(ctx) else { return None };
        Some(value)
    }

    /// Whether it uses no dimension.
    pub fn is_symbolic_or_constant(self, ctx: &Context) -> bool {
        self.node(ctx).inputs.0 == 0
    }

    /// Whether it multiplies and divides only by numbers.
    pub fn is_pure_affine(self, ctx: &Context) -> bool {
        self.node(ctx).is_pure
    }

    /// The largest number known to divide every value of it. 0 if it is always 0.
    pub fn largest_known_divisor(self, ctx: &Context) -> u64 {
        self.node(ctx).divisor
    }

    /// The value for these inputs. `None` if one is missing, or where [`AffineOp::apply`] fails.
    pub fn evaluate(self, ctx: &Context, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        let leaf = |leaf: Self| match leaf.kind(ctx) {
            AffineExprKind::Dim(position) => dims.get(position as usize).copied(),
            AffineExprKind::Symbol(position) => symbols.get(position as usize).copied(),
            _ => leaf.as_constant(ctx),
        };
        self.fold(ctx, leaf, |op, lhs, rhs| op.apply(lhs?, rhs?))
    }

    /// Puts an expression in the place of each input. Inputs past the end of a list stay.
    pub fn replace(self, ctx: &Context, dims: &[Self], symbols: &[Self]) -> Self {
        let leaf = |leaf: Self| match leaf.kind(ctx) {
            AffineExprKind::Dim(position) => *dims.get(position as usize).unwrap_or(&leaf),
            AffineExprKind::Symbol(position) => *symbols.get(position as usize).unwrap_or(&leaf),
            _ => leaf,
        };
        self.fold(ctx, leaf, |op, lhs, rhs| Self::binary(ctx, op, lhs, rhs))
    }

    /// Combines the leaves upwards. It does not recurse, since a long sum is as deep as it is long.
    fn fold<T>(
        self,
        ctx: &Context,
        leaf: impl Fn(Self) -> T,
        combine: impl Fn(AffineOp, T, T) -> T,
    ) -> T {
        // Each open operation, with its right operand and the outcome of its left one so far.
        let mut open = SmallVec::<[(AffineOp, Self, Option<T>); 8]>::new();
        let mut next = self;
        loop {
            while let AffineExprKind::Binary(op, lhs, rhs) = next.kind(ctx) {
                open.push((op, rhs, None));
                next = lhs;
            }
            let mut outcome = leaf(next);
            next = loop {
                match open.pop() {
                    None => return outcome,
                    Some((op, _, Some(left))) => outcome = combine(op, left, outcome),
                    Some((op, rhs, None)) => {
                        open.push((op, rhs, Some(outcome)));
                        break rhs;
                    }
                }
            };
        }
    }

    /// The operands, if the outermost operation is `op`.
    pub(crate) fn operands(self, ctx: &Context, op: AffineOp) -> Option<(Self, Self)> {
        match self.kind(ctx) {
            AffineExprKind::Binary(found, lhs, rhs) if found == op => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// `x` and `c`, if this is `x op c` for a number `c`.
    pub(crate) fn by_constant(self, ctx: &Context, op: AffineOp) -> Option<(Self, i64)> {
        let (lhs, rhs) = self.operands(ctx, op)?;
        Some((lhs, rhs.as_constant(ctx)?))
    }

    pub(super) fn fits(self, ctx: &Context, dims: u32, symbols: u32) -> bool {
        let inputs = self.node(ctx).inputs;
        inputs.0 <= dims.into() && inputs.1 <= symbols.into()
    }

    pub(crate) fn extent(self, ctx: &Context) -> Extent {
        self.node(ctx).extent
    }

    fn intern(ctx: &Context, kind: AffineExprKind) -> Self {
        let make = |kind| AffineNode::new(ctx, kind);
        Self {
            index: ctx.0.affine_exprs.intern(kind, |node, kind| node.kind == *kind, make),
            tag: ctx.tag(),
        }
    }

    #[track_caller]
    fn node(self, ctx: &Context) -> &AffineNode {
        ctx.check_tag(self.tag, "affine expression");
        ctx.0.affine_exprs.get(self.index)
    }
}
