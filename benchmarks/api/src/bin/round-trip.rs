//! Parses, verifies and prints a file through the library, as a user's program would.

use std::error::Error;

use opsmith::{Context, Ir, text};

fn main() -> Result<(), Box<dyn Error>> {
    let source = std::fs::read(std::env::args_os().nth(1).ok_or("usage: FILE")?)?;
    let ir = &mut Ir::new(&Context::new());
    opsmith_dialects::register_all(ir);
    let module = text::parse(ir, source)?;
    text::print(ir, module, std::io::stdout())?;
    // `mlir-opt` ends with an empty line.
    println!();
    Ok(())
}
