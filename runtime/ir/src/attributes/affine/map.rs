//! Affine maps, integer sets and strided layouts.

use super::{AffineExpr, AffineExprKind};
use crate::attributes::{AttrCast, AttrData, Attribute};
use crate::context::{Context, fields, view};

view! {
    /// `affine_map<(d0)[s0] -> (d0 + s0)>`. A map is its own attribute.
    AffineMap(Attribute): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::AffineMap { .. }))
}

/// MLIR's name for an [`AffineMap`] as an attribute.
pub type AffineMapAttr = AffineMap;

#[track_caller]
fn check_inputs(
    ctx: &Context,
    dims: usize,
    symbols: usize,
    mut exprs: impl Iterator<Item = AffineExpr>,
) -> (u32, u32) {
    let [dims, symbols] =
        [dims, symbols].map(|count| u32::try_from(count).expect("too many inputs"));
    assert!(
        exprs.all(|expr| expr.fits(ctx, dims, symbols)),
        "an affine expression uses more than {dims} dimensions and {symbols} symbols"
    );
    (dims, symbols)
}

impl AffineMap {
    /// # Panics
    /// If a result uses a dimension or a symbol past these counts.
    #[track_caller]
    pub fn new(ctx: &Context, num_dims: usize, num_symbols: usize, results: &[AffineExpr]) -> Self {
        let (dims, symbols) = check_inputs(ctx, num_dims, num_symbols, results.iter().copied());
        AttrData::AffineMap { dims, symbols, results: results.into() }.intern(ctx)
    }

    /// `(d0, d1, ...) -> (d0, d1, ...)`.
    pub fn identity(ctx: &Context, num_dims: usize) -> Self {
        let results: Vec<_> =
            (0..).take(num_dims).map(|position| AffineExpr::dim(ctx, position)).collect();
        Self::new(ctx, num_dims, 0, &results)
    }

    /// The map itself, as `AffineMapAttr` gives it in MLIR.
    pub fn value(self, _: &Context) -> Self {
        self
    }

    /// The number of dimensions.
    pub fn num_dims(self, ctx: &Context) -> usize {
        fields!(self, ctx, AttrData::AffineMap { dims, .. } => *dims as usize)
    }

    /// The number of symbols.
    pub fn num_symbols(self, ctx: &Context) -> usize {
        fields!(self, ctx, AttrData::AffineMap { symbols, .. } => *symbols as usize)
    }

    /// The number of dimensions and symbols together.
    pub fn num_inputs(self, ctx: &Context) -> usize {
        self.num_dims(ctx) + self.num_symbols(ctx)
    }

    /// The results.
    pub fn results(self, ctx: &Context) -> &[AffineExpr] {
        fields!(self, ctx, AttrData::AffineMap { results, .. } => results)
    }

    /// Whether the results are the dimensions, in order.
    pub fn is_identity(self, ctx: &Context) -> bool {
        let in_order = (0..).take(self.num_dims(ctx)).map(AffineExprKind::Dim);
        self.results(ctx).iter().map(|result| result.kind(ctx)).eq(in_order)
    }

    /// Whether it has no symbols, and the results are different dimensions.
    pub fn is_projected_permutation(self, ctx: &Context) -> bool {
        let mut used = vec![false; self.num_dims(ctx)];
        self.num_symbols(ctx) == 0
            && self.results(ctx).iter().all(|result| match result.kind(ctx) {
                AffineExprKind::Dim(position) => {
                    !std::mem::replace(&mut used[position as usize], true)
                }
                _ => false,
            })
    }

    /// Whether it has no symbols, and the results are the dimensions in some order.
    pub fn is_permutation(self, ctx: &Context) -> bool {
        self.results(ctx).len() == self.num_dims(ctx) && self.is_projected_permutation(ctx)
    }

