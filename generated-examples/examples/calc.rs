//! Optimises a `calc` program, lowers it and prints it for MLIR's tools to run.

use opsmith::{Ir, Result};
use opsmith_examples::calc;

fn main() -> Result<()> {
    let ir = &mut Ir::new(&calc::context());
    let module = opsmith::text::parse(ir, include_str!("calc.mlir"))?;
    calc::optimize(ir, module)?;
    calc::lower(ir, module)?;
    module.verify(ir)?;
    println!("{}", module.display(ir));
    Ok(())
}
