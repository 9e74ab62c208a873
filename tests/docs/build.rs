//! Puts the manual's fragments into their frames, and makes its other Rust samples doctests.

mod manual;

use std::path::PathBuf;

fn main() {
    // `cargo package` builds a copy of this folder alone.
    if !manual::root().join("docs").is_dir() {
        return;
    }
    for path in manual::pages().into_iter().chain(["docs".into(), "tests/docs/frames".into()]) {
        println!("cargo::rerun-if-changed={}", manual::root().join(path).display());
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    let (samples, frames) = manual::load();
    manual::write(&frames, &out.join("frames"));
    // The macros then find the samples' `.td` files where the manual says that they are.
    println!("cargo::rustc-env=CARGO_MANIFEST_DIR={}", out.join("frames").display());

    let whole = samples.iter().filter(|it| it.language == "rust" && !it.is_fragment);
    let doctests = whole.map(|sample| {
        let doc = format!("```\n{}```", sample.code);
        let page = sample.page.to_lowercase().replace(['/', '-', '.'], "_");
        format!("#[doc = {doc:?}]\nmod {page}_{} {{}}\n", sample.line)
    });
    std::fs::write(out.join("doctests.rs"), doctests.collect::<String>()).unwrap();
}
