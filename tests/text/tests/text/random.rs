//! Seeded IR that verifies, as text.

use std::fmt::Write;

use fastrand::Rng;

const TYPES: &[&str] = &[
    "i1",
    "i32",
    "f32",
    "index",
    "tensor<?x4xf32>",
    "memref<4xi8, affine_map<(d0) -> (d0 + 1)>>",
    "memref<4xi8, affine_map<(d0) -> (d0 * 2)>>",
    "(i32) -> i32",
    "!t.t<\"x\">",
];
const ATTRIBUTES: &[&str] = &[
    "unit",
    "-7 : i16",
    "1.5 : f32",
    "\"a\\0A\"",
    "@a::@b",
    "affine_map<(d0) -> (d0 + 3)>",
    "[affine_map<(d0) -> (d0 + 4)>, affine_set<(d0) : (d0 >= 0)>]",
    "{inner = affine_map<(d0) -> (d0 + 5)>}",
    "loc(\"in\"(\"attr\":1:1))",
    "distinct[0]<1>",
    "distinct[1]<>",
    "dense<[1, 2]> : vector<2xi8>",
    "#t.a<1>",
];
const LOCATIONS: &[&str] = &[
    "",
    "",
    " loc(unknown)",
    " loc(\"f\":3:4)",
    " loc(#early)",
    " loc(#late)",
    " loc(callsite(\"g\"(\"f\":3:4) at #early))",
    " loc(fused<affine_map<(d0) -> (d0 + 6)>>[\"f\":5:6, \"h\"])",
];

#[derive(Clone)]
struct Value {
    name: String,
    ty: &'static str,
}

struct Generator {
    rng: Rng,
    text: String,
    names: usize,
}

/// The same seed gives the same text.
pub fn module(seed: u64) -> String {
    let text = "#early = loc(\"e\":1:2)\n".to_owned();
    let mut generator = Generator { rng: Rng::with_seed(seed), text, names: 0 };
    generator.ops(&mut Vec::new(), 0, true);
    generator.text + "#late = loc(\"l\"(#early))\n"
}

fn join<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn fresh_name(&mut self) -> String {
        self.names += 1;
        format!("%{}{}", self.pick(&["", "v", "a.long$name-"]), self.names)
    }

    /// Result groups as they are declared, and their values.
    fn results(&mut self) -> (Vec<String>, Vec<Value>) {
        let (mut groups, mut values) = (Vec::new(), Vec::new());
        for _ in 0..self.rng.usize(..3) {
            let (name, count) = (self.fresh_name(), self.rng.usize(1..3));
            groups.push(if count == 1 { name.clone() } else { format!("{name}:{count}") });
            for number in 0..count {
                let name = if count == 1 { name.clone() } else { format!("{name}#{number}") };
                values.push(Value { name, ty: self.pick(TYPES) });
            }
        }
        (groups, values)
    }

    fn dictionary(&mut self) -> String {
        let mut names = ["t.z", "t.a", "\"t.two words\"", "t.m"];
        self.rng.shuffle(&mut names);
        let entries: Vec<_> = names[..self.rng.usize(..3)]
            .iter()
            .map(|name| format!("{name} = {}", self.pick(ATTRIBUTES)))
            .collect();
        format!("{{{}}}", entries.join(", "))
    }

    /// In a graph region an op may use the results of later ones.
    fn ops(&mut self, visible: &mut Vec<Value>, depth: usize, is_graph: bool) {
        let planned: Vec<_> = (0..self.rng.usize(1..5)).map(|_| self.results()).collect();
        if is_graph {
            visible.extend(planned.iter().flat_map(|(_, values)| values.clone()));
        }
        for (groups, values) in planned {
            if !groups.is_empty() {
                write!(self.text, "{} = ", groups.join(", ")).unwrap();
            }
            self.op(visible, &values, depth);
            if !is_graph {
                visible.extend(values);
            }
        }
    }

    fn op(&mut self, visible: &[Value], results: &[Value], depth: usize) {
        let count = if visible.is_empty() { 0 } else { self.rng.usize(..4) };
        let used: Vec<_> = (0..count).map(|_| &visible[self.rng.usize(..visible.len())]).collect();
        let operands = join(used.iter().map(|value| &*value.name));
        let inputs = join(used.iter().map(|value| value.ty));
        let outputs = join(results.iter().map(|value| value.ty));
        let (attributes, location) = (self.dictionary(), self.pick(LOCATIONS));
        let is_special = self.rng.u8(..4) == 0;
        if is_special && results.is_empty() && depth < 3 {
            writeln!(self.text, "builtin.module attributes {attributes} {{").unwrap();
            self.ops(&mut Vec::new(), depth + 1, true);
            return writeln!(self.text, "}}{location}").unwrap();
        }
        let mut name = self.pick(&["t.a", "t.b.c", "no_dialect", "t.\\22"]);
        if is_special && !results.is_empty() {
            name = "builtin.unrealized_conversion_cast";
        }
        write!(self.text, "\"{name}\"({operands})").unwrap();
        if !is_special && self.rng.bool() {
            let properties = self.dictionary();
            write!(self.text, " <{properties}>").unwrap();
        }
        if !is_special && depth < 3 && self.rng.u8(..3) == 0 {
            for index in 0..self.rng.usize(1..3) {
                self.text += if index == 0 { " (" } else { ", " };
                self.region(visible.to_vec(), depth + 1);
            }
            self.text += ")";
        }
        writeln!(self.text, " {attributes} : ({inputs}) -> ({outputs}){location}").unwrap();
    }

    fn region(&mut self, mut visible: Vec<Value>, depth: usize) {
        self.text += "{\n";
        let blocks = self.rng.usize(..4);
        for block in 0..blocks {
            // Only the entry block is sure to dominate the others.
            let mut own = visible.clone();
            let mut arguments = Vec::new();
            for _ in 0..self.rng.usize(..3) {
                let value = Value { name: self.fresh_name(), ty: self.pick(TYPES) };
                arguments.push(format!("{}: {}{}", value.name, value.ty, self.pick(LOCATIONS)));
                own.push(value);
            }
            writeln!(self.text, "^b{block}({}):", arguments.join(", ")).unwrap();
            self.ops(&mut own, depth, blocks == 1);
            if blocks > 1 {
                let targets: Vec<_> = (0..self.rng.usize(1..4))
                    .map(|_| format!("^b{}", self.rng.usize(1..blocks)))
                    .collect();
                writeln!(self.text, "\"t.br\"()[{}] : () -> ()", targets.join(", ")).unwrap();
            }
            if block == 0 {
                visible = own;
            }
        }
        self.text += "}";
    }
}
