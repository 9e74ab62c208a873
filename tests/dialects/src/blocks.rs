//! The ops of `cf`. Each function ends in a new block, in which the program goes on.

use crate::program::Program;

impl Program {
    pub fn blocks(&mut self) {
        if self.rng.u8(..3) == 0 { self.cycle() } else { self.forward_jumps() }
    }

    /// A loop whose blocks stand in any order. Nothing leads to one of the two that jump back.
    fn cycle(&mut self) {
        let [head, latch, unreachable, end] = ['^'; 4].map(|sigil| self.fresh(sigil));
        let (ty, limit) = (self.any_type(), self.small_index(4));
        let (zero, one, init) =
            (self.constant("index", 0), self.constant("index", 1), self.value(ty));
        self.line(format!("cf.br {head}({zero}, {init} : index, {ty})"));
        let before = std::mem::take(&mut self.text);

        let (counter, carried) = (self.fresh('%'), self.declare(&[ty]));
        self.line(format!("{head}({counter}: index, {carried}):"));
        self.statements(3);
        let more = self.hidden(format!("arith.cmpi ult, {counter}, {limit} : index"));
        self.line(format!("cf.cond_br {more}, {latch}, {end}"));
        let mut blocks = vec![std::mem::take(&mut self.text)];
        for label in [latch, unreachable] {
            self.line(format!("{label}:"));
            self.scope(&[], |this| {
                let next = this.hidden(format!("arith.addi {counter}, {one} : index"));
                format!("cf.br {head}({next}, {} : index, {ty})", this.value(ty))
            });
            blocks.push(std::mem::take(&mut self.text));
        }
        self.rng.shuffle(&mut blocks);
        self.text = format!("{before}{}{end}:\n", blocks.concat());
    }

    fn forward_jumps(&mut self) {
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
