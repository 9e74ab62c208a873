//! The checks that the definitions cannot state.

use opsmith::attributes::{AffineMapAttr, StridedLayoutAttr};
use opsmith::interfaces::CastOpInterfaceMethods;
use opsmith::types::{BaseMemRefType, DYNAMIC, MemRefType};
use opsmith::{Context, Ir, NativeTrait, Op, Result, Type, Value, Verify};

use super::{AllocOp, AllocaOp, CastOp, LoadOp, StoreOp};

fn layout_symbols(ctx: &Context, ty: MemRefType) -> usize {
    let Some(layout) = ty.layout(ctx) else { return 0 };
    if let Some(strided) = layout.cast::<StridedLayoutAttr>(ctx) {
        let offset = strided.offset(ctx);
        return strided.strides(ctx).iter().chain([&offset]).filter(|&&n| n == DYNAMIC).count();
    }
    layout.cast::<AffineMapAttr>(ctx).map_or(0, |map| map.num_symbols(ctx))
}

fn verify_allocation(ir: &Ir, op: Op, ty: MemRefType, sizes: &[Value]) -> Result<()> {
    let (wanted, given) = (ty.num_dynamic_dims(ir), sizes.len());
    if wanted != given {
        let message = format!("incorrect number of dynamic sizes, has {given}, expected {wanted}");
        return Err(op.error(ir, message));
    }
    let (wanted, given) = (layout_symbols(ir, ty), op.num_operands(ir) - sizes.len());
    if wanted != given {
        return Err(op.error(ir, format!(
            "symbol operand count does not equal memref symbol count: expected {wanted}, got {given}"
        )));
    }
    Ok(())
}

impl Verify for AllocOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_allocation(ir, *self, self.memref_type(ir), &self.dynamic_sizes(ir))
    }
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let is_scope = |op: Op| op.info(ir).might_have_trait(NativeTrait::AutomaticAllocationScope);
        if !self.ancestors(ir).any(is_scope) {
            let message = "requires an ancestor op with AutomaticAllocationScope trait";
            return Err(self.error(ir, message));
        }
        verify_allocation(ir, *self, self.memref_type(ir), &self.dynamic_sizes(ir))
    }
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (rank, given) = (self.memref_type(ir).rank(ir), self.num_operands(ir) - 1);
        if rank != given {
            let message =
                format!("incorrect number of indices for load, expected {rank} but got {given}");
            return Err(self.error(ir, message));
        }
        Ok(())
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.memref_type(ir).rank(ir) != self.num_operands(ir) - 2 {
            return Err(self.error(ir, "store index operand count not equal to memref rank"));
        }
        Ok(())
    }
}

/// Whether two sizes, strides or offsets can be the same at run time.
fn may_agree(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

pub(super) fn shapes_may_agree(ctx: &Context, a: MemRefType, b: MemRefType) -> bool {
    let (a, b) = (a.shape(ctx), b.shape(ctx));
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| may_agree(a, b))
}

fn layouts_may_agree(ctx: &Context, a: MemRefType, b: MemRefType) -> bool {
    if a.layout(ctx) == b.layout(ctx) {
        return true;
    }
    let (Some(first), Some(second)) = (a.strides_and_offset(ctx), b.strides_and_offset(ctx)) else {
        return false;
    };
    may_agree(first.1, second.1) && first.0.iter().zip(&second.0).all(|(&a, &b)| may_agree(a, b))
}

impl CastOpInterfaceMethods for CastOp {
    fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let ([from], [to]) = (inputs, outputs) else { return false };
        let contents = |ty: &Type| {
            ty.cast::<BaseMemRefType>(ctx).map(|ty| (ty.element_type(ctx), ty.memory_space(ctx)))
        };
        if contents(from).is_none() || contents(from) != contents(to) {
            return false;
        }
        match (from.cast::<MemRefType>(ctx), to.cast::<MemRefType>(ctx)) {
            (Some(from), Some(to)) => {
                shapes_may_agree(ctx, from, to) && layouts_may_agree(ctx, from, to)
            }
            (from, to) => from.is_some() || to.is_some(),
        }
    }
}
