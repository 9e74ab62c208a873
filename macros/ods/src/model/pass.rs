//! Passes.

use super::{Header, Text};

/// A `Pass` or an `InterfacePass`.
#[derive(Clone)]
pub struct Pass {
    /// The record.
    pub header: Header,
    /// The record's name without a prefix: `Lower` for `Toy_Lower`.
    pub class_name: String,
    /// Its name in a pipeline.
    pub name: Text,
    /// What it runs on.
    pub target: PassTarget,
    /// Its options.
    pub options: Vec<PassOption>,
    /// Its statistics.
    pub statistics: Vec<PassStatistic>,
}

/// The ops that a pass runs on.
#[derive(Clone, PartialEq, Eq)]
pub enum PassTarget {
    /// All.
    Any,
    /// Those of a C++ class: `func::FuncOp`.
    Class(String),
    /// Those with a name: `func.func`.
    Named(String),
    /// Those with an interface, given by its C++ class.
    Interface(String),
}

/// An `Option` or a `ListOption`.
#[derive(Clone)]
pub struct PassOption {
    /// Its name in code.
    pub field: Text,
    /// Its name in a pipeline.
    pub name: Text,
    /// What it does.
    pub description: String,
    /// Whether it holds a list of values.
    pub is_list: bool,
    /// The type of one value, with the default. That of a list is unused.
    pub value: OptionValue,
}

/// The type of an option, with its default.
#[derive(Clone, PartialEq)]
pub enum OptionValue {
    /// True or false.
    Bool(bool),
    /// An integer.
    Integer {
        /// The width.
        bits: u32,
        /// Whether it may be negative.
        is_signed: bool,
        /// The default.
        default: i128,
    },
    /// A finite float of 32 or 64 bits.
    Float(u32, f64),
    /// Text.
    String(String),
    /// One of the cases that `cl::values` lists.
    Choice {
        /// The C++ type, unqualified.
        class_name: String,
        /// The cases. There is at least one.
        cases: Vec<OptionCase>,
        /// The index of the default.
        default: usize,
    },
}

/// A `clEnumValN`.
#[derive(Clone, PartialEq, Eq)]
pub struct OptionCase {
    /// Its name in code, unqualified.
    pub symbol: String,
    /// Its name in a pipeline.
    pub spelling: String,
    /// What it means.
    pub description: String,
}

/// A `Statistic`.
#[derive(Clone)]
pub struct PassStatistic {
    /// Its name in code.
    pub field: Text,
    /// Its name in the report.
    pub name: Text,
    /// What it counts.
    pub description: String,
}

impl OptionValue {
    /// What a user may write for it: `bool`, `u32`, `fast|slow`.
    pub fn expected(&self) -> String {
        match self {
            Self::Bool(_) => "bool".to_owned(),
            Self::Integer { bits, is_signed: true, .. } => format!("i{bits}"),
            Self::Integer { bits, .. } => format!("u{bits}"),
            Self::Float(bits, _) => format!("f{bits}"),
            Self::String(_) => "string".to_owned(),
            Self::Choice { cases, .. } => {
                cases.iter().map(|case| &*case.spelling).collect::<Vec<_>>().join("|")
            }
        }
    }

    /// The default, as a pipeline has it.
    pub fn default_text(&self) -> String {
        match self {
            Self::Bool(default) => default.to_string(),
            Self::Integer { default, .. } => default.to_string(),
            Self::Float(_, default) => default.to_string(),
            Self::String(default) => default.clone(),
            Self::Choice { cases, default, .. } => cases[*default].spelling.clone(),
        }
    }
}
