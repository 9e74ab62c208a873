//! Random programs with much for code motion to get wrong.

use std::fmt::Write;

use fastrand::Rng;

/// A module of `count` functions, and a `main` whose `i64` depends on all that they compute.
///
/// They have loops that may run no turn, divisions that only a branch keeps from trapping, loads
/// between stores, and blocks in no particular order, some unreachable.
pub fn random_program(seed: u64, count: usize) -> String {
    let mut writer = Writer { random: Rng::with_seed(seed), text: String::new(), names: 0 };
    let mut module = String::new();
    for index in 0..count {
        let body = writer.function_body();
        _ = writeln!(module, "func.func @f{index}(%a: i64, %b: i64) -> i64 {{\n{body}}}");
    }
    let mut values =
        ["0", "1", "-1", "77"].map(|it| writer.value(format!("arith.constant {it} : i64")));
    for index in 0..count {
        let (a, b) = (writer.pick(&values), writer.pick(&values));
        let result = writer.value(format!("func.call @f{index}({a}, {b}) : (i64, i64) -> i64"));
        values[3] = writer.mix(&[values[3].clone(), result]);
    }
    format!("{module}func.func @main() -> i64 {{\n{}return {} : i64\n}}\n", writer.text, values[3])
}

struct Writer {
    random: Rng,
    text: String,
    names: usize,
}

impl Writer {
    fn line(&mut self, line: impl AsRef<str>) {
        _ = writeln!(self.text, "{}", line.as_ref());
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn value(&mut self, op: String) -> String {
        let name = self.name();
        self.line(format!("{name} = {op}"));
        name
    }

    fn pick(&mut self, values: &[String]) -> String {
        values[self.random.usize(..values.len())].clone()
    }

    fn mix(&mut self, values: &[String]) -> String {
        values[1..].iter().fold(values[0].clone(), |sum, value| {
            let factor = self.value("arith.constant 31 : i64".to_owned());
            let scaled = self.value(format!("arith.muli {sum}, {factor} : i64"));
            self.value(format!("arith.addi {scaled}, {value} : i64"))
        })
    }

    /// A chain of blocks, each of which runs once or twice and may take a detour.
    fn function_body(&mut self) -> String {
        let constants = [("zero", 0), ("one", 1), ("three", 3)];
        for (name, value) in constants {
            self.line(format!("%{name} = arith.constant {value} : i64"));
        }
        self.line("%cell = memref.alloca() : memref<i64>\nmemref.store %a, %cell[] : memref<i64>");
        self.line("cf.br ^b0(%b, %zero : i64, i64)");
        let entry = std::mem::take(&mut self.text);
        let mut values = ["%a", "%b", "%zero", "%three"].map(String::from).to_vec();
        let (mut blocks, count) = (Vec::new(), self.random.usize(1..4));
        for at in 0..count {
            let (carried, turn, next) = (self.name(), self.name(), at + 1);
            self.line(format!("^b{at}({carried}: i64, {turn}: i64):"));
            values.push(carried);
            let sum = self.statements(&mut values, 0);
            let odd = self.value(format!("arith.trunci {sum} : i64 to i1"));
            self.line(format!("cf.cond_br {odd}, ^detour{at}, ^b{next}({sum}, %zero : i64, i64)"));
            blocks.push(std::mem::take(&mut self.text));
            for label in ["detour", "unreachable"] {
                self.line(format!("^{label}{at}:"));
                let sum = self.statements(&mut values.clone(), 1);
                let again = self.value(format!("arith.cmpi eq, {turn}, %zero : i64"));
                self.line(format!(
                    "cf.cond_br {again}, ^b{at}({sum}, %one : i64, i64), ^b{next}({sum}, %zero : i64, i64)"
                ));
                blocks.push(std::mem::take(&mut self.text));
            }
        }
        blocks.push(format!("^b{count}(%result: i64, %unused: i64):\nreturn %result : i64\n"));
        self.random.shuffle(&mut blocks);
        entry + &blocks.concat()
    }

    /// Gives a value that depends on each of them, and on the last of `values`.
    fn statements(&mut self, values: &mut Vec<String>, depth: usize) -> String {
        let start = values.len() - 1;
        for _ in 0..self.random.usize(1..5) {
            let value = self.statement(values, depth);
            values.push(value);
        }
        self.mix(&values[start..])
    }

    fn region(&mut self, values: &[String], own: &[&str], depth: usize) {
        let mut values = [values, &Vec::from_iter(own.iter().map(|&it| it.to_owned()))].concat();
        let sum = self.statements(&mut values, depth + 1);
        self.line(format!("scf.yield {sum} : i64"));
    }

    fn statement(&mut self, values: &[String], depth: usize) -> String {
        let (a, b) = (self.pick(values), self.pick(values));
        let division = ["divui", "remui"][self.random.usize(..2)];
        match self.random.usize(..if depth < 3 { 10 } else { 7 }) {
            0 => self.value("memref.load %cell[] : memref<i64>".to_owned()),
            1 => {
                self.line(format!("memref.store {a}, %cell[] : memref<i64>"));
                b
            }
            2 => self.value(format!("arith.{division} {a}, %three : i64")),
            3 => {
                let safe = self.value(format!("arith.cmpi ne, {b}, %zero : i64"));
                let result = self.value(format!("scf.if {safe} -> i64 {{"));
                let quotient = self.value(format!("arith.{division} {a}, {b} : i64"));
                self.line(format!("scf.yield {quotient} : i64 }} else {{ scf.yield {a} : i64 }}"));
                result
            }
            4..=6 => {
                let op = ["addi", "subi", "muli", "xori"][self.random.usize(..4)];
                self.value(format!("arith.{op} {a}, {b} : i64"))
            }
            7 => {
                let less = self.value(format!("arith.cmpi slt, {a}, {b} : i64"));
                let result = self.value(format!("scf.if {less} -> i64 {{"));
                self.region(values, &[], depth);
                self.line("} else {");
                self.region(values, &[], depth);
                self.line("}");
                result
            }
            _ => {
                let turns = self.value(format!("arith.andi {a}, %three : i64"));
                let (counter, carried) = (self.name(), self.name());
                let result = self.value(format!(
                    "scf.for {counter} = %zero to {turns} step %one iter_args({carried} = {b}) -> i64 : i64 {{"
                ));
                // The loop runs, so its bound is not zero.
                let quotient = self.value(format!("arith.{division} {b}, {turns} : i64"));
                let sum = self.mix(&[carried, quotient]);
                self.region(values, &[&counter, &sum], depth);
                self.line("}");
                result
            }
        }
    }
}
