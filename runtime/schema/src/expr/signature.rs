//! The hand-written functions that an expression calls.

described! {
    /// The Rust function behind a hook of kind `Function` or `Predicate`.
    pub struct Signature {
        /// A snake-case name that is unique among the dialect's functions. It may be a keyword.
        pub name: String,
        /// For a `RustPred`, the function itself, which needs no trait.
        pub rust_path: Option<String>,
        /// What it takes after the context, or after the IR if [`Signature::needs_ir`].
        pub params: Vec<Sort>,
        /// What it returns.
        pub result: Sort,
        /// What answers in its place if it is not supplied.
        pub stand_in: Option<StandIn>,
    }

    /// The kind of a value that passes to or from hand-written code.
    pub enum Sort {
        /// `bool`.
        Bool,
        /// `i64`: any integer, or a case of an enum.
        Int,
        /// `f64`.
        Float,
        /// `String`.
        String,
        /// `Type`.
        Type,
        /// `Attribute`.
        Attribute,
        /// `Value`.
        Value,
        /// `Op`.
        Op,
        /// `Region`.
        Region,
        /// `Block`.
        Block,
        /// `Vec<T>`.
        List(Box<Sort>),
        /// `Option<T>`.
        Optional(Box<Sort>),
        /// `Datum`, where the expression does not tell more.
        Any,
    }

    /// What a function of a class means if that class, which the file does not declare, turns out
    /// to be a registered `TypeDef` or `AttrDef`.
    pub enum StandIn {
        /// The accessor with this name, such as `getWidth`.
        Accessor(String),
        /// `get` of this class.
        Constructor(String),
    }
}

impl Sort {
    fn is_part_of_ir(&self) -> bool {
        match self {
            Self::Value | Self::Op | Self::Region | Self::Block => true,
            Self::List(item) | Self::Optional(item) => item.is_part_of_ir(),
            _ => false,
        }
    }
}

impl Signature {
    /// Whether the function's first parameter is `&Ir`. Otherwise it is `&Context`.
    pub fn needs_ir(&self) -> bool {
        self.params.iter().any(Sort::is_part_of_ir)
    }
}

/// Whether `getter` is `get` and then `name` in camel case.
pub fn is_getter_of(getter: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    !name.is_empty()
        && getter.strip_prefix("get").is_some_and(|rest| letters(rest).eq(letters(name)))
}
