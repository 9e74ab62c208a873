//! The changes that canonicalizing makes grow no faster than the input.

use opsmith::transforms::canonicalize;
use opsmith::{Op, Patterns, Recorder};

use crate::parse;

const EFFECT: &str = "\"demo.effect\"() : () -> ()";

/// Canonicalizes a function of `%c`, `%x` and `%k`. Gives the changes made and the ops left.
fn work(body: &str) -> (usize, usize) {
    let (mut ir, module) = parse(&format!(
        "func.func @f(%c: i1, %x: i8) {{\n%k = arith.constant 1 : i8\n{body}\nreturn\n}}"
    ));
    let function = module.walker().collect::<Op>(&ir)[1];
    let (mut recorder, mut changes) = (Recorder::start(&mut ir), Vec::new());
    canonicalize(&mut ir, function, &Patterns::new()).unwrap();
    recorder.take(&mut ir, &mut changes);
    recorder.stop(&mut ir);
    module.verify(&ir).unwrap();
    (changes.len(), function.walker().collect::<Op>(&ir).len())
}

/// `body` and `ops_left` get the size.
#[track_caller]
fn check(body: impl Fn(usize) -> String, ops_left: fn(usize) -> usize) {
    let [small, large] = [100, 400].map(|size| work(&body(size)));
    assert_eq!([small.1, large.1], [100, 400].map(ops_left));
    assert!(small.0 >= 100 && large.0 < 5 * small.0, "{small:?} {large:?}");
}

fn each(size: usize, separator: &str, piece: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..size).map(piece)).join(separator)
}

#[test]
fn chains_of_blocks() {
    let backwards = |at: usize, size: usize| {
        let at = size - 1 - at;
        format!("^b{at}(%a{at}: i8):\n{EFFECT}\ncf.br ^b{}(%k : i8)", at + 1)
    };
    let diamond = |at, _| {
        format!(
            "^b{at}(%a{at}: i8):\n%c{at} = arith.cmpi ne, %a{at}, %k : i8\ncf.cond_br %c{at}, ^l{at}, ^r{at}\n\
             ^l{at}:\ncf.br ^b{next}(%x : i8)\n^r{at}:\n{EFFECT}\ncf.br ^b{next}(%k : i8)",
            next = at + 1
        )
    };
    for block in [backwards, diamond] {
        let body = |size| {
            let blocks = each(size, "\n", |at| block(at, size));
            format!("cf.br ^b0(%k : i8)\n{blocks}\n^b{size}(%r: i8):")
        };
        check(body, |size| size + 2);
    }
}

#[test]
fn a_circle_of_jumps() {
    let body = |size| {
        each(size, "\n", |at| {
            let (test, next) = (format!("%t{at} = \"demo.test\"() : () -> i1"), (at + 1) % size);
            format!("{test}\ncf.cond_br %t{at}, ^r{at}, ^b{at}\n^r{at}:\ncf.br ^r{next}\n^b{at}:")
        })
    };
    check(body, |size| 2 * size + 3);
}

#[test]
fn a_run_of_conditions() {
    let condition = |at| {
        format!(
            "%unused{at} = arith.addi %x, %x : i8\n%r{at} = scf.if %c -> i8 {{\n\
             %v = \"demo.value\"() : () -> i8\nscf.yield %v : i8\n}} else {{\nscf.yield %x : i8\n}}"
        )
    };
    let body = |size| {
        let uses = each(size, "\n", |at| format!("\"demo.use\"(%r{at}) : (i8) -> ()"));
        format!("{}\n{uses}", each(size, "\n", condition))
    };
    check(body, |size| 2 * size + 5);
}

/// Loops in which each carried value, or its square, takes the place of the one before.
#[test]
fn chains_of_carried_values() {
    for (is_while, is_squared) in [(false, false), (false, true), (true, false), (true, true)] {
        let body = |size| {
            let list = |piece: fn(usize) -> String| each(size, ", ", piece);
            let (inits, types) = (list(|at| format!("%a{at} = %x")), list(|_| "i8".into()));
            let head = match is_while {
                false => format!(
                    "scf.for %i = %k to %x step %k iter_args({}) -> ({types}) : i8 {{",
                    inits.replace("%a", "%b")
                ),
                true => format!(
                    "scf.while ({inits}) : ({types}) -> ({types}) {{\nscf.condition(%c) {} : {types}\n}} do {{\n^bb0({}):",
                    list(|at| format!("%a{at}")),
                    list(|at| format!("%b{at}: i8"))
                ),
            };
            let squares = each(size, "\n", |at| format!("%s{at} = arith.muli %b{at}, %b{at} : i8"));
            let name = if is_squared { 's' } else { 'b' };
            let shifted = each(size - 1, "", |at| format!("%{name}{}, ", at + 1));
            format!("%r:{size} = {head}\n{squares}\n{EFFECT}\nscf.yield {shifted}%x : {types}\n}}")
        };
        check(body, |_| 6);
    }
}
