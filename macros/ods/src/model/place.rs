//! Where in the records a thing was said.

use std::fmt;
use std::ops::{Deref, Range};

use opsmith_tablegen::Span;

/// Identifies a record. Keys are dense, so they serve to cache by.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordKey(pub(crate) u32);

impl RecordKey {
    /// The key as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A record, one of its fields, or a part of a field's value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub(crate) record: RecordKey,
    /// Empty for the record itself.
    pub(crate) field: &'static str,
    pub(crate) part: Part,
}

/// A part of a field's value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Whole,
    /// These bytes of a string.
    Bytes(u32, u32),
    /// An element of a list, or the value of an argument of a dag.
    Item(u32),
    /// The `$name` of an argument of a dag.
    ItemName(u32),
    /// The operator of a dag.
    Operator,
    /// The field at this index of the record, in place of the named one.
    Field(u32),
    /// What is written here, at any depth of any field.
    Written(Span),
}

impl Place {
    pub(crate) fn of(record: RecordKey) -> Self {
        Self { record, field: "", part: Part::Whole }
    }

    /// The record that this place lies in.
    pub fn key(self) -> RecordKey {
        self.record
    }

    /// Where the same record's field `name` is set.
    #[must_use]
    pub fn field(self, name: &'static str) -> Self {
        Self { record: self.record, field: name, part: Part::Whole }
    }

    /// Element `index` of this list, or the value of argument `index` of this dag.
    #[must_use]
    pub fn item(self, index: usize) -> Self {
        Self { part: Part::Item(index as u32), ..self }
    }

    /// The `$name` of argument `index` of this dag.
    #[must_use]
    pub(crate) fn item_name(self, index: usize) -> Self {
        Self { part: Part::ItemName(index as u32), ..self }
    }

    /// The operator of this dag.
    pub(crate) fn operator(self) -> Self {
        Self { part: Part::Operator, ..self }
    }

    /// The same record's field at `index`.
    pub(crate) fn field_at(self, index: usize) -> Self {
        Self { record: self.record, field: "", part: Part::Field(index as u32) }
    }

    /// The part of the same record that is written at `span`.
    pub(crate) fn at(self, span: Span) -> Self {
        Self { record: self.record, field: "", part: Part::Written(span) }
    }

    /// From the name of a dag's argument to its value, such as an operand's constraint.
    #[must_use]
    pub fn value(self) -> Self {
        match self.part {
            Part::ItemName(index) => Self { part: Part::Item(index), ..self },
            _ => self,
        }
    }
}

/// A string from a record, exactly as it is there, that can point at its own bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct Text {
    /// The string.
    pub value: String,
    /// The whole of it.
    pub place: Place,
}

impl Text {
    /// The place of these bytes of the string.
    pub fn at(&self, bytes: Range<usize>) -> Place {
        match self.place.part {
            Part::Whole => {
                Place { part: Part::Bytes(bytes.start as u32, bytes.end as u32), ..self.place }
            }
            _ => self.place,
        }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.value
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.value)
    }
}

/// What every top-level definition has.
#[derive(Clone)]
pub struct Header {
    /// The record's name: `Toy_AddOp`.
    pub record: String,
    /// The `def`.
    pub place: Place,
    /// One line, or empty.
    pub summary: String,
    /// Markdown as written, with its indentation, or empty.
    pub description: String,
    /// The reason given to `Deprecated` or `CppDeprecated`.
    pub deprecated: Option<String>,
}
