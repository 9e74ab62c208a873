use opsmith::interfaces::SelectLikeOpInterface;
use opsmith::rewrite::Greedy;
use opsmith::{Builder, Op, Patterns, Region, Rewriter};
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
    assert!(patterns.apply_once(&mut ir, module).unwrap());
    assert!(module.display(&ir).to_string().contains("%0 = arith.addi %arg2, %arg1"));
    assert!(!patterns.apply_once(&mut ir, module).unwrap());
}

#[test]
fn only_the_greedy_driver_visits_new_ops() {
    let mut patterns = Patterns::new();
    patterns.add(ping_to_pong);
    patterns.add(finish::<Pong>);
    let (mut ir, module) = parse(PING);
    assert!(patterns.apply_once(&mut ir, module).unwrap());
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

#[test]
fn a_pattern_that_fails_stops_either_driver() {
    let mut patterns = Patterns::new();
    patterns.add(|ping: Ping, rw: &mut Rewriter| Err(ping.error(rw, "has no lowering")));
    patterns.add(finish::<Pong>);
    let (mut ir, module) = parse(&format!("{PING}\n{}", PING.replace("ping", "pong")));
    let expected = "'test.ping' op has no lowering";
    assert_eq!(patterns.apply_once(&mut ir, module).unwrap_err().message(), expected);
    assert_eq!(patterns.apply_greedily(&mut ir, module).unwrap_err().message(), expected);
    assert_eq!(names(&ir, module), "test.ping test.pong");
}

#[test]
fn the_greedy_driver_goes_in_the_order_that_it_is_asked_to() {
    for (top_down, first) in [(true, "test.ping"), (false, "test.pong")] {
        let mut patterns = Patterns::new();
        patterns.add(|op: Op, rw: &mut Rewriter| Err(op.error(rw, "is first")));
        let (mut ir, module) = parse(&format!("{PING}\n{}", PING.replace("ping", "pong")));
        let error = Greedy { top_down, ..Greedy::default() }.apply(&patterns, &mut ir, module);
        assert!(error.unwrap_err().message().contains(first));
    }
}

#[test]
fn constants_stay_in_a_nest_that_a_pattern_has_isolated() {
    let (mut ir, module) = parse(
        r#"func.func @f() {
             scf.execute_region {
               scf.execute_region {
                 %early = arith.constant 1 : i8
                 %late = "test.ping"() : () -> i8
                 "test.use"(%late) : (i8) -> ()
                 scf.yield
               }
               scf.yield
             }
             "test.pong"() : () -> ()
             return
           }"#,
    );
    let mut patterns = Patterns::new();
    // The driver has placed the inner blocks by now, since it woke `test.use`.
    patterns.add(|ping: Ping, rw: &mut Rewriter| {
        let ty = ping.result(rw, 0).ty(rw);
        let done = Done::build(rw, &[], &[ty]).result(rw, 0);
        rw.replace(ping, &[done]);
        true
    });
    patterns.add(|pong: Pong, rw: &mut Rewriter| {
        let nest = pong.prev(rw).unwrap();
        let done = nest.walker().collect::<Done>(rw)[0];
        let mut state = rw.state("test.isolated");
        state.regions.push(Region::new(rw));
        let block = rw.create(&state).region(rw, 0).add_block(rw, &[]);
        block.push(rw, nest);
        let ty = done.result(rw, 0).ty(rw);
        let constant = opsmith_dialects::arith::constant_int(&mut Builder::before(rw, done), ty, 2);
        done.replace_with(rw, &[constant]);
        rw.erase(pong);
        true
    });
    patterns.apply_greedily(&mut ir, module).unwrap();
    assert!(names(&ir, module).starts_with("func.func test.isolated arith.constant scf.exec"));
}

#[test]
fn a_chain_through_regions_takes_one_sweep() {
    let link = |at: usize| {
        format!(
            "%z{} = scf.for %i = %n to %m step %n iter_args(%x = %z0) -> i8 {{
               %y = arith.addi %x, %z{at} : i8
               scf.yield %y : i8
             }}\n",
            at + 1
        )
    };
    let (mut ir, module) = parse(&format!(
        "func.func @f(%n: index, %m: index) -> i8 {{
           %z0 = arith.constant 0 : i8
           {} return %z20 : i8
         }}",
        String::from_iter((0..20).map(link))
    ));
    let options = Greedy { canonicalize: true, max_iterations: Some(1), ..Greedy::default() };
    options.apply(&Patterns::new(), &mut ir, module).unwrap();
    assert_eq!(names(&ir, module), "func.func arith.constant func.return");
}
