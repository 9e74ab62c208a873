//! Each checked-in expansion is what its `.td` file gives today.

use std::path::Path;

use opsmith_ods::Root;

#[test]
fn no_expansion_is_stale() {
    // Tests run in the package's folder, and a relative path gives the same text anywhere.
    let files = Path::new("dialects").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let definitions: Vec<_> = files.filter(|path| path.extension().unwrap() == "td").collect();
    assert!(!definitions.is_empty());
    for path in definitions {
        let mut loaded = opsmith_ods::load(Root::File(path.clone()), &Default::default());
        let rust = opsmith_codegen::rust_source(&mut loaded, &Default::default());
        assert_eq!(loaded.render(), "");
        let expansion = Path::new(env!("CARGO_MANIFEST_DIR")).join(path.with_extension("rs"));
        expect_test::expect_file![expansion].assert_eq(&rust.unwrap());
    }
}
