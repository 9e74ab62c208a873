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
    let roots = fs::read_to_string(shared.join("upstream-roots.txt")).unwrap();
    for (index, (root, _)) in roots.lines().filter_map(|line| line.split_once(' ')).enumerate() {
        let call =
            format!("opsmith::include_td!({root:?}, include = [{folder:?}], hooks = optional);");
        writeln!(source, "/// A dialect.\npub mod dialect_{index} {{ {call} }}").unwrap();
    }
    assert_eq!(source.matches("include_td!").count(), 73);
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
            if !opsmith_defs::FILES.iter().any(|(ours, _)| Path::new(ours) == name) {
                fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
                fs::copy(&file, folder.join(name)).unwrap();
            }
        }
        folder.clone()
    });
}
