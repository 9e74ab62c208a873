//! Seeded random programs with edge constants, and with nothing undefined.

use std::fmt::Write;
use std::ops::Range;

use fastrand::Rng;

/// How often `main` calls each program. Each call prints one line.
pub const CALLS: usize = 4;

const INTEGERS: [(&str, u32); 6] =
    [("i1", 1), ("i8", 8), ("i17", 17), ("i32", 32), ("i64", 64), ("index", 64)];
const FLOATS: [&str; 2] = ["f32", "f64"];
const INPUTS: [&str; 9] = ["i1", "i1", "i8", "i32", "i32", "i64", "index", "f32", "f64"];

type Ty = &'static str;

/// A module whose `main` runs one function for each seed, and prints a hash of what that did.
pub fn module(seeds: Range<u64>) -> String {
    let mut text =
        "func.func private @printI64(i64)\nfunc.func private @printNewline()\n".to_owned();
    let mut main = Program::new(0);
    for seed in seeds {
        let mut program = Program::new(seed);
        let inputs = program.declare(&INPUTS);
        program.function();
        write!(text, "func.func @f{seed}({inputs}) -> i64 {{\n{}}}\n", program.text).unwrap();
        main.rng = Rng::with_seed(seed);
        for _ in 0..CALLS {
            let arguments = INPUTS.map(|ty| main.edge(ty)).join(", ");
            let hash =
                main.hidden(format!("call @f{seed}({arguments}) : ({}) -> i64", INPUTS.join(", ")));
            main.line(format!(
                "call @printI64({hash}) : (i64) -> ()\ncall @printNewline() : () -> ()"
            ));
        }
    }
    text + "func.func @main() {\n" + &main.text + "return\n}\n"
}

struct Program {
    rng: Rng,
    text: String,
    names: usize,
    /// The values in scope.
    live: Vec<(String, Ty)>,
    depth: usize,
    /// Whether effects are to be avoided, as in a parallel loop.
    is_pure: bool,
}

