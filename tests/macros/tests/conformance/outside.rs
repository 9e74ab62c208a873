//! A user's crate, from its `.td` files to a running program.

use std::process::Command;

use opsmith_test_support::{llvm, run, workspace_root};

use crate::scratch::{Crate, quietly, target};

#[test]
fn mlirs_arith_works_in_a_crate_that_links_no_cpp() {
    let Some(llvm) = llvm() else { return };
    let outside = Crate::at(workspace_root().join("tests/outside"));
    let printed = quietly(outside.cargo("run").env("MLIR_INCLUDE", &llvm.include_dir));
    assert!(printed.contains("arith.cmpi") && printed.contains("arith.select"), "{printed}");
    let read_back = run(&mut llvm.tool("mlir-opt"), &printed);
    assert!(read_back.status.success(), "{}", String::from_utf8_lossy(&read_back.stderr));

    if cfg!(target_os = "linux") {
        let libraries = quietly(Command::new("ldd").arg(target().join("debug/outside")));
        assert!(
            ["LLVM", "MLIR", "c++"].iter().all(|name| !libraries.contains(name)),
            "{libraries}"
        );
    }
}

#[test]
fn editing_an_included_file_rebuilds() {
    let dialect = |name| {
        format!(
            "\u{feff}include \"mlir/IR/OpBase.td\"\r\n\tdef D : Dialect {{ let name = \"{name}\"; }} // é"
        )
    };
    let main = r#"opsmith::include_td!("defs/a b.td"); fn main() { print!("{}", AOp::NAME); }"#;
    let root = "include \"inner.td\"\ndef D_AOp : Op<D, \"a\">;";
    let edited = Crate::new("edited", &[("src/main.rs", main), ("defs/a b.td", root)]);
    for name in ["first", "second"] {
        edited.write("defs/inner.td", &dialect(name));
        assert_eq!(quietly(&mut edited.cargo("run")), format!("{name}.a"));
    }
}

#[test]
fn a_build_script_gives_code_that_passes_every_lint() {
    let defs = workspace_root().join("tests/macros/defs");
    let script = format!(
        r#"//! Generates.
        fn main() {{
            for name in ["shapes", "hooks"] {{
                let build = opsmith_codegen::Build::new(format!("{{name}}.td")).include({defs:?});
                build.optional_hooks().write(&format!("{{name}}.rs"));
            }}
        }}"#
    );
    let source = r#"//! Dialects.
        #![forbid(unsafe_code)]
        #![warn(missing_docs, clippy::pedantic)]
        include!(concat!(env!("OUT_DIR"), "/shapes.rs"));
        mod private {
            fn is_wide(_: &opsmith::Context, _: opsmith::Type) -> bool { true }
            include!(concat!(env!("OUT_DIR"), "/hooks.rs"));
        }"#;
    let scripted = Crate::new("scripted", &[("build.rs", &script), ("src/lib.rs", source)]);
    let manifest = std::fs::read_to_string(scripted.folder.join("Cargo.toml")).unwrap();
    let codegen = workspace_root().join("macros/codegen");
    let dependency = format!(
        "[build-dependencies]\nopsmith-codegen = {{ path = {codegen:?}, features = [\"source\"] }}\n"
    );
    scripted.write("Cargo.toml", &(manifest + &dependency));
    quietly(scripted.cargo("clippy").arg("--no-deps"));
}
