use opsmith::transforms::{hoist_pure_ops, move_loop_invariant_code};
use opsmith_lit_tests::random_program;

use crate::{names, parse};

#[test]
fn random_programs_stay_valid() {
    for seed in 0..2 {
        let (mut ir, module) = parse(&random_program(seed, 8));
        assert!(move_loop_invariant_code(&mut ir, module) > 0);
        module.verify(&ir).unwrap();
        assert_eq!(move_loop_invariant_code(&mut ir, module), 0);
        assert!(hoist_pure_ops(&mut ir, module) > 0);
        module.verify(&ir).unwrap();
    }
}

#[test]
fn nothing_leaves_the_root() {
    let (mut ir, module) = parse(
        "func.func @f(%n: index) {
           scf.for %i = %n to %n step %n { %0 = arith.addi %n, %n : index }
           return
         }",
    );
    let looped = module.walker().collect::<opsmith_dialects::scf::ForOp>(&ir)[0];
    assert_eq!(hoist_pure_ops(&mut ir, looped) + move_loop_invariant_code(&mut ir, looped), 0);
    assert_eq!(names(&ir, *looped), "arith.addi scf.yield");
}

#[test]
fn deep_regions_are_hoisted_without_recursion() {
    let depth = 1000;
    let open = |level| format!("scf.if %c {{ %v{level} = arith.addi %a, %a : i32\n");
    let body = String::from_iter((0..depth).map(open)) + &"}".repeat(depth);
    let (mut ir, module) = parse(&format!("func.func @f(%c: i1, %a: i32) {{ {body} return }}"));
    assert_eq!(hoist_pure_ops(&mut ir, module), 2 * depth - 1);
    module.verify(&ir).unwrap();
}
