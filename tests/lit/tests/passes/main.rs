//! Passes and patterns, through the library.

mod manager;
mod motion;
mod patterns;
mod registry;
mod runner;

use opsmith::{Context, Ir, Op};

fn parse(text: &str) -> (Ir, Op) {
    let ctx = Context::new();
    opsmith_dialects::register_all(ctx.allow_unregistered_dialects(true));
    let mut ir = Ir::new(&ctx);
    let module = opsmith::text::parse(&mut ir, text).unwrap();
    (ir, module)
}

/// The names of the ops inside `root`, in pre-order.
fn names(ir: &Ir, root: Op) -> String {
    let ops = root.walker().collect::<Op>(ir);
    Vec::from_iter(ops[1..].iter().map(|op| op.info(ir).name())).join(" ")
}
