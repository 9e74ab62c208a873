//! What the quick tests and the comparisons with MLIR share.

mod generator;

pub use generator::Generator;
use opsmith::text::{ParseOptions, PrintOptions};
use opsmith::{Context, Ir, Result};

/// A context that accepts unregistered dialects.
pub fn context() -> Context {
    let ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    ctx
}

/// An op that has `attribute`.
pub fn holder(attribute: &str) -> String {
    format!("\"t.op\"() {{a = {attribute}}} : () -> ()\n")
}

/// Reads a file in a new context, and prints it.
pub fn reprint(source: impl AsRef<[u8]>, options: PrintOptions) -> Result<String> {
    let mut ir = Ir::new(&context());
    let (module, resources) =
        ParseOptions::new().file("<stdin>").parse_with_resources(&mut ir, source)?;
    let mut text = Vec::new();
    options
        .print_with_resources(&ir, module, &resources, &mut text)
        .expect("a vector accepts any write");
    Ok(String::from_utf8_lossy(&text).into_owned())
}
