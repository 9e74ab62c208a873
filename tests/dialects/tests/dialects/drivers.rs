use opsmith::transforms::{
    canonicalize, eliminate_common_subexpressions, hoist_pure_ops, move_loop_invariant_code,
};
use opsmith::{Patterns, Rewriter};
use opsmith_dialects::arith::{AddIOp, SubIOp};

use crate::parse;

const SUM: &str =
    "func.func @f(%x: i8, %y: i8) -> i8 {\n%0 = arith.addi %x, %y : i8\nreturn %0 : i8\n}";

fn add_to_sub(op: AddIOp, rw: &mut Rewriter) -> bool {
    let (lhs, rhs) = (op.lhs(rw), op.rhs(rw));
    let new = SubIOp::build(rw, lhs, rhs).result(rw);
    rw.replace(op, &[new]);
    true
}

fn sub_to_add(op: SubIOp, rw: &mut Rewriter) -> bool {
    let (lhs, rhs) = (op.lhs(rw), op.rhs(rw));
    let new = AddIOp::build(rw, lhs, rhs).result(rw);
    rw.replace(op, &[new]);
    true
}

#[test]
fn drivers_tell_whether_anything_changed() {
    let mut patterns = Patterns::new();
    patterns.add(add_to_sub);
    let (mut ir, module) = parse(SUM);
    assert!(!canonicalize(&mut ir, module, &Patterns::new()).unwrap());
    assert!(!eliminate_common_subexpressions(&mut ir, module));
    assert!(patterns.apply_greedily(&mut ir, module).unwrap());
    assert!(!patterns.apply_greedily(&mut ir, module).unwrap());
    let (mut ir, module) = parse(SUM);
    assert!(patterns.apply_once(&mut ir, module).unwrap());
    assert!(!patterns.apply_once(&mut ir, module).unwrap());
}

#[test]
fn patterns_that_never_converge_are_named() {
    let mut patterns = Patterns::new();
    patterns.add(add_to_sub);
    patterns.add(sub_to_add);
    let (mut ir, module) = parse(SUM);
    let error = patterns.apply_greedily(&mut ir, module).unwrap_err();
    assert!(
        error.message().contains("add_to_sub") && error.message().contains("sub_to_add"),
        "{error}"
    );
    module.verify(&ir).unwrap();
}

#[test]
fn ops_that_use_their_own_results_stay() {
    let (mut ir, module) = parse(
        r#"%one = arith.constant 1 : i8
        %a = arith.addi %a, %one : i8
        %b = arith.muli %c, %three : i8
        %c = arith.muli %b, %three : i8
        %three = arith.constant 3 : i8
        "demo.use"(%a, %b) : (i8, i8) -> ()"#,
    );
    canonicalize(&mut ir, module, &Patterns::new()).unwrap();
    module.verify(&ir).unwrap();
    assert_eq!(module.walker().collect::<AddIOp>(&ir).len(), 1);
}

#[test]
fn random_programs_stay_valid() {
    let (mut ir, module) = parse(&opsmith_dialects_tests::module(0..4));
    assert!(move_loop_invariant_code(&mut ir, module) > 0);
    module.verify(&ir).unwrap();
    assert_eq!(move_loop_invariant_code(&mut ir, module), 0);
    assert!(hoist_pure_ops(&mut ir, module) > 0);
    module.verify(&ir).unwrap();
    assert!(canonicalize(&mut ir, module, &Patterns::new()).unwrap());
    module.verify(&ir).unwrap();
}
