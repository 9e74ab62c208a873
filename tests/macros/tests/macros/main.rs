//! The macros, used as a compiler's author would use them.

mod arguments;
mod attributes;
mod crates;
mod defs;
mod hooks;
mod hygiene;
mod interfaces;
mod mistakes;
mod named;
mod ops;
mod patterns;
mod ui;

use opsmith::{Block, Context, Ir, List, Location, Op, Type, Value};

/// An IR with a detached block that has arguments of these types.
fn block_with(types: &[Type]) -> (Ir, Block, List<Value>) {
    block_in(&Context::new(), types)
}

fn block_in(ctx: &Context, types: &[Type]) -> (Ir, Block, List<Value>) {
    let mut ir = Ir::new(ctx);
    let block = Block::new(&mut ir);
    let values = types.iter().map(|&ty| block.add_argument(&mut ir, ty, Location::UNKNOWN));
    let values = values.collect();
    (ir, block, values)
}

fn module(ir: &mut Ir) -> Op {
    opsmith::text::parse(ir, "").unwrap()
}

/// The message with which `op` fails to verify.
#[track_caller]
fn refusal(ir: &Ir, op: impl Into<Op>) -> String {
    op.into().verify(ir).expect_err("the op is invalid").message().to_owned()
}

/// Parses and verifies `text`, and prints what is inside its module.
fn reprint(ctx: &Context, text: &str) -> Result<String, String> {
    let mut ir = Ir::new(ctx.allow_unregistered_dialects(true));
    let module = opsmith::text::parse(&mut ir, text).map_err(|error| error.message().to_owned())?;
    let printed = module.display(&ir).to_string();
    let lines = printed.lines().filter_map(|line| line.strip_prefix("  "));
    Ok(lines.collect::<Vec<_>>().join("\n"))
}
