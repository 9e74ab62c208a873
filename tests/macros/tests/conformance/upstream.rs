//! Every dialect of MLIR compiles with no warning, under either base library.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use opsmith_test_support::{files_below, llvm, shared};

use crate::scratch::{Crate, quietly};

fn check(name: &str, include_dir: impl FnOnce(&Path) -> std::path::PathBuf) {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let (folder, mut source) =
        (include_dir(&llvm.include_dir), "//! Dialects.\n#![warn(missing_docs)]\n".to_owned());
    for (index, root) in roots(&shared).into_iter().enumerate() {
        let call =
            format!("opsmith::include_td!({root:?}, include = [{folder:?}], hooks = optional);");
        writeln!(source, "/// A dialect.\npub mod dialect_{index} {{ {call} }}").unwrap();
    }
    quietly(&mut Crate::new(name, &[("src/lib.rs", &source)]).cargo("check"));
}

#[test]
fn with_mlirs_base_library() {
    check("upstream", Path::to_owned);
}

#[test]
fn with_our_base_library() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("without base");
    check("upstream-ours", |include_dir| {
        _ = fs::remove_dir_all(&folder);
        for file in files_below(include_dir, "td") {
            let name = file.strip_prefix(include_dir).unwrap();
            let is_ours = opsmith_defs::FILES.iter().any(|(ours, _)| Path::new(ours) == name);
            if !is_ours || name.starts_with("mlir/Dialect") {
                fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
                fs::copy(&file, folder.join(name)).unwrap();
            }
        }
        folder.clone()
    });
}

/// The text of `--gen-rust` with that of `--gen-hooks` after it, which the lints see as the user's.
#[test]
fn skeletons_supply_every_hook() {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let read =
        opsmith_ods::Options { include_dirs: vec![llvm.include_dir.clone()], ..Default::default() };
    let mut source = "//! Dialects.\n#![warn(missing_docs)]\n".to_owned();
    for (index, root) in roots(&shared).into_iter().enumerate() {
        let loaded = &mut opsmith_ods::load(opsmith_ods::Root::File(root.into()), &read);
        let rust = opsmith_codegen::rust_source(loaded, &Default::default()).unwrap();
        let hooks = opsmith_codegen::hook_skeletons(loaded, &Default::default()).unwrap();
        let hooks = format!(
            "#[allow(unused_variables, deprecated, clippy::pedantic, clippy::all)] const _: () = {{\n{hooks}}};"
        );
        writeln!(source, "/// A dialect.\npub mod dialect_{index} {{\n{rust}{hooks}}}").unwrap();
    }
    quietly(&mut Crate::new("skeletons", &[("src/lib.rs", &source)]).cargo("check"));
}

fn roots(shared: &Path) -> Vec<String> {
    let list = fs::read_to_string(shared.join("upstream-roots.txt")).unwrap();
    let roots: Vec<_> =
        list.lines().filter_map(|line| Some(line.split_once(' ')?.0.to_owned())).collect();
    assert_eq!(roots.len(), 73);
    roots
}
