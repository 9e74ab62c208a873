//! Random text of valid types, attributes and locations, in spellings that are not canonical.

use fastrand::Rng;
use opsmith::types::FloatKind;

/// A seeded source of text. A `depth` bounds how far a value nests.
pub struct Generator {
    rng: Rng,
    distinct_ids: u32,
}

impl Generator {
    /// The same seed gives the same text.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), distinct_ids: 0 }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn exactly(&mut self, count: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        (0..count).map(|_| item(self)).collect::<Vec<_>>().join(", ")
    }

    fn up_to(&mut self, most: usize, item: impl FnMut(&mut Self) -> String) -> String {
        let count = self.rng.usize(..=most);
        self.exactly(count, item)
    }

    fn integer_type(&mut self) -> (&'static str, u32) {
        (
            self.pick(&["i", "i", "si", "ui"]),
            self.pick(&[1, 2, 7, 8, 16, 31, 32, 53, 54, 63, 64, 65, 128, 200]),
        )
    }

    fn integer(&mut self, (prefix, width): (&str, u32)) -> String {
        let negative = prefix != "ui" && self.rng.bool();
        let bits = self.rng.u32(..=(width - u32::from(negative || prefix == "si")).min(127));
        let magnitude = if self.rng.bool() { self.rng.u128(..1 << bits) } else { (1 << bits) - 1 };
        match (negative, self.rng.u8(..4)) {
            (true, _) => format!("-{}", magnitude + 1),
            (false, 0) => format!("0x{magnitude:x}"),
            (false, _) => magnitude.to_string(),
        }
    }

    /// A literal of this format. It avoids the decimals that MLIR misreads by way of `f64`.
    pub fn float(&mut self, kind: FloatKind) -> String {
        let sign = if kind.is_signed() && self.rng.bool() { "-" } else { "" };
        let digits = self.rng.u32(1..18);
        let digits = self.rng.u64(..10u64.pow(digits));
        match self.rng.u8(..if kind.width() > 64 { 2 } else { 5 }) {
            0 => format!("0x{:X}", self.rng.u128(..) >> (128 - kind.width())),
            1 => {
                format!("{sign}{}.{}", self.rng.u32(..300), self.pick(&["", "0", "5", "25", "375"]))
            }
            2 => format!("{sign}{}.{digits}e{}", self.rng.u8(..10), self.rng.i32(-48..42)),
            3 => format!("{sign}{digits}.0E{:+}", self.rng.i32(-8..4)),
            _ => format!("{sign}{}.{}", self.rng.u8(..10), self.rng.u32(..100_000)),
        }
    }

    fn string(&mut self) -> String {
        let pieces = [
            "a", "b_1", " ", "\\n", "\\t", "\\\"", "\\\\", "\\00", "\\fE", "é", ">", "$", ".", "-",
            "0",
        ];
        let count = self.rng.usize(1..4);
        format!("\"{}\"", (0..count).map(|_| self.pick(&pieces)).collect::<String>())
    }

    fn opaque(&mut self) -> &'static str {
        self.pick(&[
            "x.y",
            "x<y>",
            "x.y<1, [a]>",
            "x<\"a>\">",
            "x<y z>",
            "x.a.b<(i1) -> {}>",
            "x.y-z",
            "x<>",
        ])
    }

    fn scalar_type(&mut self) -> String {
        let (prefix, width) = self.integer_type();
        if self.rng.bool() {
            format!("{prefix}{width}")
        } else {
            self.pick(&FloatKind::ALL).name().into()
        }
    }

    fn dimensions(&mut self, rank: usize, sizes: &[&str]) -> String {
        (0..rank)
            .map(|_| format!("{}{}", self.pick(sizes), self.pick(&["x", "x", " x "])))
            .collect()
    }

    fn element_type(&mut self) -> String {
        let rank = self.rng.usize(..3);
        match self.rng.u8(..6) {
            0 => "index".into(),
            1 => format!("complex<{}>", self.scalar_type()),
            2 => format!(
                "vector<{}{}>",
                self.dimensions(rank, &["1", "4", "[2]"]),
                self.scalar_type()
            ),
            _ => self.scalar_type(),
        }
    }

    /// A type.
    pub fn ty(&mut self, depth: u32) -> String {
        let rank = self.rng.usize(..4);
        let shape = self.dimensions(rank, &["0", "1", "16", "?", "9223372036854775807"]);
        let element = self.element_type();
        let inner = |this: &mut Self| this.ty(depth - 1);
        match self.rng.u8(..if depth == 0 { 7 } else { 11 }) {
            0 => element,
            1 => self.pick(&["none", "tuple<>", "() -> ()"]).into(),
            2 => format!("!{}", self.opaque()),
            3 => format!("tensor<{}{element}>", self.pick(&[&shape, "*x"])),
            4 => format!("memref<*x{element}{}>", self.memory_space()),
            5 | 6 => {
                format!("memref<{shape}{element}{}{}>", self.layout(rank), self.memory_space())
            }
            7 => format!("tensor<{shape}{element}, [{}]>", self.attribute(depth - 1)),
            8 => format!("tuple<{}>", self.up_to(3, inner)),
            9 => format!(
                "tuple<{}, {}>",
                self.exactly(15, Self::scalar_type),
                self.exactly(rank + 1, inner)
            ),
            _ => format!("({}) -> ({})", self.up_to(2, inner), self.up_to(2, inner)),
        }
    }

    fn memory_space(&mut self) -> &'static str {
        self.pick(&["", "", ", 0", ", 3", ", 1 : i32", ", \"shared\"", ", {a = 1}"])
    }

    fn layout(&mut self, rank: usize) -> String {
        let stride = |this: &mut Self| this.pick(&["?", "0", "1", "-4", "64"]).to_owned();
        match self.rng.u8(..3) {
            0 => String::new(),
            1 => format!(", strided<[{}], offset: {}>", self.exactly(rank, stride), stride(self)),
            _ => format!(", {}", self.affine_map(rank, 1)),
        }
    }

    /// An expression over `d0`.. and `s0`, `s1`.
    fn affine_expr(&mut self, dims: usize, depth: u32) -> String {
        let number = self.pick(&[0, 1, 1, 2, 2, 3, 4, 4, 6, 8, -1, -2, -4]).to_string();
        if depth == 0 {
            return match self.rng.u8(..4) {
                0 | 1 if dims > 0 => format!("d{}", self.rng.usize(..dims)),
                0 | 2 => format!("s{}", self.rng.u8(..2)),
                _ => number,
            };
        }
        let (left, right) = (self.rng.u32(depth / 2..depth), self.rng.u32(..depth));
        let (lhs, rhs) = (self.affine_expr(dims, left), self.affine_expr(dims, right));
        let factor =
            if self.rng.u8(..4) > 0 { number } else { format!("({})", self.affine_expr(0, right)) };
        match self.rng.u8(..11) {
            0 | 1 => format!("{lhs} + {rhs}"),
            2 => format!("{lhs} {} ({rhs})", self.pick(&["+", "-"])),
            3 => format!("-({lhs})"),
            4 => format!("{factor} * ({lhs})"),
            5 => format!("{lhs} * {factor}"),
            6 => format!("{lhs} - (({lhs}) floordiv {factor}) * {factor}"),
            7 => format!("{rhs} + ({lhs}) + (({lhs}) floordiv {factor}) * -{factor}"),
            _ => format!("({lhs}) {} {factor}", self.pick(&["*", "mod", "floordiv", "ceildiv"])),
        }
    }

    fn affine_inputs(dims: usize) -> String {
        format!(
            "({})[s0, s1]",
            (0..dims).map(|dim| format!("d{dim}")).collect::<Vec<_>>().join(", ")
        )
    }

    /// An affine map with this many dimensions.
    pub fn affine_map(&mut self, dims: usize, depth: u32) -> String {
        let results = self.up_to(3, |this| this.affine_expr(dims, depth));
        format!("affine_map<{} -> ({results})>", Self::affine_inputs(dims))
    }

    fn integer_set(&mut self) -> String {
        let constraints = self.up_to(2, |this| {
            format!(
                "{} {} {}",
                this.affine_expr(2, 1),
                this.pick(&[">=", "<=", "=="]),
                this.affine_expr(2, 0)
            )
        });
        format!("affine_set<{} : ({constraints})>", Self::affine_inputs(2))
    }

    /// A location, without `loc(...)`.
    pub fn location(&mut self, depth: u32) -> String {
        let (line, column) = (self.pick(&[1, 2, 20_000_000]), self.pick(&[3, 2047, 2048]));
        let inner = |this: &mut Self| this.location(depth - 1);
        match self.rng.u8(..if depth == 0 { 4 } else { 9 }) {
            0 => "unknown".into(),
            1 => self.string(),
            2 => format!("\"f\":{line}:{column}"),
            3 => format!("\"f\":{line}:{column} to {}:5000", self.pick(&["", "7"])),
            4 => format!("\"n\"({})", inner(self)),
            5 | 6 => format!("callsite({} at {})", inner(self), inner(self)),
            7 => format!("fused[{}]", self.up_to(3, inner)),
            _ => format!("fused<{}>[{}]", self.attribute(depth - 1), self.up_to(2, inner)),
        }
    }

    fn nested_lists(
        &mut self,
        shape: &[usize],
        element: &mut dyn FnMut(&mut Self) -> String,
    ) -> String {
        match shape {
            [] => element(self),
            [size, rest @ ..] => {
                format!("[{}]", self.exactly(*size, |this| this.nested_lists(rest, element)))
            }
        }
    }

    /// A dense or sparse constant.
    pub fn elements(&mut self) -> String {
        let (integer, kind, choice) =
            (self.integer_type(), self.pick(&FloatKind::ALL), self.rng.u8(..8));
        let mut element = |this: &mut Self| match choice {
            0 => this.string(),
            1 => this.pick(&["true", "false"]).into(),
            2 => format!("({}, {})", this.float(kind), this.float(kind)),
            3 | 4 => this.float(kind),
            _ => this.integer(integer),
        };
        let element_type = match choice {
            0 => "!x.text".into(),
            1 => "i1".into(),
            2 => format!("complex<{}>", kind.name()),
            3 | 4 => kind.name().into(),
            _ => format!("{}{}", integer.0, integer.1),
        };
        let shapes: [&[usize]; 9] =
            [&[], &[1], &[3], &[3], &[2, 0], &[2, 3], &[2, 1, 2], &[1, 2, 1], &[51, 2]];
        let shape = self.pick(&shapes);
        let ty = format!(
            "tensor<{}{element_type}>",
            shape.iter().map(|size| format!("{size}x")).collect::<String>()
        );
        match self.rng.u8(..6) {
            0 if !shape.contains(&0) => format!("dense<{}> : {ty}", element(self)),
            1 => {
                let values = self.nested_lists(&[2], &mut element);
                format!(
                    "sparse<[[0, 1], [{}, 2]], {values}> : tensor<4x3x{element_type}>",
                    self.rng.u8(..4)
                )
            }
            _ => format!("dense<{}> : {ty}", self.nested_lists(shape, &mut element)),
        }
    }

    fn dense_array(&mut self) -> String {
        let integer = (self.pick(&["i", "i", "si", "ui"]), self.pick(&[8, 16, 32, 64, 128]));
        let kind = self.pick(&[FloatKind::F16, FloatKind::F32, FloatKind::F64]);
        let count = self.rng.usize(1..4);
        match self.rng.u8(..5) {
            0 => "array<i32>".into(),
            1 => format!("array<i1: {}>", self.exactly(count, |this| this.rng.bool().to_string())),
            2 => {
                format!("array<{}: {}>", kind.name(), self.exactly(count, |this| this.float(kind)))
            }
            _ => format!(
                "array<{}{}: {}>",
                integer.0,
                integer.1,
                self.exactly(count, |this| this.integer(integer))
            ),
        }
    }

    /// An attribute.
    pub fn attribute(&mut self, depth: u32) -> String {
        let (integer, kind) = (self.integer_type(), self.pick(&FloatKind::ALL));
        let inner = |this: &mut Self| this.attribute(depth - 1);
        match self.rng.u8(..if depth == 0 { 12 } else { 20 }) {
            0 => self
                .pick(&[
                    "unit",
                    "true",
                    "false",
                    "7",
                    "-1.5",
                    "3 : index",
                    "0x7FF8000000000000 : f64",
                ])
                .into(),
            1 => format!("{} : {}{}", self.integer(integer), integer.0, integer.1),
            2 => format!("{} : {}", self.float(kind), kind.name()),
            3 => format!("{}{}", self.string(), self.pick(&["", "", " : i8", " : none"])),
            4 => format!("@{}{}", self.string(), self.pick(&["", "::@b", "::@\"c d\"::@e"])),
            5 => format!("#{}{}", self.opaque(), self.pick(&["", "", " : i8"])),
            6 => self.dense_array(),
            7 => self.elements(),
            8 => self.affine_map(2, 1),
            9 => self.integer_set(),
            10 => format!("loc({})", self.location(depth)),
            11 | 12 => self.ty(depth),
            13..=15 => format!("[{}]", self.up_to(4, inner)),
            16 | 17 => format!(
                "{{z = {}, \"a b\" = {}, {}}}",
                inner(self),
                inner(self),
                self.pick(&["m", "Z", "i32"])
            ),
            18 => format!("\"typed\" : {}", self.ty(depth - 1)),
            _ => {
                self.distinct_ids += 1;
                format!("distinct[{}]<{}>", { self.distinct_ids }, self.up_to(1, inner))
            }
        }
    }

    /// `text` with a few characters dropped, replaced or added, or cut short.
    pub fn damage(&mut self, text: &str) -> String {
        let pieces = [
            "", "", "", "<", ">", "(", ")", "[", "]", "{", "}", ",", ":", "-", "?", "*", "x", "\"",
            "\\", "@", "#", "!", "=", ".", "0", "9", " ", " i8 ", " 1.0 ", " true ", "%a", "\n",
            "// c\n",
        ];
        let mut characters: Vec<char> = text.chars().collect();
        let start = self.rng.usize(..characters.len());
        let end =
            if self.rng.u8(..8) == 0 { characters.len() } else { start + self.rng.usize(..3) };
        characters.splice(start..end.min(characters.len()), self.pick(&pieces).chars());
        characters.into_iter().collect()
    }
}
