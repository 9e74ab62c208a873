//! The text of ops, and the command, without MLIR.

mod command;
mod damage;
mod hooks;
mod library;
mod random;
mod scale;

use opsmith::text::{self, PrintOptions};
use opsmith::{Context, Ir, Op};

fn new_ir() -> Ir {
    Ir::new(Context::new().allow_unregistered_dialects(true))
}

#[track_caller]
fn parsed(source: &str) -> (Ir, Op) {
    let mut ir = new_ir();
    let module = text::parse(&mut ir, source).unwrap();
    (ir, module)
}

#[track_caller]
fn reprint(source: &str, options: PrintOptions) -> String {
    let (ir, module) = parsed(source);
    module.display_with(&ir, options).to_string()
}
