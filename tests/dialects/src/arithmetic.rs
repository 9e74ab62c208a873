//! The ops of `arith`.

use crate::program::{FLOATS, INTEGERS, Program, Ty};

impl Program {
    pub fn arithmetic(&mut self, ty: Ty) {
        let (a, b) = (self.value(ty), self.value(ty));
        if self.rng.u8(..8) == 0 {
            let condition = self.value("i1");
            self.define(ty, format!("arith.select {condition}, {a}, {b} : {ty}"));
        } else if FLOATS.contains(&ty) {
            self.float_arithmetic(ty, &a, &b);
        } else {
            self.integer_arithmetic(ty, &a, &b);
        }
    }

    fn float_arithmetic(&mut self, ty: Ty, a: &str, b: &str) {
        match self.rng.u8(..10) {
            0 => _ = self.define(ty, format!("arith.negf {a} : {ty}")),
            1 | 2 => {
                let test = self.choose(&[
                    "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult",
                    "ule", "une", "uno",
                ]);
                self.define("i1", format!("arith.cmpf {test}, {a}, {b} : {ty}"));
            }
            3 if ty == "f32" => _ = self.define("f64", format!("arith.extf {a} : f32 to f64")),
            3 => _ = self.define("f32", format!("arith.truncf {a} : f64 to f32")),
            4 | 5 => {
                let (from, cast) =
                    (self.choose(&["i8", "i17", "i32", "i64"]), self.choose(&["sitofp", "uitofp"]));
                let source = self.value(from);
                self.define(ty, format!("arith.{cast} {source} : {from} to {ty}"));
            }
            6 => {
                // These may give either zero, and adding one makes that the positive one.
                let (name, zero) = (self.choose(&["maxnumf", "minnumf"]), self.constant(ty, "0.0"));
                let either = self.hidden(format!("arith.{name} {a}, {b} : {ty}"));
                self.define(ty, format!("arith.addf {either}, {zero} : {ty}"));
            }
            _ => {
                let name =
                    self.choose(&["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf"]);
                self.define(ty, format!("arith.{name} {a}, {b} : {ty}"));
            }
        }
    }

    fn integer_arithmetic(&mut self, ty: Ty, a: &str, b: &str) {
        let width = INTEGERS.iter().find(|known| known.0 == ty).unwrap().1;
        match self.rng.u8(..16) {
            0 | 1 => {
                let test = self
                    .choose(&["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]);
                self.define("i1", format!("arith.cmpi {test}, {a}, {b} : {ty}"));
            }
            2..=4 => {
                let (from, from_width) = self.choose(&INTEGERS);
                let cast = match () {
                    () if from == ty => return,
                    () if from == "index" || ty == "index" => {
                        self.choose(&["index_cast", "index_castui"])
                    }
                    () if from_width > width => "trunci",
                    () => self.choose(&["extsi", "extui"]),
                };
                let source = self.value(from);
                self.define(ty, format!("arith.{cast} {source} : {from} to {ty}"));
            }
            5 if width > 1 => {
                // Only the guard keeps the division from trapping.
                let name = self.choose(&[
                    "divsi",
                    "divui",
                    "remsi",
                    "remui",
                    "ceildivui",
                    "floordivsi",
                    "ceildivsi",
                ]);
                let zero = self.constant(ty, 0);
                let guard = self.hidden(format!("arith.cmpi sgt, {b}, {zero} : {ty}"));
                let quotient = self.fresh('%');
                self.define(ty, format!(
                    "scf.if {guard} -> {ty} {{\n{quotient} = arith.{name} {a}, {b} : {ty}\nscf.yield {quotient} : {ty}\n}} else {{\nscf.yield {a} : {ty}\n}}"
                ));
            }
            6 if width > 1 => {
                let (name, limit) =
                    (self.choose(&["shli", "shrsi", "shrui"]), self.constant(ty, width));
                let count = self.hidden(format!("arith.remui {b}, {limit} : {ty}"));
                self.define(ty, format!("arith.{name} {a}, {count} : {ty}"));
            }
            7 if ty != "index" => {
                let (name, second) = self.choose(&[("addui", "i1"), ("mulsi", ty), ("mului", ty)]);
                let carry = if name == "addui" { ", i1" } else { "" };
                let pair = self.fresh('%');
                self.line(format!("{pair}:2 = arith.{name}_extended {a}, {b} : {ty}{carry}"));
                self.live.extend([(format!("{pair}#0"), ty), (format!("{pair}#1"), second)]);
            }
            _ => {
                let name = self.choose(&[
                    "addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "xori", "maxsi",
                    "maxui", "minsi", "minui",
                ]);
                self.define(ty, format!("arith.{name} {a}, {b} : {ty}"));
            }
        }
    }
}
