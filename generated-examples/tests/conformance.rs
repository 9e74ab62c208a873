//! MLIR's tools run lowered `calc` programs, which must give what Rust computes.

use std::fmt::Write;

use opsmith::{Ir, Op};
use opsmith_examples::calc;
use opsmith_test_support::{Llvm, llvm, run};

/// The value of `@main`, and the number of ops before lowering.
fn execute(llvm: &Llvm, program: &str, optimized: bool) -> (i64, usize) {
    let ir = &mut Ir::new(&calc::context());
    let module = opsmith::text::parse(ir, program).unwrap();
    if optimized {
        calc::optimize(ir, module).unwrap();
    }
    let ops = module.walker().collect::<Op>(ir).len();
    calc::lower(ir, module).unwrap();
    let through = |tool, args: &[&str], input: String| {
        let output = run(llvm.tool(tool).args(args), input);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let passes = ["--convert-scf-to-cf", "--convert-to-llvm"];
    let low = through("mlir-opt", &passes, module.display(ir).to_string());
    (through("mlir-runner", &["--entry-point-result=i64", "-O0"], low).trim().parse().unwrap(), ops)
}

fn check(program: &str, expected: i64) {
    let Some(llvm) = llvm() else { return };
    let [plain, optimized] = [false, true].map(|optimized| execute(llvm, program, optimized));
    assert_eq!((plain.0, optimized.0), (expected, expected), "{program}");
    assert!(optimized.1 < plain.1);
}

#[test]
fn the_sample_runs() {
    check(include_str!("../examples/calc.mlir"), (0..5).fold(2, |x, _| 7 * x - 5));
}

#[test]
fn random_programs_keep_their_values() {
    let random = &mut fastrand::Rng::with_seed(7);
    let (mut program, mut main, mut total) = (String::new(), String::new(), 0_i64);
    for function in 0..300 {
        let mut values = vec![random.i64(..), random.i64(..)];
        _ = writeln!(program, "func.func @f{function}(%v0: i64, %v1: i64) -> i64 {{");
        for index in 2..12 {
            // Recent values make the shapes that the patterns look for.
            let [a, b] = [(); 2].map(|()| random.usize(index.max(4) - 4..index));
            let (x, y, number) = (values[a], values[b], [0, 1, -1, i64::MAX][random.usize(..4)]);
            let (op, value) = match random.u8(..7) {
                0 => (format!("number {number}"), number),
                1 => (format!("neg %v{a}"), x.wrapping_neg()),
                2 => (format!("sub %v{a}, %v{b}"), x.wrapping_sub(y)),
                3 | 4 => (format!("add %v{a}, %v{b}"), x.wrapping_add(y)),
                _ => (format!("mul %v{a}, %v{b}"), x.wrapping_mul(y)),
            };
            _ = writeln!(program, "%v{index} = calc.{op}");
            values.push(value);
        }
        program += "return %v11 : i64\n}\n";
        let (f, next) = (function, function + 1);
        _ = writeln!(main, "%x{f} = calc.number {}\n%y{f} = calc.number {}", values[0], values[1]);
        _ = writeln!(main, "%r{f} = func.call @f{f}(%x{f}, %y{f}) : (i64, i64) -> i64");
        _ = writeln!(main, "%total{next} = calc.sub %r{f}, %total{f}");
        total = values[11].wrapping_sub(total);
    }
    program += "func.func @main() -> i64 {\n%total0 = calc.number 0\n";
    check(&format!("{program}{main}return %total300 : i64\n}}"), total);
}
