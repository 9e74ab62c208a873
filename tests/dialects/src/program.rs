//! The text of one function, and the values that it may use next.

use std::fmt::Write;

use fastrand::Rng;

pub type Ty = &'static str;

pub const INTEGERS: [(Ty, u32); 6] =
    [("i1", 1), ("i8", 8), ("i17", 17), ("i32", 32), ("i64", 64), ("index", 64)];
pub const FLOATS: [Ty; 2] = ["f32", "f64"];

pub struct Program {
    pub rng: Rng,
    pub text: String,
    pub names: usize,
    /// The values in scope.
    pub live: Vec<(String, Ty)>,
    pub depth: usize,
    /// Whether effects are to be avoided, as in a parallel loop.
    pub is_pure: bool,
    /// A function that it may call.
    pub helper: Option<String>,
}

impl Program {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            text: String::new(),
            names: 0,
            live: Vec::new(),
            depth: 0,
            is_pure: false,
            helper: None,
        }
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        writeln!(self.text, "{}", line.as_ref()).unwrap();
    }

    pub fn fresh(&mut self, sigil: char) -> String {
        self.names += 1;
        format!("{sigil}v{}", self.names)
    }

    /// Defines a value that later ops do not pick.
    pub fn hidden(&mut self, op: String) -> String {
        let name = self.fresh('%');
        self.line(format!("{name} = {op}"));
        name
    }

    pub fn define(&mut self, ty: Ty, op: String) -> String {
        let name = self.hidden(op);
        self.live.push((name.clone(), ty));
        name
    }

    /// Brings new values into scope, and gives them as a list of block arguments.
    pub fn declare(&mut self, types: &[Ty]) -> String {
        let declared = types.iter().map(|&ty| {
            let name = self.fresh('%');
            self.live.push((name.clone(), ty));
            format!("{name}: {ty}")
        });
        Vec::from_iter(declared).join(", ")
    }

    pub fn constant(&mut self, ty: Ty, value: impl std::fmt::Display) -> String {
        self.hidden(format!("arith.constant {value} : {ty}"))
    }

    pub fn edge(&mut self, ty: Ty) -> String {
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
    pub fn value(&mut self, ty: Ty) -> String {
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

    pub fn values(&mut self, types: &[Ty]) -> String {
        Vec::from_iter(types.iter().map(|ty| self.value(ty))).join(", ")
    }

    /// Values for a terminator to pass, with their types.
    pub fn passed(&mut self, types: &[Ty]) -> String {
        if types.is_empty() {
            String::new()
        } else {
            format!("{} : {}", self.values(types), types.join(", "))
        }
    }

    pub fn any_type(&mut self) -> Ty {
        self.choose(&["i1", "i8", "i17", "i32", "i32", "i32", "i64", "index", "f32", "f64"])
    }

    pub fn some_types(&mut self) -> Vec<Ty> {
        (0..self.rng.usize(..4)).map(|_| self.any_type()).collect()
    }

    /// An index below `limit`.
    pub fn small_index(&mut self, limit: u8) -> String {
        if self.rng.bool() {
            let index = self.rng.u8(..limit);
            return self.constant("index", index);
        }
        let (any, limit) = (self.value("index"), self.constant("index", limit));
        self.hidden(format!("arith.remui {any}, {limit} : index"))
    }

    /// Writes statements in a scope of their own, and then what `end` gives.
    pub fn scope(&mut self, arguments: &[(String, Ty)], end: impl FnOnce(&mut Self) -> String) {
        let outer = self.live.len();
        self.live.extend_from_slice(arguments);
        self.depth += 1;
        self.statements(3);
        let end = end(self);
        self.line(end);
        self.depth -= 1;
        self.live.truncate(outer);
    }
}