    /// The results for these inputs. `None` where [`AffineExpr::evaluate`] fails.
    pub fn evaluate(self, ctx: &Context, dims: &[i64], symbols: &[i64]) -> Option<Vec<i64>> {
        self.results(ctx).iter().map(|result| result.evaluate(ctx, dims, symbols)).collect()
    }

    /// This map applied to the results of `inner`. Its symbols come before those of `inner`.
    ///
    /// # Panics
    /// Unless `inner` has a result for each dimension.
    #[track_caller]
    pub fn compose(self, ctx: &Context, inner: Self) -> Self {
        assert!(
            inner.results(ctx).len() == self.num_dims(ctx),
            "the results do not match the dimensions"
        );
        let (own, all) = (self.num_symbols(ctx), self.num_symbols(ctx) + inner.num_symbols(ctx));
        let shifted: Vec<_> =
            (own..all).map(|position| AffineExpr::symbol(ctx, position as u32)).collect();
        let dims: Vec<_> =
            inner.results(ctx).iter().map(|result| result.replace(ctx, &[], &shifted)).collect();
        let results: Vec<_> =
            self.results(ctx).iter().map(|result| result.replace(ctx, &dims, &[])).collect();
        Self::new(ctx, inner.num_dims(ctx), all, &results)
    }
}

view! {
    /// `affine_set<(d0) : (d0 >= 0)>`. A set is its own attribute.
    IntegerSet(Attribute): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::IntegerSet { .. }))
}

/// MLIR's name for an [`IntegerSet`] as an attribute.
pub type IntegerSetAttr = IntegerSet;

impl IntegerSet {
    /// The points where each expression is zero, if its flag is set, or else at least zero. With
    /// no constraints it has the one constraint `0 == 0`.
    ///
    /// # Panics
    /// If a constraint uses a dimension or a symbol past these counts.
    #[track_caller]
    pub fn new(
        ctx: &Context,
        num_dims: usize,
        num_symbols: usize,
        constraints: &[(AffineExpr, bool)],
    ) -> Self {
        let (dims, symbols) =
            check_inputs(ctx, num_dims, num_symbols, constraints.iter().map(|pair| pair.0));
        let constraints = match constraints {
            [] => vec![(AffineExpr::constant(ctx, 0), true)].into(),
            _ => constraints.into(),
        };
        AttrData::IntegerSet { dims, symbols, constraints }.intern(ctx)
    }

    /// The set itself, as `IntegerSetAttr` gives it in MLIR.
    pub fn value(self, _: &Context) -> Self {
        self
    }

    /// The number of dimensions.
    pub fn num_dims(self, ctx: &Context) -> usize {
        fields!(self, ctx, AttrData::IntegerSet { dims, .. } => *dims as usize)
    }

    /// The number of symbols.
    pub fn num_symbols(self, ctx: &Context) -> usize {
        fields!(self, ctx, AttrData::IntegerSet { symbols, .. } => *symbols as usize)
    }

    /// Each expression, beside whether it must equal zero rather than be at least zero.
    pub fn constraints(self, ctx: &Context) -> &[(AffineExpr, bool)] {
        fields!(self, ctx, AttrData::IntegerSet { constraints, .. } => constraints)
    }
}

view! {
    /// `strided<[4, 1], offset: ?>`: the layout of a memref.
    StridedLayoutAttr(Attribute): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::Strided { .. }))
}

impl StridedLayoutAttr {
    /// A layout. Any of the numbers may be [`DYNAMIC`](crate::types::DYNAMIC).
    pub fn new(ctx: &Context, offset: i64, strides: &[i64]) -> Self {
        AttrData::Strided { offset, strides: strides.into() }.intern(ctx)
    }

    /// The position of the first element.
    pub fn offset(self, ctx: &Context) -> i64 {
        fields!(self, ctx, AttrData::Strided { offset, .. } => *offset)
    }

    /// The distance between neighbours along each dimension.
    pub fn strides(self, ctx: &Context) -> &[i64] {
        fields!(self, ctx, AttrData::Strided { strides, .. } => strides)
    }
}
