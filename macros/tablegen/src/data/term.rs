//! Terms: values, and expressions that still wait for a variable.

use std::cell::Cell;

use super::operator::Operator;
use super::record::{ClassData, RecordData};
use super::symbol::Symbol;
use super::types::Type;
use crate::Span;

/// An immutable, shared term. Terms are not interned, so each keeps the place that wrote it.
pub(crate) type Term<'a> = &'a Node<'a>;

/// A summary of what a term waits for. Substitution skips a term whose mask it does not meet,
/// and a mask of zero means a finished value. Variables share bits, so it may claim too much.
pub(crate) type Mask = u64;

/// Holds an operation that has not been carried out.
pub(crate) const PENDING: Mask = 1;
/// Holds the trace of an error that has been reported.
pub(crate) const POISONED: Mask = 2;
/// The bits of all variables.
pub(crate) const VARIABLES: Mask = !(PENDING | POISONED);

/// The mask of a field or a loop's variable.
pub(crate) fn name_mask(id: u32) -> Mask {
    1 << (2 + id % 22)
}

/// The mask of a template argument or an operator's variable.
pub(crate) fn argument_mask(id: u32) -> Mask {
    1 << (24 + id % 40)
}

pub(crate) struct Node<'a> {
    pub kind: Kind<'a>,
    pub ty: Type<'a>,
    pub span: Span,
    pub mask: Mask,
    /// The structural hash, or zero until it is needed.
    pub hash: Cell<u32>,
    /// The number of nodes if nothing were shared. With `depth`, it bounds every walk.
    pub weight: u32,
    pub depth: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind<'a> {
    Unset,
    /// Stands where an error was reported, and silences the errors that would follow from it.
    Poison,
    Bit(bool),
    Int(i64),
    String {
        text: &'a str,
        is_code: bool,
        origin: Option<&'a Origin<'a>>,
    },
    /// The least significant bit first.
    Bits(&'a [Term<'a>]),
    List(&'a [Term<'a>]),
    /// The operator, then the arguments; each has a name, which is a string or `?`.
    Dag {
        values: &'a [Term<'a>],
        names: &'a &'a [Term<'a>],
    },
    Def(&'a RecordData<'a>),
    Variable(Symbol<'a>),
    BitOf(Term<'a>, u32),
    FieldOf(Term<'a>, Symbol<'a>),
    /// `Class<arguments>`.
    Instance(&'a ClassData<'a>, &'a [Argument<'a>]),
    /// The `Type` is the one in angle brackets, or else the result's.
    Operation(Operator, Type<'a>, &'a [Term<'a>]),
}

/// A template argument, as it was given.
#[derive(Clone, Copy)]
pub(crate) struct Argument<'a> {
    /// The position of its parameter.
    pub index: u32,
    pub is_named: bool,
    pub value: Term<'a>,
}

/// Where the characters of a string were written.
pub(crate) enum Origin<'a> {
    /// Between the quotes of the term's span, byte for byte.
    Plain,
    /// The same with escapes, written like this.
    Escaped(&'a str),
    /// These strings, end to end.
    Joined(&'a [Term<'a>]),
}

impl<'a> Node<'a> {
    pub fn is_unset(&self) -> bool {
        matches!(self.kind, Kind::Unset)
    }

    pub fn is_poisoned(&self) -> bool {
        self.mask & POISONED != 0
    }

    /// The terms that it is made of.
    pub fn parts(&self) -> Vec<Term<'a>> {
        match self.kind {
            Kind::Bits(parts) | Kind::List(parts) | Kind::Operation(_, _, parts) => parts.to_vec(),
            Kind::Dag { values, .. } => values.to_vec(),
            Kind::BitOf(part, _) | Kind::FieldOf(part, _) => vec![part],
            Kind::Instance(_, arguments) => {
                arguments.iter().map(|argument| argument.value).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn mentions(&self, variable: Symbol<'a>) -> bool {
        match self.kind {
            Kind::Variable(name) => std::ptr::eq(name, variable),
            _ => {
                self.mask & variable.mask != 0
                    && self.parts().iter().any(|part| part.mentions(variable))
            }
        }
    }

    pub fn text(&self) -> Option<&'a str> {
        match self.kind {
            Kind::String { text, .. } => Some(text),
            _ => None,
        }
    }

    /// The number that a bit, bits or an integer stands for.
    pub fn number(&self) -> Option<i64> {
        match self.kind {
            Kind::Int(value) => Some(value),
            Kind::Bit(bit) => Some(bit as i64),
            Kind::Bits(bits) => {
                bits.iter().enumerate().try_fold(0, |value, (index, bit)| match bit.kind {
                    Kind::Bit(false) => Some(value),
                    Kind::Bit(true) if index < 64 => Some(value | 1 << index),
                    _ => None,
                })
            }
            _ => None,
        }
    }
}
