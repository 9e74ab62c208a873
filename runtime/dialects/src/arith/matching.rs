//! Looks at how a value is made.

use opsmith::{Ir, Op, OpCast, Type, Value};

use super::{XOrIOp, known_int};

/// In a graph region an op may use its own result, and then no rule about it would end.
fn defining<T: OpCast>(ir: &Ir, value: Value) -> Option<Op> {
    let op: Op = value.defined_by::<T>(ir)?.into();
    op.iter_operands(ir).all(|operand| operand != value).then_some(op)
}

/// The first operand of the `T` that makes `value`.
pub fn input_of<T: OpCast>(ir: &Ir, value: Value) -> Option<Value> {
    Some(defining::<T>(ir, value)?.operand(ir, 0))
}

/// The two operands of the `T` that makes `value`.
pub fn operands_of<T: OpCast>(ir: &Ir, value: Value) -> Option<[Value; 2]> {
    defining::<T>(ir, value).map(|op| [op.operand(ir, 0), op.operand(ir, 1)])
}

/// The other of a pair that has `one`.
pub fn other_than([a, b]: [Value; 2], one: Value) -> Option<Value> {
    if b == one { Some(a) } else { (a == one).then_some(b) }
}

/// The value whose bits are flipped in `value`.
pub fn complement_of(ir: &Ir, value: Value) -> Option<Value> {
    let [flipped, mask] = operands_of::<XOrIOp>(ir, value)?;
    known_int(ir, mask)?.is_all_ones().then_some(flipped)
}

/// The bits of a scalar type. An `index` has 64.
pub fn width(scalar: Type) -> u32 {
    scalar.bit_width().unwrap_or(64)
}

/// The bits of a number, or of each element.
pub fn width_of(ir: &Ir, value: Value) -> u32 {
    width(value.ty(ir).element_type_or_self(ir))
}
