//! What rustc says of mistakes. `TRYBUILD=overwrite` writes the `.stderr` files anew.

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
