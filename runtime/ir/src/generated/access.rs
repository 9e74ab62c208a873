//! What the accessors of ops call.

use opsmith_schema::Arity;

use super::codec::{Codec, Dense};
use super::{IntoAttr, encode_given};
use crate::types::TypeCast;
use crate::{Attribute, Block, Ir, List, Op, Region, Value};

/// The value of an attribute or a property, or else its default.
#[inline]
#[track_caller]
pub fn get<C: Codec>(op: Op, ir: &Ir, slot: usize) -> C::Get<'_> {
    match C::decode(ir, op.slot(ir, slot).or_else(|| default(op, ir, slot))) {
        Some(value) => value,
        None => invalid(op, ir, &format_args!("`{}`", op.info(ir).slot_names()[slot].as_str(ir))),
    }
}

#[inline(never)]
fn default(op: Op, ir: &Ir, slot: usize) -> Option<Attribute> {
    crate::predicate::slot_default(ir, op.info(ir), slot)
}

/// The value of a `DerivedAttr`.
#[track_caller]
pub fn derived<T: crate::predicate::FromDatum>(op: Op, ir: &Ir, index: usize) -> T {
    match crate::predicate::derived(ir, op, index) {
        Some(value) => value,
        None => invalid(op, ir, &"a derived attribute"),
    }
}

/// Sets an attribute or a property.
#[inline]
#[track_caller]
pub fn set<C: Codec>(op: Op, ir: &mut impl AsMut<Ir>, slot: usize, value: C::Set<'_>) {
    let ir = ir.as_mut();
    let held = C::encode(ir, value);
    op.set_slot(ir, slot, held);
}

/// The same, from the value or its attribute.
#[inline]
#[track_caller]
pub fn set_given<A: Into<Attribute>>(
    op: Op,
    ir: &mut impl AsMut<Ir>,
    slot: usize,
    value: impl IntoAttr<A>,
) {
    let ir = ir.as_mut();
    let held = encode_given(ir, value);
    op.set_slot(ir, slot, held);
}

/// The type of a value, whose constraint says that it is a `T`.
#[inline]
#[track_caller]
pub fn type_of<T: TypeCast>(op: Op, ir: &Ir, value: Value) -> T {
    let ty = value.ty(ir);
    match ty.cast(ir) {
        Some(view) => view,
        None => invalid(op, ir, &format_args!("the type `{}`", ty.display(ir))),
    }
}

/// [`type_of`] the operand at `position`.
#[inline]
#[track_caller]
pub fn operand_type<T: TypeCast>(op: Op, ir: &Ir, position: usize) -> T {
    type_of(op, ir, op.operand(ir, position))
}

/// [`type_of`] the result at `position`.
#[inline]
#[track_caller]
pub fn result_type<T: TypeCast>(op: Op, ir: &Ir, position: usize) -> T {
    type_of(op, ir, op.result(ir, position))
}

#[cold]
#[track_caller]
pub(super) fn invalid(op: Op, ir: &Ir, what: &dyn std::fmt::Display) -> ! {
    let name = op.info(ir).name();
    panic!("{what} of this `{name}` does not meet its definition; verify the op first")
}

/// The operand of a group that has exactly one.
#[inline]
#[track_caller]
pub fn operand(op: Op, ir: &Ir, group: usize) -> Value {
    match optional_operand(op, ir, group) {
        Some(value) => value,
        None => invalid(op, ir, &"the number of operands"),
    }
}

/// The operand of a group that has at most one.
#[inline]
#[track_caller]
pub fn optional_operand(op: Op, ir: &Ir, group: usize) -> Option<Value> {
    op.operand_range(ir, group).next().map(|position| op.operand(ir, position))
}

/// The result of a group that has exactly one.
#[inline]
#[track_caller]
pub fn result(op: Op, ir: &Ir, group: usize) -> Value {
    match optional_result(op, ir, group) {
        Some(value) => value,
        None => invalid(op, ir, &"the number of results"),
    }
}

/// The result of a group that has at most one.
#[inline]
#[track_caller]
pub fn optional_result(op: Op, ir: &Ir, group: usize) -> Option<Value> {
    op.result_range(ir, group).next().map(|position| op.result(ir, position))
}

/// The slot with the sizes of the lists of a `VariadicOfVariadic`.
fn sizes_slot(op: Op, ir: &Ir, group: usize) -> usize {
    match op.info(ir).desc().map(|desc| desc.operands[group].arity) {
        Some(Arity::VariadicOfVariadic(slot)) => slot as usize,
        _ => unreachable!("the accessor was generated from this description"),
    }
}

/// The lists of a `VariadicOfVariadic`.
#[track_caller]
pub fn operand_lists(op: Op, ir: &Ir, group: usize) -> Vec<List<Value>> {
    let mut values = op.operand_group(ir, group).into_iter();
    let sizes = get::<Dense<i32>>(op, ir, sizes_slot(op, ir, group));
    sizes.iter().map(|&size| values.by_ref().take(size.max(0) as usize).collect()).collect()
}

/// Sets the lists of a `VariadicOfVariadic`.
#[track_caller]
pub fn set_operand_lists(op: Op, ir: &mut Ir, group: usize, lists: &[&[Value]]) {
    op.set_operand_group(ir, group, &lists.concat());
    let sizes = super::sizes(ir, lists);
    op.set_slot(ir, sizes_slot(op, ir, group), sizes);
}

/// The block of a region that has exactly one.
#[inline]
#[track_caller]
pub fn only_block(op: Op, ir: &Ir, region: usize) -> Block {
    match op.region(ir, region).entry(ir) {
        Some(block) => block,
        None => invalid(op, ir, &"the number of blocks"),
    }
}

/// The regions from `first` on.
#[track_caller]
pub fn regions_from(op: Op, ir: &Ir, first: usize) -> List<Region> {
    op.regions(ir).into_iter().skip(first).collect()
}

/// The successors from `first` on.
#[track_caller]
pub fn successors_from(op: Op, ir: &Ir, first: usize) -> List<Block> {
    op.successors(ir).into_iter().skip(first).collect()
}

/// Replaces the successors from `first` on.
#[track_caller]
pub fn set_successors_from(op: Op, ir: &mut Ir, first: usize, blocks: &[Block]) {
    let mut all = op.successors(ir);
    all.truncate(first);
    all.extend_from_slice(blocks);
    op.set_successors(ir, &all);
}
