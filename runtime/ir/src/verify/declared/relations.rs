//! The native traits that relate the types of operands and results.

use opsmith_schema::NativeTrait as N;

use super::{Count, Subject};
use crate::predicate::{Shape, broadcast};
use crate::types::{DYNAMIC, RankedTensorType, TensorType, VectorType};
use crate::{Context, List, Result, Type};

const AT_LEAST_ONE: Count = Count { least: 1, is_exact: false };

/// Whether [`Subject::check_native`] checks anything for the trait. The others are only claims, or
/// are part of the structure that every op is checked for.
pub(super) fn has_check(native: N) -> bool {
    !matches!(
        native,
        N::AffineScope
            | N::AlwaysSpeculatable
            | N::AutomaticAllocationScope
            | N::Commutative
            | N::ConstantLike
            | N::DistinctObjects
            | N::HasOnlyGraphRegion
            | N::HasParallelRegion
            | N::Idempotent
            | N::Involution
            | N::IsolatedFromAbove
            | N::MemRefsNormalizable
            | N::NoTerminator
            | N::RecursivelySpeculatable
            | N::RecursiveMemoryEffects
            | N::ReturnLike
            | N::Scalarizable
            | N::SymbolTable
            | N::Tensorizable
            | N::Terminator
            | N::Vectorizable
    )
}

impl Subject<'_> {
    pub(super) fn check_native(self, native: N) -> Result<()> {
        let of_results = |test: fn(Type) -> bool, message| {
            let element = |result: crate::Value| scalar_of(self.ir, result.ty(self.ir));
            self.require(self.op.iter_results(self.ir).map(element).all(test), message)
        };
        match native {
            N::SingleBlock => self.check_single_block(),
            N::NoRegionArguments => self.check_no_region_arguments(),
            N::ResultsAreBoolLike => of_results(
                |ty| ty.is_integer() && ty.bit_width() == Some(1),
                "requires a bool result type",
            ),
            N::ResultsAreFloatLike => of_results(Type::is_float, "requires a floating point type"),
            N::ResultsAreSignlessIntegerLike => of_results(
                |ty| ty.is_signless_integer() || ty.is_index(),
                "requires an integer or index type",
            ),
            _ if self.has_one_type() => Ok(()),
            _ => self.check_relation(
                native,
                &self.op.operand_types(self.ir),
                &self.op.result_types(self.ir),
            ),
        }
    }

    /// Whether there are operands and results and all have one type, which meets every relation.
    #[inline]
    fn has_one_type(self) -> bool {
        let Self { ir, op, .. } = self;
        let (operands, mut results) = (op.iter_operands(ir), op.iter_results(ir));
        let Some(ty) = results.next().map(|result| result.ty(ir)) else { return false };
        operands.len() > 0 && operands.chain(results).all(|value| value.ty(ir) == ty)
    }

    fn require(self, holds: bool, message: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(message)) }
    }

    fn check_relation(self, native: N, operands: &[Type], results: &[Type]) -> Result<()> {
        let ctx: &Context = self.ir;
        let needs_result = matches!(
            native,
            N::SameOperandsAndResultElementType
                | N::SameOperandsAndResultShape
                | N::SameOperandsAndResultType
        );
        let needs_operand = needs_result
            || matches!(
                native,
                N::SameOperandsAndResultRank | N::SameOperandsElementType | N::SameOperandsShape
            );
        if needs_operand && operands.is_empty() {
            return Err(self.wrong_operands(AT_LEAST_ONE));
        }
        if needs_result && results.is_empty() {
            return Err(self.wrong_count(AT_LEAST_ONE, "result"));
        }
        let all = || results.iter().chain(operands).copied();
        let element = |ty| Shape::element_or_self(ctx, ty);
        match native {
            N::SameTypeOperands => self
                .require(all_equal(operands.iter()), "requires all operands to have the same type"),
            N::SameOperandsElementType => self.require(
                all_equal(operands.iter().copied().map(element)),
                "requires the same element type for all operands",
            ),
            N::SameOperandsAndResultElementType => self.require(
                all_equal(all().map(element)),
                "requires the same element type for all operands and results",
            ),
            N::SameOperandsShape => self.require(
                shapes_agree(ctx, operands.iter().copied()),
                "requires the same shape for all operands",
            ),
            N::SameOperandsAndResultShape => self.require(
                shapes_agree(ctx, all()),
                "requires the same shape for all operands and results",
            ),
            N::SameOperandsAndResultType => {
                all().try_for_each(|ty| self.check_same_type(results[0], ty))
            }
            N::SameOperandsAndResultRank => self.check_ranks(operands, results),
            N::Elementwise => self.check_elementwise(operands, results),
            N::ResultsBroadcastableShape => self.check_broadcast(operands, results),
            _ => Ok(()),
        }
    }

    fn check_same_type(self, first: Type, ty: Type) -> Result<()> {
        let ctx: &Context = self.ir;
        let is_alike = Shape::element_or_self(ctx, first) == Shape::element_or_self(ctx, ty)
            && Shape::are_compatible(ctx, first, ty);
        self.require(is_alike, "requires the same type for all operands and results")?;
        let encoding =
            |ty: Type| ty.cast::<RankedTensorType>(ctx).map(|tensor| tensor.encoding(ctx));
        let differs = matches!((encoding(first), encoding(ty)), (Some(wanted @ Some(_)), Some(found)) if wanted != found);
        self.require(!differs, "requires the same encoding for all operands and results")
    }

    fn check_ranks(self, operands: &[Type], results: &[Type]) -> Result<()> {
        let rank = |&ty: &Type| Some(Shape::of(self.ir, ty)?.dims?.len());
        self.require(
            all_equal(operands.iter().filter_map(rank)),
            "operands don't have matching ranks",
        )?;
        self.require(
            all_equal(operands.iter().chain(results).filter_map(rank)),
            "result type has different rank than operands",
        )
    }

    fn check_elementwise(self, operands: &[Type], results: &[Type]) -> Result<()> {
        let ctx: &Context = self.ir;
        let mapped = |types: &[Type]| {
            types.iter().copied().filter(|&ty| is_container(ctx, ty)).collect::<List<_>>()
        };
        let (inputs, outputs) = (mapped(operands), mapped(results));
        if inputs.is_empty() {
            return self.require(
                outputs.is_empty(),
                "if a result is non-scalar, then at least one operand must be non-scalar",
            );
        }
        self.require(
            !outputs.is_empty(),
            "if an operand is non-scalar, then there must be at least one non-scalar result",
        )?;
        self.require(
            outputs.len() == results.len(),
            "if an operand is non-scalar, then all results must be non-scalar",
        )?;
        let all = || inputs.iter().chain(&outputs).copied();
        self.require(
            all_equal(all().map(|ty| std::mem::discriminant(&ty.kind(ctx))))
                && shapes_agree(ctx, all()),
            "all non-scalar operands/results must have the same shape and base type",
        )
    }

    fn check_broadcast(self, operands: &[Type], results: &[Type]) -> Result<()> {
        let ctx: &Context = self.ir;
        let has = |test: fn(Type, &Context) -> bool| {
            operands.iter().chain(results).any(|&ty| test(ty, ctx))
        };
        if has(Type::is::<TensorType>) && has(Type::is::<VectorType>) {
            return Err(crate::Diagnostic::error(
                ctx,
                self.op.location(self.ir),
                "cannot broadcast vector with tensor",
            ));
        }
        let dims = |ty: &Type| Some(ty.cast::<RankedTensorType>(ctx)?.shape(ctx));
        let mut shapes = operands.iter().filter_map(dims).peekable();
        if shapes.peek().is_none() {
            return Ok(());
        }
        let Some(shape) = shapes.try_fold(Vec::new(), |shape, next| broadcast(&shape, next)) else {
            return Err(self.error("operands don't have broadcast-compatible shapes"));
        };
        let fits = |result: &&[i64]| {
            Shape::dims_agree(&shape, &result[result.len().saturating_sub(shape.len())..])
        };
        let Some(result) = results.iter().filter_map(dims).find(|result| !fits(result)) else {
            return Ok(());
        };
        let (result, shape) = (shape_text(result), shape_text(&shape));
        Err(self.error(format_args!(
            "result type '{result}' not broadcast compatible with broadcasted operands's shapes '{shape}'"
        )))
    }
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn is_container(ctx: &Context, ty: Type) -> bool {
    ty.is::<VectorType>(ctx) || ty.is::<TensorType>(ctx)
}

