//! What `opsmith-opt` does, from Rust.

use super::toy;

fn main() -> std::process::ExitCode {
    opsmith_opt::Opt::new("toy-opt").dialect::<toy::ToyDialect>().main()
}

#[test]
fn reads_and_prints() -> Result<(), Box<dyn std::error::Error>> {
    let (ctx, source) = (opsmith::Context::new(), "module @empty {}");
    use opsmith::text::{self, PrintOptions};

    let mut ir = opsmith::Ir::new(&ctx);
    let module = text::parse(&mut ir, source)?;      // verifies too; see text::ParseOptions
    println!("{}", module.display(&ir));
    PrintOptions::new().generic(true).print(&ir, module, std::io::stdout())?;
    assert!(module.display(&ir).to_string().starts_with("module @empty"));
    Ok(())
}
