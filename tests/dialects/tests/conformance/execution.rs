//! Random programs compute the same before and after the passes.

use opsmith::text::PrintOptions;
use opsmith::{Ir, Op};
use opsmith_test_support::{Llvm, llvm, run};

use crate::{GENERIC, context, ours, printed, programs, theirs};

/// How many programs go into one module.
const BATCH: u64 = 50;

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

/// MLIR does not lower a block that nothing leads to, and then refuses its jumps.
fn without_unreachable_blocks(text: &str) -> String {
    let ir = &mut Ir::new(&context());
    let module = opsmith::text::parse(ir, text).unwrap();
    let regions = module.walker().collect::<Op>(ir).into_iter().flat_map(|op| op.regions(ir));
    let blocks = regions.flat_map(|region| region.iter_blocks(ir).skip(1));
    let unreachable = Vec::from_iter(blocks.filter(|block| !block.is_used(ir)));
    ir.erase_all(&[], &unreachable);
    module.display_with(ir, PrintOptions::new().generic(true)).to_string()
}

fn execute(llvm: &Llvm, module: &str) -> String {
    let library = llvm.include_dir.with_file_name("lib").join("libmlir_c_runner_utils.so");
    let mut runner = llvm.tool("mlir-runner");
    runner.args(["--entry-point-result=void", "-O0", "--shared-libs"]).arg(library);
    let lowered = printed(theirs(llvm, &LOWERING, &without_unreachable_blocks(module)));
    printed(run(&mut runner, lowered))
}

#[test]
fn passes_keep_the_results() {
    let Some(llvm) = llvm() else { return };
    let count = std::env::var("PROGRAMS").map_or(BATCH, |count| count.parse().unwrap());
    for first in (0..count).step_by(BATCH as usize) {
        let module = programs::module(first..first + BATCH);
        let wanted = execute(llvm, &module);
        assert_eq!(wanted.lines().count(), BATCH as usize * programs::CALLS);
        let unchanged = printed(ours(&[GENERIC], &module));
        for flags in PIPELINES {
            let changed = printed(ours(&[flags, &[GENERIC]].concat(), &module));
            assert!(changed != unchanged, "{flags:?} changed nothing");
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
