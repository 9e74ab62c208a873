//! Random programs compute the same before and after the passes.

use opsmith_test_support::{Llvm, llvm, run};

use crate::{GENERIC, ours, printed, programs, theirs};

const LOWERING: [&str; 5] = [
    "--scf-forall-to-for",
    "--arith-expand",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
];

const PIPELINES: [&[&str]; 5] = [
    &["--inline"],
    &["--canonicalize"],
    &["--cse", "--loop-invariant-code-motion"],
    &["--hoist-pure-ops"],
    &[
        "--loop-invariant-code-motion",
        "--canonicalize",
        "--hoist-pure-ops",
        "--cse",
        "--canonicalize",
    ],
];

fn execute(llvm: &Llvm, module: &str) -> String {
    let library = llvm.include_dir.with_file_name("lib").join("libmlir_c_runner_utils.so");
    let mut runner = llvm.tool("mlir-runner");
    runner.args(["--entry-point-result=void", "-O0", "--shared-libs"]).arg(library);
    printed(run(&mut runner, printed(theirs(llvm, &LOWERING, module))))
}

#[test]
fn passes_keep_the_results() {
    let Some(llvm) = llvm() else { return };
    let count = std::env::var("PROGRAMS").map_or(100, |count| count.parse().unwrap());
    for first in (0..count).step_by(100) {
        let module = programs::module(first..first + 100);
        let wanted = execute(llvm, &module);
        assert_eq!(wanted.lines().count(), 100 * programs::CALLS);
        for flags in PIPELINES {
            let changed = printed(ours(&[flags, &[GENERIC]].concat(), &module));
            assert!(changed != printed(ours(&[GENERIC], &module)), "{flags:?} changed nothing");
            let found = execute(llvm, &changed);
            let different = found.lines().zip(wanted.lines()).position(|(a, b)| a != b);
            let seed = different.map(|line| first + (line / programs::CALLS) as u64);
            assert!(
                found == wanted,
                "{flags:?} changed the result of seed {seed:?}:\n{}",
                programs::module(seed.map_or(0..0, |seed| seed..seed + 1))
            );
        }
    }
}
