//! The IR's API, through unregistered ops.

mod dominance;
mod edits;
mod misuse;
mod model;
mod tasks;
mod walks;

use opsmith::{Block, Builder, Context, Ir, Location, Op, OpName, OpState, Region, Type, Value};

fn new_ir() -> Ir {
    Ir::new(Context::new().allow_unregistered_dialects(true))
}

fn state(ir: &Ir, name: &str) -> OpState {
    OpState::new(OpName::new(ir, name), Location::UNKNOWN)
}

/// Appends an op with one result.
fn push(ir: &mut Ir, block: Block, name: &str, operands: &[Value]) -> Op {
    let state = state(ir, name).with_operands(operands.iter().copied()).with_results([Type::I32]);
    Builder::at_end(ir, block).create(&state)
}

/// A detached op with one region of one block, which has one argument.
fn holder(ir: &mut Ir, name: &str) -> (Op, Block) {
    let region = Region::new(ir);
    let block = region.add_block(ir, &[Type::I32]);
    (state(ir, name).with_regions([region]).create(ir), block)
}

fn names(ir: &Ir, ops: impl IntoIterator<Item = Op>) -> String {
    ops.into_iter().map(|op| op.info(ir).name()).collect::<Vec<_>>().join(" ")
}

/// The message that `action` panics with.
fn panic_of<R>(action: impl FnOnce() -> R) -> String {
    let payload =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(action)).err().expect("a panic");
    let text = payload.downcast_ref::<&str>().map(|text| text.to_string());
    text.or_else(|| payload.downcast_ref::<String>().cloned()).unwrap()
}
