//! Seeded random programs with edge constants, and with nothing undefined.
//!
//! They give passes much to get wrong: loops that may run no turn, divisions that only a branch or
//! a loop keeps from trapping, loads between stores, calls, and blocks that are out of order or
//! unreachable.

mod arithmetic;
mod blocks;
mod program;
mod regions;
mod statements;

use std::ops::Range;

use program::{Program, Ty};

/// How often `main` calls each program. Each call prints one line.
pub const CALLS: usize = 4;

const INPUTS: [Ty; 9] = ["i1", "i1", "i8", "i32", "i32", "i64", "index", "f32", "f64"];

/// A module whose `main` runs one function for each seed, and prints a hash of what that did.
pub fn module(seeds: Range<u64>) -> String {
    let mut text =
        "func.func private @printI64(i64)\nfunc.func private @printNewline()\n".to_owned();
    let mut main = Program::new(0);
    for seed in seeds {
        let helper = format!("@helper{seed}");
        text += &Program::new(!seed).function(&format!("private {helper}"), 1);
        let program = Program { helper: Some(helper), ..Program::new(seed) };
        text += &program.function(&format!("@f{seed}"), 3);
        main.rng.seed(seed);
        for _ in 0..CALLS {
            let (arguments, types) = (INPUTS.map(|ty| main.edge(ty)).join(", "), INPUTS.join(", "));
            let hash =
                main.hidden(format!("call @f{seed}({arguments}) {{no_inline}} : ({types}) -> i64"));
            main.line(format!(
                "call @printI64({hash}) : (i64) -> ()\ncall @printNewline() : () -> ()"
            ));
        }
    }
    text + "func.func @main() {\n" + &main.text + "return\n}\n"
}
