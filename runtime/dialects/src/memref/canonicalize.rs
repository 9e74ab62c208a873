//! Looks through casts, makes sizes static, and erases what has no effect.

use opsmith::attributes::IntegerAttr;
use opsmith::types::{DYNAMIC, MemRefType, ShapedType};
use opsmith::{Attribute, Builder, Canonicalize, Fold, Folded, Ir, List, Op, Type, Use, Value};

use super::verify::shapes_may_agree;
use super::*;

/// The ranked buffer that `value` is a cast of.
fn cast_source(ir: &Ir, value: Value) -> Option<(Value, MemRefType)> {
    let source = value.defined_by::<CastOp>(ir)?.source(ir);
    Some((source, source.ty(ir).cast(ir)?)).filter(|_| source != value)
}

/// Makes an operand of `op` the source of its cast, if `is_valid` holds of that type.
fn skip_cast(
    ir: &mut Ir,
    op: Op,
    position: usize,
    is_valid: impl FnOnce(&Ir, MemRefType) -> bool,
) -> Option<Folded> {
    let (source, _) =
        cast_source(ir, op.operand(ir, position)).filter(|&(_, ty)| is_valid(ir, ty))?;
    op.set_operand(ir, position, source);
    Some(Folded::InPlace)
}

impl Fold for LoadOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        skip_cast(ir, *self, 0, |_, _| true)
    }
}

impl Fold for StoreOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        skip_cast(ir, *self, 1, |_, _| true)
    }
}

impl Fold for DeallocOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        skip_cast(ir, *self, 0, |_, _| true)
    }
}

impl Fold for CastOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        use opsmith::interfaces::CastOpInterfaceMethods;
        let to = self.dest(ir).ty(ir);
        skip_cast(ir, *self, 0, |ir, from| Self::are_cast_compatible(ir, &[from.into()], &[to]))
    }
}

impl Fold for CopyOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        (0..2).find_map(|position| {
            let other = self.operand(ir, 1 - position).ty(ir).cast::<MemRefType>(ir);
            skip_cast(ir, *self, position, |ir, ty| {
                other.is_none_or(|other| shapes_may_agree(ir, ty, other))
            })
        })
    }
}

impl Fold for DimOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        self.known_size(ir).or_else(|| skip_cast(ir, *self, 0, |ir, ty| ty.rank(ir) > 0))
    }
}

impl DimOp {
    fn known_size(self, ir: &Ir) -> Option<Folded> {
        let (ty, index) = self.dimension(ir)?;
        let shape = ty.shape(ir);
        if shape[index] != DYNAMIC {
            return Some(IntegerAttr::new(ir, Type::INDEX, shape[index]).into());
        }
        let maker = self.source(ir).defining_op(ir)?;
        let earlier = shape[..index].iter().filter(|&&size| size == DYNAMIC).count();
        (maker.is::<AllocOp>(ir) || maker.is::<AllocaOp>(ir))
            .then(|| maker.operand(ir, earlier).into())
    }
}

impl Canonicalize for CopyOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        let is_empty = |ty: Type| {
            ty.cast::<ShapedType>(b).is_some_and(|ty| ty.has_rank(b) && ty.shape(b).contains(&0))
        };
        let does_nothing =
            self.source(b) == self.target(b) || self.operand_types(b).into_iter().any(is_empty);
        does_nothing.then(|| b.erase(self)).is_some()
    }
}

/// Erases a buffer that is only written and freed.
fn erase_unread(b: &mut Builder<'_>, op: Op) -> bool {
    let buffer = op.result(b, 0);
    let is_blind = |Use { user, position, .. }: Use| {
        user.is::<DeallocOp>(b) || user.is::<StoreOp>(b) && position == 1
    };
    if !buffer.iter_uses(b).all(is_blind) {
        return false;
    }
    buffer.users(b).into_iter().chain([op]).for_each(|op| b.erase(op));
    true
}

/// Puts constant sizes into the type, and casts back to the old one.
fn make_sizes_static(b: &mut Builder<'_>, op: Op, ty: MemRefType, sizes_group: usize) -> bool {
    let (mut shape, mut dynamic) = (ty.shape(b).to_vec(), List::new());
    let unknown = shape.iter_mut().filter(|size| **size == DYNAMIC);
    for (size, value) in unknown.zip(op.operand_group(b, sizes_group)) {
        match known_int(b, value).and_then(|known| known.to_i64()) {
            Some(known @ 0..) => *size = known,
            _ => dynamic.push(value),
        }
    }
    if shape == ty.shape(b) {
        return false;
    }
    let (copy, new_type) = (b.create(&op.state(b)), ty.with_shape(b, &shape));
    let buffer = copy.result(b, 0);
    copy.set_operand_group(b, sizes_group, &dynamic);
    buffer.set_type(b, new_type);
    let cast = CastOp::build(b, ty, buffer).dest(b);
    b.replace(op, &[cast]);
    true
}

impl Canonicalize for AllocOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        erase_unread(b, *self)
            || make_sizes_static(b, *self, self.memref_type(b), Self::DYNAMIC_SIZES_GROUP)
    }
}

impl Canonicalize for AllocaOp {
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        erase_unread(b, *self)
            || make_sizes_static(b, *self, self.memref_type(b), Self::DYNAMIC_SIZES_GROUP)
    }
}
