//! The dialects through their Rust API.

mod builders;
mod drivers;
mod growth;

use opsmith::{Context, Ir, Op};

fn parse(text: &str) -> (Ir, Op) {
    let ctx = Context::new();
    opsmith_dialects::register_all(&ctx);
    ctx.allow_unregistered_dialects(true);
    let mut ir = Ir::new(&ctx);
    let module = opsmith::text::parse(&mut ir, text).unwrap();
    (ir, module)
}
