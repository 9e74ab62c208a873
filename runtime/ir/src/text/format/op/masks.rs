//! Types that the declarations fix even though the function that computes them is absent.
//!
//! A comparison names a C++ function for its result type. But if the op keeps shapes and the
//! result can hold only `i1`, that type is its source with `i1` for an element. This gives such
//! ops their custom form in a dialect without hooks.

use opsmith_schema::format::{Groups, OpFormat, Part, TypeSource, Values};
use opsmith_schema::{Arity, GroupDesc, HookId, NativeTrait, OpDesc};

use crate::context::Context;
use crate::predicate;
use crate::registry::{DialectPart, OpInfo};
use crate::types::{ShapedType, Type};

/// A single operand or result whose type is the [`mask_of`] another's.
pub(super) struct Mask {
    /// Its index among the operand groups and then the result groups.
    pub index: usize,
    pub target: Values,
    pub source: Values,
    /// The hooks that this does without.
    pub hooks: Vec<HookId>,
}

pub(super) fn mask_of(ctx: &Context, ty: Type) -> Type {
    ty.cast::<ShapedType>(ctx)
        .map_or(Type::I1, |shaped| shaped.with_element_type(ctx, Type::I1).into())
}

pub(super) fn find(ctx: &Context, info: &OpInfo, desc: &OpDesc, format: &OpFormat) -> Box<[Mask]> {
    let keeps_shapes = info.has_trait(NativeTrait::Elementwise)
        || info.has_trait(NativeTrait::SameOperandsAndResultShape);
    let Some(part) = info.part().filter(|_| keeps_shapes) else { return Box::default() };
    let operands = (0..).map(|index| Values::Operands(Groups::One(index))).zip(&desc.operands);
    let results = (0..).map(|index| Values::Results(Groups::One(index))).zip(&desc.results);
    let groups: Vec<_> = operands.chain(results).collect();
    let is_single =
        |of| groups.iter().any(|&(found, group)| found == of && group.arity == Arity::Single);
    let mask = |(index, source): (usize, &TypeSource)| {
        let &TypeSource::Derived { from: Part::Types(source), transform: Some(ref expr) } = source
        else {
            return None;
        };
        let ((target, group), hooks) = (groups[index], expr.hooks());
        let is_absent = hooks.iter().any(|&id| part.hook(id).is_none());
        (is_absent && is_single(source) && is_single(target) && holds_only_bits(ctx, part, group))
            .then_some(Mask { index, target, source, hooks })
    };
    format.operand_types.iter().chain(&format.result_types).enumerate().filter_map(mask).collect()
}

fn holds_only_bits(ctx: &Context, part: &DialectPart, group: &GroupDesc) -> bool {
    let verdict = |ty: Type| predicate::meets(ctx, part, group.constraint, ty.into()).ok();
    let others = [
        Type::I8,
        Type::I16,
        Type::I32,
        Type::I64,
        Type::INDEX,
        Type::F16,
        Type::BF16,
        Type::F32,
        Type::F64,
    ];
    verdict(Type::I1) == Some(true) && others.into_iter().all(|ty| verdict(ty) == Some(false))
}
