use opsmith::interfaces::SelectLikeOpInterface;
use opsmith::rewrite::Greedy;
use opsmith::{Op, Patterns, Rewriter};
use opsmith_dialects::arith::{AddIOp, MulIOp};

use crate::{names, parse};

opsmith::unregistered_op!(Ping = "test.ping");
opsmith::unregistered_op!(Pong = "test.pong");
opsmith::unregistered_op!(Done = "test.done");

const PING: &str = r#""test.ping"() : () -> ()"#;

fn ping_to_pong(ping: Ping, rw: &mut Rewriter) -> bool {
    Pong::build(rw, &[], &[]);
    rw.erase(ping);
    true
}

fn pong_to_ping(pong: Pong, rw: &mut Rewriter) -> bool {
    Ping::build(rw, &[], &[]);
    rw.erase(pong);
    true
}

fn finish<T: Into<Op>>(op: T, rw: &mut Rewriter) -> bool {
    Done::build(rw, &[], &[]);
    rw.erase(op);
    true
}

#[test]
fn a_pattern_over_a_typed_op_matches_its_operands() {
    fn factor(sum: AddIOp, rw: &mut Rewriter) -> Option<()> {
        let (left, right): (MulIOp, MulIOp) =
            (sum.lhs(rw).defined_by(rw)?, sum.rhs(rw).defined_by(rw)?);
        let shared = Some(left.lhs(rw)).filter(|&shared| shared == right.lhs(rw))?;
        let (a, b) = (left.rhs(rw), right.rhs(rw));
        let inner = AddIOp::build(rw, a, b).result(rw);
        let product = MulIOp::build(rw, shared, inner).result(rw);
        rw.replace(sum, &[product]);
        Some(())
    }
    let (mut ir, module) = parse(
        "func.func @f(%x: i32, %a: i32, %b: i32) -> i32 {
           %0 = arith.muli %x, %a : i32
           %1 = arith.muli %x, %b : i32
           %2 = arith.addi %0, %1 : i32
           return %2 : i32
         }",
    );
    let mut patterns = Patterns::new();
    patterns.add(factor);
    assert!(patterns.apply_greedily(&mut ir, module).unwrap());
    assert_eq!(names(&ir, module), "func.func arith.addi arith.muli func.return");
    assert!(!patterns.apply_greedily(&mut ir, module).unwrap());
    module.verify(&ir).unwrap();
}

#[test]
fn a_closure_over_an_interface_sees_each_op_that_has_it() {
    let (mut ir, module) = parse(
        "func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
           %0 = arith.select %c, %a, %b : i32
           %1 = arith.addi %0, %a : i32
           return %1 : i32
         }",
    );
    let mut patterns = Patterns::new();
    patterns.add(|select: SelectLikeOpInterface, rw: &mut Rewriter| {
        rw.replace(select, &[select.false_value(rw)]);
        true
    });
    assert!(patterns.apply_once(&mut ir, module));
    assert!(module.display(&ir).to_string().contains("%0 = arith.addi %arg2, %arg1"));
    assert!(!patterns.apply_once(&mut ir, module));
}

#[test]
fn only_the_greedy_driver_visits_new_ops() {
    let mut patterns = Patterns::new();
    patterns.add(ping_to_pong);
    patterns.add(finish::<Pong>);
    let (mut ir, module) = parse(PING);
    assert!(patterns.apply_once(&mut ir, module));
    assert_eq!(names(&ir, module), "test.pong");
    let (mut ir, module) = parse(PING);
    assert!(patterns.apply_greedily(&mut ir, module).unwrap());
    assert_eq!(names(&ir, module), "test.done");
}

#[test]
fn benefit_goes_before_order() {
    for (benefit, expected) in [(0, "test.pong"), (1, "test.pong"), (2, "test.done")] {
        let mut patterns = Patterns::new();
        patterns.add(|_: Ping, _: &mut Rewriter| false).with_benefit(9);
        patterns.add(ping_to_pong);
        patterns.add(finish::<Ping>).with_benefit(benefit);
        let (mut ir, module) = parse(PING);
        patterns.apply_greedily(&mut ir, module).unwrap();
        assert_eq!(names(&ir, module), expected);
    }
}

#[test]
fn patterns_that_never_converge_are_named() {
    let mut patterns = Patterns::new();
    patterns.add(ping_to_pong);
    patterns.add(pong_to_ping).named("back");
    patterns.add(|_: Op, _: &mut Rewriter| false).named("idle").with_benefit(2);
    for max_rewrites in [None, Some(5)] {
        let (mut ir, module) = parse(PING);
        let error = Greedy { max_rewrites, ..Greedy::default() }.apply(&patterns, &mut ir, module);
        assert_eq!(
            error.unwrap_err().message(),
            "the rewrites do not converge; these keep applying: 'back', 'passes::patterns::ping_to_pong'"
        );
    }
}

#[test]
fn a_pattern_that_only_claims_a_change_does_not_count() {
    let mut patterns = Patterns::new();
    patterns.add(|_: Ping, _: &mut Rewriter| true);
    let (mut ir, module) = parse(PING);
    assert!(!patterns.apply_greedily(&mut ir, module).unwrap());
}
