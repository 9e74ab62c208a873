//! Functions, and the statements that have effects.

use crate::INPUTS;
use crate::program::{FLOATS, Program};

impl Program {
    /// A function of `parts` runs of statements and blocks, which returns a hash of what it did.
    pub fn function(mut self, head: &str, parts: usize) -> String {
        let inputs = self.declare(&INPUTS);
        let four = self.constant("index", 4);
        self.line(format!(
            "%memory = memref.alloc({four}) : memref<?xi32>\n%hash = memref.alloca() : memref<i64>"
        ));
        let start = self.constant("i64", 1);
        self.line(format!("memref.store {start}, %hash[] : memref<i64>"));
        for index in 0..4 {
            let (index, value) = (self.constant("index", index), self.value("i32"));
            self.line(format!("memref.store {value}, %memory[{index}] : memref<?xi32>"));
        }
        for _ in 0..parts {
            self.statements(12);
            self.blocks();
        }
        let (condition, [early, late]) =
            (self.value("i1"), ['^'; 2].map(|sigil| self.fresh(sigil)));
        self.line(format!("cf.cond_br {condition}, {early}, {late}"));
        for label in [early, late] {
            self.line(format!("{label}:"));
            (0..4).for_each(|_| self.observe());
            let hash = self.hidden("memref.load %hash[] : memref<i64>".into());
            self.line(format!("memref.dealloc %memory : memref<?xi32>\nreturn {hash} : i64"));
        }
        format!("func.func {head}({inputs}) -> i64 {{\n{}}}\n", self.text)
    }

    pub fn statements(&mut self, most: usize) {
        for _ in 0..self.rng.usize(..=most) {
            match self.rng.u8(..20) {
                0..=2 if !self.is_pure => self.observe(),
                3 if !self.is_pure => self.memory(),
                4..=6 if self.depth < 2 => self.construct(),
                7 if self.rng.u8(..4) == 0 => self.call(),
                _ => {
                    // A run on one type makes chains.
                    let ty = self.any_type();
                    (0..self.rng.usize(1..4)).for_each(|_| self.arithmetic(ty));
                }
            }
        }
    }

    fn call(&mut self) {
        let Some(helper) = self.helper.clone() else { return };
        let (arguments, types) = (self.values(&INPUTS), INPUTS.join(", "));
        self.define("i64", format!("func.call {helper}({arguments}) : ({types}) -> i64"));
    }

    /// Mixes a recent value into the hash.
    fn observe(&mut self) {
        let (mut value, mut ty) = self.live[self.live.len() - 1 - self.rng.usize(..6)].clone();
        if FLOATS.contains(&ty) {
            // The bits of a NaN are not defined.
            let (is_nan, marker) = (
                self.hidden(format!("arith.cmpf uno, {value}, {value} : {ty}")),
                self.constant(ty, "42.5"),
            );
            let (clean, bits) = (
                self.hidden(format!("arith.select {is_nan}, {marker}, {value} : {ty}")),
                if ty == "f32" { "i32" } else { "i64" },
            );
            (value, ty) = (self.hidden(format!("arith.bitcast {clean} : {ty} to {bits}")), bits);
        }
        if ty != "i64" {
            let cast = if ty == "index" { "index_cast" } else { "extui" };
            value = self.hidden(format!("arith.{cast} {value} : {ty} to i64"));
        }
        let (old, prime) = (
            self.hidden("memref.load %hash[] : memref<i64>".into()),
            self.constant("i64", 1_000_003),
        );
        let scaled = self.hidden(format!("arith.muli {old}, {prime} : i64"));
        let new = self.hidden(format!("arith.addi {scaled}, {value} : i64"));
        self.line(format!("memref.store {new}, %hash[] : memref<i64>"));
    }

    fn memory(&mut self) {
        let (index, value, zero) =
            (self.small_index(4), self.value("i32"), self.constant("index", 0));
        let (memory, ty) = match self.rng.bool() {
            true => ("%memory".to_owned(), "memref<?xi32>"),
            false => (
                self.hidden("memref.cast %memory : memref<?xi32> to memref<4xi32>".into()),
                "memref<4xi32>",
            ),
        };
        self.define("index", format!("memref.dim {memory}, {zero} : {ty}"));
        for _ in 0..3 {
            match self.rng.bool() {
                true => self.line(format!("memref.store {value}, {memory}[{index}] : {ty}")),
                false => _ = self.define("i32", format!("memref.load {memory}[{index}] : {ty}")),
            }
        }
    }
}
