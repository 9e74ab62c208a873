use std::process::Command;

use opsmith_lit_tests::{file_check, test_files};
use opsmith_ods::{Options, Root};
use opsmith_test_support::{files_below, llvm, run, shared};

fn output(command: &mut Command, input: &str) -> String {
    let output = run(command, input);
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn mlir_opt_prints_the_same() {
    let Some(llvm) = llvm() else { return };
    let file = |name: &str| {
        let (_, path) = test_files().into_iter().find(|(found, _)| found == name).unwrap();
        std::fs::read_to_string(path).unwrap()
    };
    // MLIR gives up on an unknown op with a region.
    let symbols = file("passes/symbol-dce.mlir").replace("\"test.unknown\"", "// ");
    for (input, pass) in [
        (&symbols, "--symbol-dce"),
        (&symbols, "--pass-pipeline=builtin.module(builtin.module(symbol-dce))"),
        (&file("passes/licm.mlir"), "--loop-invariant-code-motion"),
        (&file("passes/cse.mlir"), "--cse"),
    ] {
        let ours = output(Command::new(crate::OPT).arg(pass), input);
        assert_eq!(ours, output(llvm.tool("mlir-opt").arg(pass), input), "{pass}");
    }
}

#[test]
fn hoisting_meets_the_checks_of_its_proposal() {
    let Some(shared) = shared() else { return };
    let patch = std::fs::read_to_string(shared.join("proposals/hoist-pure-ops.txt")).unwrap();
    let added = patch.lines().skip_while(|line| !line.starts_with("+// RUN"));
    let test = Vec::from_iter(added.map_while(|line| line.strip_prefix('+'))).join("\n");
    assert_eq!(test.matches("CHECK-LABEL").count(), 3);
    let flags = ["-hoist-pure-ops", "-split-input-file", "-verify-diagnostics"];
    file_check(&test, &[], &output(Command::new(crate::OPT).args(flags), &test)).unwrap();
}

#[test]
fn the_passes_of_mlir_are_read() {
    let Some(llvm) = llvm() else { return };
    let options = Options {
        include_dirs: vec![llvm.include_dir.clone()],
        every_dialect: true,
        ..Options::default()
    };
    let (mut passes, mut errors) = (0, String::new());
    for path in files_below(&llvm.include_dir.join("mlir"), "td") {
        if std::fs::read_to_string(&path).unwrap().contains("mlir/Pass/PassBase.td\"") {
            let loaded = opsmith_ods::load(Root::File(path), &options);
            passes += loaded.dialects[0].model.passes.len();
            errors.extend(loaded.has_errors().then(|| loaded.render()));
        }
    }
    // One default is a constant of C++, which no record gives.
    assert_eq!(errors.matches("error: ").count(), 1, "{errors}");
    assert!(errors.contains("kTransformEntryPointSymbolName"), "{errors}");
    assert!(passes > 250, "{passes}");
}
