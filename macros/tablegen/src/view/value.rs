//! Values.

use std::fmt;

use super::{Record, TextOrigin};
use crate::Span;
use crate::data::symbol::SymbolTable;
use crate::data::term::{Kind, Term};

/// The value of a field, or a part of one. Displays as TableGen text.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) term: Term<'a>,
    pub(super) symbols: SymbolTable<'a>,
}

/// What a [`Value`] is.
#[derive(Clone, Copy)]
pub enum ValueKind<'a> {
    /// `?`.
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A `string` or `code`.
    String(&'a str),
    /// A `bits<n>`, the least significant bit first.
    Bits(List<'a>),
    /// A `list`.
    List(List<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A record.
    Record(Record<'a>),
    /// The name of a field that has no value.
    Variable(&'a str),
    /// One bit of a value that is not known.
    BitOf(Value<'a>, u32),
    /// Any other expression that could not be evaluated.
    Unresolved,
}

impl<'a> Value<'a> {
    /// What it is.
    pub fn kind(self) -> ValueKind<'a> {
        let symbols = self.symbols;
        match self.term.kind {
            Kind::Unset => ValueKind::Unset,
            Kind::Bit(bit) => ValueKind::Bit(bit),
            Kind::Int(value) => ValueKind::Int(value),
            Kind::String { text, .. } => ValueKind::String(text),
            Kind::Bits(terms) => ValueKind::Bits(List { terms, symbols }),
            Kind::List(terms) => ValueKind::List(List { terms, symbols }),
            Kind::Dag { values, names } => ValueKind::Dag(Dag { values, names, symbols }),
            Kind::Def(data) => ValueKind::Record(Record { data, symbols }),
            Kind::Variable(name) => ValueKind::Variable(name.text),
            Kind::BitOf(term, index) => ValueKind::BitOf(Value { term, symbols }, index),
            _ => ValueKind::Unresolved,
        }
    }

    /// The literal, name or expression that gave it. It follows the value through template
    /// arguments, lists and dags. A `bit` and a computed `int` have [`Span::NONE`].
    pub fn span(self) -> Span {
        self.term.span
    }

    /// Whether it is `?`.
    pub fn is_unset(self) -> bool {
        self.term.is_unset()
    }

    /// The number in an `int`, a `bit` or a `bits<n>`.
    pub fn as_int(self) -> Option<i64> {
        self.term.number()
    }

    /// Whether a number is other than zero.
    pub fn as_bool(self) -> Option<bool> {
        Some(self.as_int()? != 0)
    }

    /// The text of a `string` or `code`.
    pub fn as_str(self) -> Option<&'a str> {
        self.term.text()
    }

    /// The items of a `list`.
    pub fn as_list(self) -> Option<List<'a>> {
        if let ValueKind::List(list) = self.kind() { Some(list) } else { None }
    }

    /// The parts of a `dag`.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        if let ValueKind::Dag(dag) = self.kind() { Some(dag) } else { None }
    }

    /// The record that it refers to.
    pub fn as_record(self) -> Option<Record<'a>> {
        if let ValueKind::Record(record) = self.kind() { Some(record) } else { None }
    }

    /// Where each character of a string was written, for a caret inside it.
    pub fn text_origin(self) -> TextOrigin {
        TextOrigin::of(self.term)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.term.fmt(f)
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The items of a list.
#[derive(Clone, Copy)]
pub struct List<'a> {
    terms: &'a [Term<'a>],
    symbols: SymbolTable<'a>,
}

impl<'a> List<'a> {
    /// The number of items.
    pub fn len(self) -> usize {
        self.terms.len()
    }

    /// Whether it has no items.
    pub fn is_empty(self) -> bool {
        self.terms.is_empty()
    }

    /// The item at `index`.
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        Some(Value { term: self.terms.get(index)?, symbols: self.symbols })
    }

    /// The items.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator + Clone {
        self.terms.iter().map(move |&term| Value { term, symbols: self.symbols })
    }
}

/// A dag: `(operator:$name argument:$name, ..)`.
#[derive(Clone, Copy)]
pub struct Dag<'a> {
    values: &'a [Term<'a>],
    names: &'a [Term<'a>],
    symbols: SymbolTable<'a>,
}

/// The operator or an argument of a [`Dag`].
#[derive(Clone, Copy, Debug)]
pub struct DagArg<'a> {
    /// The value, which is `?` for a lone `$name`.
    pub value: Value<'a>,
    /// The name, without its `$`.
    pub name: Option<&'a str>,
    /// Where the name was written, or [`Span::NONE`].
    pub name_span: Span,
}

impl<'a> Dag<'a> {
    /// The operator, with its name.
    pub fn operator(self) -> DagArg<'a> {
        self.entry(0)
    }

    /// The arguments.
    pub fn args(self) -> impl DoubleEndedIterator<Item = DagArg<'a>> + ExactSizeIterator + Clone {
        (1..self.values.len()).map(move |index| self.entry(index))
    }

    fn entry(self, index: usize) -> DagArg<'a> {
        let name = self.names[index];
        let value = Value { term: self.values[index], symbols: self.symbols };
        DagArg { value, name: name.text(), name_span: name.span }
    }
}
