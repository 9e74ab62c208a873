//! What the builders of ops call.

use opsmith_schema::{GroupSizes, NativeTrait, OpDesc};

use super::codec::{Codec, Dense};
use super::{GeneratedOp, Id};
use crate::interfaces::InferTypeOpInterface;
use crate::registry::OpInfo;
use crate::{
    Attribute, Block, Builder, Context, Diagnostic, Op, OpParts, OpState, Region, Result, Type,
    Value,
};

/// With these traits a region's one block is valid while it is empty, so the builder adds it.
const PLAIN_BODY: [NativeTrait; 3] =
    [NativeTrait::SingleBlock, NativeTrait::NoRegionArguments, NativeTrait::NoTerminator];

/// The arguments of a builder: the operand groups, the first slots, the groups of result types,
/// the successor groups and the number of regions. No result types at all are to be inferred.
pub struct Parts<'a>(
    pub &'a [&'a [Value]],
    pub &'a [Option<Attribute>],
    pub &'a [&'a [Type]],
    pub &'a [&'a [Block]],
    pub usize,
);

/// Builds an op that has only single operands, attributes and single results of known types.
#[inline]
#[track_caller]
pub fn build_plain<
    T: GeneratedOp,
    const OPERANDS: usize,
    const SLOTS: usize,
    const RESULTS: usize,
>(
    builder: &mut Builder<'_>,
    operands: [Value; OPERANDS],
    slots: [Option<Attribute>; SLOTS],
    results: [Type; RESULTS],
) -> T {
    T::wrap(build_from_slices(builder, &T::OPSMITH_ID, &operands, &slots, &results))
}

#[inline]
#[track_caller]
fn build_from_slices(
    builder: &mut Builder<'_>,
    id: &Id,
    operands: &[Value],
    slots: &[Option<Attribute>],
    results: &[Type],
) -> Op {
    let bare = OpParts::new(id.0.op_name(builder, id.1), builder.location());
    builder.create_from(&OpParts { operands, slots, results, ..bare })
}

/// The type of `value`, with no dereferencing for rustc to work out.
#[inline]
#[track_caller]
pub fn same_type(builder: &Builder<'_>, value: Value) -> Type {
    value.ty(builder)
}

/// What a slot holds unless the builder is given a value.
pub fn filled(ctx: &Context, id: &Id, slot: usize) -> Option<Attribute> {
    crate::predicate::slot_default(ctx, id.0.op_name(ctx, id.1).info(ctx), slot)
}

/// Builds an op. If its operands are such that the definition gives no result types, those are
/// `none`, and verifying the op tells what is wrong.
#[track_caller]
pub fn build<T: GeneratedOp>(builder: &mut Builder<'_>, parts: &Parts<'_>) -> T {
    T::wrap(build_by_id(builder, &T::OPSMITH_ID, parts))
}

#[track_caller]
fn build_by_id(builder: &mut Builder<'_>, id: &Id, parts: &Parts<'_>) -> Op {
    let (mut state, infer) = state(builder, id, parts);
    if infer {
        let info = state.name.info(builder);
        state.results = infer_declared(builder, info, &state)
            .unwrap_or_else(|_| desc(info).results.iter().map(|_| Type::NONE).collect());
    }
    builder.create(&state)
}

/// Builds an op whose result types come from a hook, which can be absent or refuse.
#[track_caller]
pub fn try_build<T: GeneratedOp>(builder: &mut Builder<'_>, parts: &Parts<'_>) -> Result<T> {
    try_build_by_id(builder, &T::OPSMITH_ID, parts).map(T::wrap)
}

#[track_caller]
fn try_build_by_id(builder: &mut Builder<'_>, id: &Id, parts: &Parts<'_>) -> Result<Op> {
    let (mut state, _) = state(builder, id, parts);
    let info = state.name.info(builder);
    let inferred = match info.interface::<InferTypeOpInterface>() {
        Some(methods) => (methods.infer_return_types)(builder, &state.parts()),
        None => infer_declared(builder, info, &state).map_err(|reason| {
            let message = format!("'{}' op failed to infer its result types: {reason}", id.2);
            Diagnostic::error(builder, state.location, message)
        }),
    };
    state.results =
        inferred.inspect_err(|_| state.regions.iter().for_each(|region| region.erase(builder)))?;
    Ok(builder.create(&state))
}

fn desc(info: &OpInfo) -> &OpDesc {
    info.desc().expect("a generated op is registered")
}

fn infer_declared(
    builder: &Builder<'_>,
    info: &OpInfo,
    state: &OpState,
) -> Result<crate::List<Type>, String> {
    if desc(info).inferred_results.is_none() {
        return Err("its `InferTypeOpInterface` hook is not supplied".to_owned());
    }
    let types: crate::List<Type> = state.operands.iter().map(|value| value.ty(builder)).collect();
    crate::predicate::infer_result_types(builder, info, &types, &state.slots)
        .map_err(|fault| fault.to_string())
}

/// The op's state, and whether the result types are still to be inferred.
#[inline]
fn state(builder: &mut Builder<'_>, id: &Id, parts: &Parts<'_>) -> (OpState, bool) {
    let Parts(operands, slots, results, successors, regions) = *parts;
    let desc = &id.0.part(builder).desc().ops[id.1 as usize];
    let mut state = OpState::new(id.0.op_name(builder, id.1), builder.location());
    flatten(operands, &mut state.operands);
    flatten(results, &mut state.results);
    flatten(successors, &mut state.successors);
    flatten(&[slots], &mut state.slots);
    if let GroupSizes::Segments(slot) = desc.operand_sizes {
        state.set_slot(slot as usize, sizes(builder, operands));
    }
    if let GroupSizes::Segments(slot) = desc.result_sizes {
        state.set_slot(slot as usize, sizes(builder, results));
    }
    let infer = results.is_empty() && !desc.results.is_empty();
    add_regions(builder, &mut state, regions);
    (state, infer)
}

#[inline]
pub(crate) fn add_regions(builder: &mut Builder<'_>, state: &mut OpState, count: usize) {
    for _ in 0..count {
        let (region, info) = (Region::new(builder), state.name.info(builder));
        if PLAIN_BODY.iter().all(|&native| info.has_trait(native)) {
            region.add_block(builder, &[]);
        }
        state.regions.push(region);
    }
}

#[inline]
fn flatten<T: Copy>(groups: &[&[T]], all: &mut crate::List<T>) {
    for group in groups {
        for &item in *group {
            all.push(item);
        }
    }
}

/// The length of each group, as a dense array.
pub fn sizes<T>(ctx: &Context, groups: &[&[T]]) -> Option<Attribute> {
    let length = |group: &&[T]| i32::try_from(group.len()).expect("a group has under 2^31 items");
    Dense::<i32>::encode(ctx, &groups.iter().map(length).collect::<crate::List<i32>>())
}
