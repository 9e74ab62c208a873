use opsmith::transforms::{
    eliminate_common_subexpressions, hoist_pure_ops, move_loop_invariant_code,
};

use crate::{names, parse};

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

#[test]
fn an_op_leaves_a_deep_nest_of_loops_in_one_move() {
    let depth = 1000;
    let open =
        |at| format!("scf.for %i{at} = %n to %n step %n {{ %v{at} = arith.addi %i0, %n : index\n");
    let body = String::from_iter((0..depth).map(open)) + &"}".repeat(depth);
    let (mut ir, module) = parse(&format!("func.func @f(%n: index) {{ {body} return }}"));
    assert_eq!(move_loop_invariant_code(&mut ir, module), depth - 1);
    let start = format!("func.func scf.for {}scf.for scf.for", "arith.addi ".repeat(depth));
    assert!(names(&ir, module).starts_with(&start));
    module.verify(&ir).unwrap();
}

#[test]
fn an_op_stays_for_a_use_in_its_unreachable_block() {
    let (mut ir, module) = parse(
        r#"func.func @f(%n: index, %c: i1) {
             scf.for %i = %n to %n step %n {
               %0 = scf.if %c -> index { scf.yield %n : index } else { scf.yield %n : index }
             }
             return
           }"#,
    );
    let looped = module.walker().collect::<opsmith_dialects::scf::ForOp>(&ir)[0];
    let counter = looped.region(&ir).arguments(&ir)[0];
    let choice = module.walker().collect::<opsmith_dialects::scf::IfOp>(&ir)[0];
    let block = choice.then_region(&ir).add_block(&mut ir, &[]);
    opsmith_dialects::scf::YieldOp::build(
        &mut opsmith::Builder::at_end(&mut ir, block),
        &[counter],
    );
    assert_eq!(move_loop_invariant_code(&mut ir, module), 0);
    assert_eq!(choice.parent(&ir), Some(*looped));
}

#[test]
fn deep_nests_are_equal_only_if_their_innermost_ops_are() {
    let depth = 300;
    let nest = |name: &str, innermost: &str| {
        let open = (0..depth).map(|at| format!("%{name}{at} = scf.if %c -> i8 {{\n"));
        let close = (1..=depth)
            .rev()
            .map(|at| format!("scf.yield %{name}{at} : i8 }} else {{ scf.yield %a : i8 }}\n"));
        let inner = format!("%{name}{depth} = arith.muli %a, {innermost} : i8\n");
        String::from_iter(open.chain([inner]).chain(close))
    };
    let nests = [nest("x", "%a"), nest("y", "%b"), nest("z", "%a")].concat();
    let (mut ir, module) = parse(&format!(
        "func.func @f(%c: i1, %a: i8, %b: i8) -> (i8, i8, i8) {{ {nests} return %x0, %y0, %z0 : i8, i8, i8 }}"
    ));
    assert!(eliminate_common_subexpressions(&mut ir, module));
    let returned =
        module.walker().collect::<opsmith_dialects::func::ReturnOp>(&ir)[0].operands(&ir);
    assert!(returned[0] == returned[2] && returned[0] != returned[1]);
    module.verify(&ir).unwrap();
}