/// What is inside a vector, a tensor, or a tensor of vectors.
fn scalar_of(ctx: &Context, mut ty: Type) -> Type {
    while is_container(ctx, ty) {
        ty = ty.element_type_or_self(ctx);
    }
    ty
}

/// Whether none of the types is shaped, or all are and one shape fits them all.
fn shapes_agree(ctx: &Context, types: impl Iterator<Item = Type> + Clone) -> bool {
    let is_scalable =
        |ty: Type| ty.cast::<VectorType>(ctx).is_some_and(|vector| vector.is_scalable(ctx));
    if !all_equal(types.clone().map(|ty| (Shape::of(ctx, ty).is_some(), is_scalable(ty)))) {
        return false;
    }
    let mut ranked = types.filter_map(|ty| Shape::of(ctx, ty)?.dims);
    let Some(mut known) = ranked.next().map(|dims| List::from_slice(&dims)) else { return true };
    ranked.all(|dims| {
        let agree = Shape::dims_agree(&known, &dims);
        known
            .iter_mut()
            .zip(&*dims)
            .filter(|(known, _)| **known == DYNAMIC)
            .for_each(|(known, &dim)| *known = dim);
        agree
    })
}

fn shape_text(shape: &[i64]) -> String {
    let dims =
        shape.iter().map(|&dim| if dim == DYNAMIC { "?".to_owned() } else { dim.to_string() });
    dims.collect::<Vec<_>>().join("x")
}
