//! The ops of `scf`.

use crate::program::{Program, Ty};

/// What stands before and after an op's operands, for results of these types.
fn results(name: &str, types: &[Ty]) -> (String, String) {
    match types.len() {
        0 => Default::default(),
        count => (format!("{name}:{count} = "), format!("-> ({})", types.join(", "))),
    }
}

impl Program {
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

    pub fn construct(&mut self) {
        let (mut types, name, kind) = (self.some_types(), self.fresh('%'), self.rng.u8(..10));
        match kind {
            7 => types.insert(0, "index"),
            8 => types = vec!["i32"],
            9 => types.clear(),
            _ => {}
        }
        let (named, arrow) = results(&name, &types);
        match kind {
            0..=2 => return self.conditions(),
            3 | 4 => self.for_loop(&named, &arrow, &types),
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
        self.declare_results(&name, &types);
    }

    fn declare_results(&mut self, name: &str, types: &[Ty]) {
        self.live.extend(types.iter().enumerate().map(|(at, &ty)| (format!("{name}#{at}"), ty)));
    }

    /// A run of `scf.if`s on one condition and on its negation.
    fn conditions(&mut self) {
        let (positive, one) = (self.value("i1"), self.constant("i1", 1));
        let negative = self.hidden(format!("arith.xori {positive}, {one} : i1"));
        for _ in 0..self.rng.usize(1..4) {
            let (types, name) = (self.some_types(), self.fresh('%'));
            let (named, arrow) = results(&name, &types);
            let condition = self.choose(&[&positive, &positive, &negative]);
            self.line(format!("{named}scf.if {condition} {arrow} {{"));
            self.yielding(&[], &types);
            if !types.is_empty() || self.rng.bool() {
                self.line("else {");
                self.yielding(&[], &types);
            }
            self.declare_results(&name, &types);
        }
    }

    fn for_loop(&mut self, named: &str, arrow: &str, types: &[Ty]) {
        let (word, ty, [lower, upper, step]) = if self.rng.u8(..4) == 0 {
            // Around the point where the signed order and the unsigned one differ.
            let bounds = [self.rng.u8(126..130), self.rng.u8(126..130), self.rng.u8(1..3)];
            ("unsigned", "i8", bounds.map(|bound| self.constant("i8", bound)))
        } else {
            ("", "index", self.bounds())
        };
        let ((mut arguments, inits), counter) = (self.carried(types), self.fresh('%'));
        let inits = if types.is_empty() { inits } else { format!("iter_args({inits})") };
        self.line(format!(
            "{named}scf.for {word} {counter} = {lower} to {upper} step {step} {inits} {arrow} : {ty} {{"
        ));
        // The loop runs, so its upper bound is not zero.
        let dividend = self.value(ty);
        let quotient = self.hidden(format!("arith.divui {dividend}, {upper} : {ty}"));
        arguments.splice(..0, [(counter, ty), (quotient, ty)]);
        self.yielding(&arguments, types);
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
}
