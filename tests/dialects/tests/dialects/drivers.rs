use opsmith::transforms::{canonicalize, eliminate_common_subexpressions};
use opsmith::{Op, Patterns, Recorder, Rewriter};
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

/// Canonicalizes a function of `count` pieces. Gives the changes made and the ops left.
fn work(count: usize, piece: fn(usize, usize) -> String) -> (usize, usize) {
    let body: String = (0..count).map(|at| piece(at, count)).collect();
    let (mut ir, module) = parse(&format!(
        "func.func @f(%x: i8) {{\n%k = arith.constant 1 : i8\ncf.br ^b0(%k : i8)\n{body}^b{count}(%r: i8):\nreturn\n}}"
    ));
    let function = module.walker().collect::<Op>(&ir)[1];
    let (mut recorder, mut changes) = (Recorder::start(&mut ir), Vec::new());
    canonicalize(&mut ir, function, &Patterns::new()).unwrap();
    recorder.take(&mut ir, &mut changes);
    recorder.stop(&mut ir);
    module.verify(&ir).unwrap();
    (changes.len(), function.walker().collect::<Op>(&ir).len())
}

#[test]
fn long_chains_of_blocks_take_linear_work() {
    const EFFECT: &str = "\"demo.effect\"() : () -> ()";
    let backwards = |at, count| {
        let at: usize = count - 1 - at;
        format!("^b{at}(%a{at}: i8):\n{EFFECT}\ncf.br ^b{}(%k : i8)\n", at + 1)
    };
    let diamonds = |at, _| {
        format!(
            "^b{at}(%a{at}: i8):\n%c{at} = arith.cmpi ne, %a{at}, %k : i8\ncf.cond_br %c{at}, ^l{at}, ^r{at}\n\
             ^l{at}:\ncf.br ^b{next}(%x : i8)\n^r{at}:\n{EFFECT}\ncf.br ^b{next}(%k : i8)\n",
            next = at + 1
        )
    };
    for piece in [backwards, diamonds] {
        let (small, large) = (work(100, piece), work(400, piece));
        assert_eq!((small.1, large.1), (102, 402));
        assert!(small.0 > 100 && large.0 < 5 * small.0, "{small:?} {large:?}");
    }
}
