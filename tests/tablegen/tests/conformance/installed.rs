//! Every `.td` file that LLVM and MLIR install.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use opsmith_tablegen::SearchPath;
use opsmith_test_support::{Llvm, files_below, llvm, shared};

use crate::mutation::survive;
use crate::ours;

/// Runs `command` on `file`, and gives its exit code.
fn write_records(
    mut command: Command,
    action: &str,
    llvm: &Llvm,
    file: &Path,
    output: &Path,
) -> Option<i32> {
    command.arg(action).arg("-I").arg(&llvm.include_dir).arg("-I").arg(file.parent().unwrap());
    command.arg(file).arg("-o").arg(output).stderr(Stdio::null()).status().unwrap().code()
}

/// Gives the number of files that both tools accept, and of those that both refuse.
fn compare(llvm: &Llvm, action: &str, same: impl Fn(&Path, &Path) -> bool) -> (usize, usize) {
    let folder = tempfile::tempdir().unwrap();
    let (expected, actual) = (folder.path().join("expected"), folder.path().join("actual"));
    let (mut accepted, mut refused) = (0, 0);
    for file in files_below(&llvm.include_dir, "td") {
        let is_valid =
            write_records(llvm.tool("llvm-tblgen"), action, llvm, &file, &expected) == Some(0);
        let code = write_records(ours(), action, llvm, &file, &actual);
        assert_eq!(code, Some(i32::from(!is_valid)), "{}", file.display());
        if is_valid {
            assert!(
                fs::read(&expected).unwrap() == fs::read(&actual).unwrap()
                    || same(&expected, &actual),
                "{}",
                file.display()
            );
            accepted += 1;
        } else {
            refused += 1;
        }
    }
    (accepted, refused)
}

#[test]
fn the_json_is_the_same() {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let same_records = |expected: &Path, actual: &Path| {
        Command::new(shared.join("tools/same-records"))
            .args([expected, actual])
            .status()
            .unwrap()
            .success()
    };
    assert_eq!(compare(llvm, "--dump-json", same_records), (314, 51));
}

#[test]
fn the_printed_records_are_the_same_to_the_byte() {
    let Some(llvm) = llvm() else { return };
    assert_eq!(compare(llvm, "--print-records", |_, _| false), (314, 51));
}

#[test]
fn damage_causes_no_panic() {
    let Some(llvm) = llvm() else { return };
    let files = files_below(&llvm.include_dir.join("mlir"), "td");
    let texts: Vec<_> = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    survive(&texts, 1, &SearchPath { folders: vec![llvm.include_dir.clone()], embedded: &[] });
}
