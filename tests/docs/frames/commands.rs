use super::toy;

// sample: opsmith-opt.md: Opt::new

#[test]
fn reads_and_prints() -> Result<(), Box<dyn std::error::Error>> {
    let (ctx, source) = (opsmith::Context::new(), "module @empty {}");
    // sample: opsmith-opt.md: text::parse(
    assert!(module.display(&ir).to_string().starts_with("module @empty"));
    Ok(())
}