impl Program {
    fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            text: String::new(),
            names: 0,
            live: Vec::new(),
            depth: 0,
            is_pure: false,
        }
    }

    fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn line(&mut self, line: impl AsRef<str>) {
        writeln!(self.text, "{}", line.as_ref()).unwrap();
    }

    fn fresh(&mut self, sigil: char) -> String {
        self.names += 1;
        format!("{sigil}v{}", self.names)
    }

    /// Defines a value that later ops do not pick.
    fn hidden(&mut self, op: String) -> String {
        let name = self.fresh('%');
        self.line(format!("{name} = {op}"));
        name
    }

    fn define(&mut self, ty: Ty, op: String) -> String {
        let name = self.hidden(op);
        self.live.push((name.clone(), ty));
        name
    }

    /// Brings new values into scope, and gives them as a list of block arguments.
    fn declare(&mut self, types: &[Ty]) -> String {
        let declared = types.iter().map(|&ty| {
            let name = self.fresh('%');
            self.live.push((name.clone(), ty));
            format!("{name}: {ty}")
        });
        Vec::from_iter(declared).join(", ")
    }

    fn constant(&mut self, ty: Ty, value: impl std::fmt::Display) -> String {
        self.hidden(format!("arith.constant {value} : {ty}"))
    }

    fn edge(&mut self, ty: Ty) -> String {
        let Some(&(_, width)) = INTEGERS.iter().find(|known| known.0 == ty) else {
            let value = self.choose(&[
                0.0,
                -0.0,
                1.0,
                -1.0,
                0.1,
                2.0,
                127.0,
                3e38,
                1e-42,
                f64::INFINITY,
                f64::NEG_INFINITY,
                f64::NAN,
            ]);
            let bits = if ty == "f32" { (value as f32).to_bits().into() } else { value.to_bits() };
            return self.constant(ty, format!("0x{bits:X}"));
        };
        let (spare, any) = (64 - width, self.rng.i64(..));
        let value =
            self.choose(&[0, 0, 1, 1, -1, -1, 2, 3, 7, i64::MIN >> spare, i64::MAX >> spare, any]);
        self.constant(ty, value << spare >> spare)
    }

    /// A constant, or a value in scope. Recent ones are likelier, so that rules find their shapes.
    fn value(&mut self, ty: Ty) -> String {
        let count = self.live.iter().filter(|live| live.1 == ty).count();
        if count == 0 || self.rng.u8(..5) == 0 {
            return self.edge(ty);
        }
        let reach = self.choose(&[1, 3, count]).min(count);
        self.live
            .iter()
            .rev()
            .filter(|live| live.1 == ty)
            .nth(self.rng.usize(..reach))
            .unwrap()
            .0
            .clone()
    }

    fn values(&mut self, types: &[Ty]) -> String {
        Vec::from_iter(types.iter().map(|ty| self.value(ty))).join(", ")
    }

    /// Values for a terminator to pass, with their types.
    fn passed(&mut self, types: &[Ty]) -> String {
        if types.is_empty() {
            String::new()
        } else {
            format!("{} : {}", self.values(types), types.join(", "))
        }
    }

    fn any_type(&mut self) -> Ty {
        self.choose(&["i1", "i8", "i17", "i32", "i32", "i32", "i64", "index", "f32", "f64"])
    }

    fn some_types(&mut self) -> Vec<Ty> {
        (0..self.rng.usize(..4)).map(|_| self.any_type()).collect()
    }

    /// An index below `limit`.
    fn small_index(&mut self, limit: u8) -> String {
        if self.rng.bool() {
            let index = self.rng.u8(..limit);
            return self.constant("index", index);
        }
        let (any, limit) = (self.value("index"), self.constant("index", limit));
        self.hidden(format!("arith.remui {any}, {limit} : index"))
    }

    fn function(&mut self) {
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
        for _ in 0..3 {
            self.statements(12);
            self.blocks();
        }
        (0..6).for_each(|_| self.observe());
        self.line("memref.dealloc %memory : memref<?xi32>\n%result = memref.load %hash[] : memref<i64>\nreturn %result : i64");
    }

    fn statements(&mut self, most: usize) {
        for _ in 0..self.rng.usize(..=most) {
            match self.rng.u8(..20) {
                0..=2 if !self.is_pure => self.observe(),
                3 if !self.is_pure => self.memory(),
                4..=6 if self.depth < 2 => self.construct(),
                _ => {
                    // A run on one type makes chains.
                    let ty = self.any_type();
                    (0..self.rng.usize(1..4)).for_each(|_| self.arithmetic(ty));
                }
            }
        }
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

    fn arithmetic(&mut self, ty: Ty) {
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

    /// Writes statements in a scope of their own, and then what `end` gives.
    fn scope(&mut self, arguments: &[(String, Ty)], end: impl FnOnce(&mut Self) -> String) {
        let outer = self.live.len();
        self.live.extend_from_slice(arguments);
        self.depth += 1;
        self.statements(3);
        let end = end(self);
        self.line(end);
        self.depth -= 1;
        self.live.truncate(outer);
    }

    fn yielding(&mut self, arguments: &[(String, Ty)], types: &[Ty]) {
        self.scope(arguments, |this| format!("scf.yield {}\n}}", this.passed(types)));
    }

    /// New names for values of these types, and `name = value` for each.
    fn carried(&mut self, types: &[Ty]) -> (Vec<(String, Ty)>, String) {
        let names = Vec::from_iter(types.iter().map(|&ty| (self.fresh('%'), ty)));
        let list =
            Vec::from_iter(names.iter().map(|(name, ty)| format!("{name} = {}", self.value(ty))));
        (names, list.join(", "))
    }

    fn bounds(&mut self) -> [String; 3] {
        let step = self.rng.u8(1..3);
        [self.small_index(2), self.small_index(4), self.constant("index", step)]
    }

    fn construct(&mut self) {
        let (mut types, name, kind) = (self.some_types(), self.fresh('%'), self.rng.u8(..10));
        match kind {
            7 => types.insert(0, "index"),
            8 => types = vec!["i32"],
            9 => types.clear(),
            _ => {}
        }
        let named =
            if types.is_empty() { String::new() } else { format!("{name}:{} = ", types.len()) };
        let arrow =
            if types.is_empty() { String::new() } else { format!("-> ({})", types.join(", ")) };
        match kind {
            0..=2 => {
                let condition = self.value("i1");
                self.line(format!("{named}scf.if {condition} {arrow} {{"));
                self.yielding(&[], &types);
                if !types.is_empty() || self.rng.bool() {
                    self.line("else {");
                    self.yielding(&[], &types);
                }
                if self.rng.bool() {
                    self.live.extend(
                        types.iter().enumerate().map(|(at, &ty)| (format!("{name}#{at}"), ty)),
                    );
                    self.line(format!("scf.if {condition} {{"));
                    self.yielding(&[], &[]);
                }
            }
            3 | 4 => {
                let ([lower, upper, step], counter) = (self.bounds(), self.fresh('%'));
                let (mut arguments, inits) = self.carried(&types);
                let inits = if types.is_empty() { inits } else { format!("iter_args({inits})") };
                self.line(format!(
                    "{named}scf.for {counter} = {lower} to {upper} step {step} {inits} {arrow} {{"
                ));
                arguments.insert(0, (counter, "index"));
                self.yielding(&arguments, &types);
            }
            5 => {
                let index = self.small_index(3);
                self.line(format!(
                    "{named}scf.index_switch {index} {}",
                    arrow.replace(['(', ')'], "")
                ));
                for case in ["case 0 {", "case 2 {", "default {"] {
                    self.line(case);
                    self.yielding(&[], &types);
                }
            }
            6 if self.depth == 0 => {
                self.line(format!("{named}scf.execute_region {arrow} {{"));
                self.scope(&[], |this| {
                    this.blocks();
                    format!("scf.yield {}\n}}", this.passed(&types))
                });
            }
            7 => self.while_loop(&named, &types),
            8 | 9 => self.parallel_loop(&named, kind == 8),
            _ => return,
        }
        self.live.extend(types.iter().enumerate().map(|(at, &ty)| (format!("{name}#{at}"), ty)));
    }

    /// The first of `types` is the index that counts the turns.
    fn while_loop(&mut self, named: &str, types: &[Ty]) {
        let (start, limit, one) =
            (self.small_index(2), self.small_index(4), self.constant("index", 1));
        let ((arguments, inits), counter) = (self.carried(&types[1..]), self.fresh('%'));
        let (all, comma) = (types.join(", "), if types.len() > 1 { ", " } else { "" });
        self.line(format!(
            "{named}scf.while ({counter} = {start}{comma}{inits}) : ({all}) -> ({all}) {{"
        ));
        self.scope(&arguments, |this| {
            let more = this.define("i1", format!("arith.cmpi ult, {counter}, {limit} : index"));
            format!(
                "scf.condition({more}) {counter}{comma}{} : {all}\n}} do {{",
                this.values(&types[1..])
            )
        });
        let (outer, declared) = (self.live.len(), self.declare(types));
        let received = self.live.split_off(outer);
        self.line(format!("^bb0({declared}):"));
        self.scope(&received, |this| {
            let next = this.hidden(format!("arith.addi {}, {one} : index", received[0].0));
            format!("scf.yield {next}{comma}{} : {all}\n}}", this.values(&types[1..]))
        });
    }

    fn parallel_loop(&mut self, named: &str, reduces: bool) {
        let ([a, b, c], [d, e, f], init) = (self.bounds(), self.bounds(), self.value("i32"));
        let counters = [(self.fresh('%'), "index"), (self.fresh('%'), "index")];
        let head = format!(
            "({}, {}) = ({a}, {d}) to ({b}, {e}) step ({c}, {f})",
            counters[0].0, counters[1].0
        );
        if !reduces {
            // Each turn writes an element of its own, or the same value as the others.
            let store = format!("memref.store {init}, %memory[{}] : memref<?xi32>", counters[0].0);
            return self.line(format!(
                "scf.forall {head} {{\n{}\n}}",
                if self.is_pure { "" } else { &store }
            ));
        }
        self.line(format!("{named}scf.parallel {head} init ({init}) -> i32 {{"));
        let was_pure = std::mem::replace(&mut self.is_pure, true);
        self.scope(&counters, |this| {
            let (value, [x, y, sum]) = (this.value("i32"), ['%'; 3].map(|sigil| this.fresh(sigil)));
            format!("scf.reduce({value} : i32) {{\n^bb0({x}: i32, {y}: i32):\n{sum} = arith.addi {x}, {y} : i32\nscf.reduce.return {sum} : i32\n}}\n}}")
        });
        self.is_pure = was_pure;
    }

    /// Blocks that jump forwards, up to one in which the program goes on.
    fn blocks(&mut self) {
        let blocks =
            Vec::from_iter((0..self.rng.usize(1..5)).map(|_| (self.fresh('^'), self.some_types())));
        let (condition, flag) = (self.value("i1"), self.value("i8"));
        let mut arguments = Vec::new();
        for (at, (label, types)) in blocks.iter().enumerate() {
            let target = |this: &mut Self, is_next: bool| {
                let (label, types) =
                    &blocks[if is_next { at } else { this.rng.usize(at..blocks.len()) }];
                if types.is_empty() {
                    label.clone()
                } else {
                    format!("{label}({})", this.passed(types))
                }
            };
            self.scope(&arguments, |this| match this.rng.u8(..4) {
                0 => format!("cf.br {}", target(this, true)),
                1 => {
                    // MLIR cannot read a `%name#1` among the operands of the default.
                    let named = this.live.clone();
                    this.live.retain(|live| !live.0.contains('#'));
                    let default = target(this, true);
                    this.live = named;
                    let [a, b] = [false; 2].map(|is_next| target(this, is_next));
                    format!("cf.switch {flag} : i8, [default: {default}, -1: {a}, 0: {b}]")
                }
                kind => {
                    let condition = if kind == 2 { condition.clone() } else { this.value("i1") };
                    format!(
                        "cf.cond_br {condition}, {}, {}",
                        target(this, false),
                        target(this, true)
                    )
                }
            });
            let (outer, declared) = (self.live.len(), self.declare(types));
            arguments = self.live.split_off(outer);
            self.line(format!("{label}({declared}):"));
        }
        self.live.append(&mut arguments);
    }
}
