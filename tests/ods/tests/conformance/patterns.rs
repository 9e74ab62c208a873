//! The patterns of the lit tests and of the example, as `mlir-tblgen` and MLIR's base library see
//! them.

use opsmith_ods::{Options, Root};
use opsmith_ods_tests::check_root;
use opsmith_test_support::{files_below, llvm, run, workspace_root};

#[test]
fn mlir_tblgen_takes_the_same_patterns_with_the_same_benefits() {
    let Some(llvm) = llvm() else { return };
    let folder = workspace_root().join("tests/lit/files/patterns");
    let mut files = files_below(&folder, "td");
    files.push(workspace_root().join("generated-examples/dialects/calc.td"));
    let mut compared = 0;
    for file in files {
        let mut tool = llvm.tool("mlir-tblgen");
        tool.arg("--gen-rewriters").arg("-I").arg(&llvm.include_dir).arg("-I").arg(&folder);
        let output = run(tool.arg(&file), "");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let cpp = String::from_utf8(output.stdout).unwrap();
        let constructors = cpp.split("::mlir::RewritePattern(").skip(1);
        let mut theirs =
            Vec::from_iter(constructors.map(|it| it.split(", context").next().unwrap()));
        theirs.sort_unstable();

        for include_dirs in [vec![], vec![llvm.include_dir.clone()]] {
            let options = Options { include_dirs, ..Options::default() };
            let loaded = check_root(Root::File(file.clone()), &options);
            assert!(!loaded.has_errors(), "{}", loaded.render());
            let patterns = loaded.patterns.iter().flat_map(|it| &it.desc.patterns);
            let mut ours =
                Vec::from_iter(patterns.map(|it| format!("{:?}, {}", it.root.name, it.benefit)));
            ours.sort_unstable();
            assert_eq!(ours, theirs, "{}", file.display());
        }
        compared += theirs.len();
    }
    assert!(compared > 0);
}
