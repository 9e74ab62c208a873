//! Records, classes and fields.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::Value;
use crate::data::record::{ClassData, FieldData, Parent, RecordData, ancestors};
use crate::data::symbol::SymbolTable;
use crate::{Note, Span};

/// The result of an evaluation. Displays as `--print-records` does.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub(crate) symbols: SymbolTable<'a>,
    pub(crate) defs: &'a [&'a RecordData<'a>],
    pub(crate) classes: &'a [&'a ClassData<'a>],
}

impl<'a> Records<'a> {
    /// Every `def`, anonymous ones too, in the order they were completed.
    pub fn defs(self) -> impl DoubleEndedIterator<Item = Record<'a>> + Clone {
        self.defs.iter().map(move |&data| Record { data, symbols: self.symbols })
    }

    /// Every class, in the order of declaration.
    pub fn classes(self) -> impl DoubleEndedIterator<Item = Class<'a>> + Clone {
        self.classes.iter().map(|&data| Class(data))
    }

    /// The `def` called `name`.
    pub fn def(self, name: &str) -> Option<Record<'a>> {
        let data = self.symbols.find(name)?.def.get().filter(|data| !data.is_broken.get())?;
        Some(Record { data, symbols: self.symbols })
    }

    /// The class called `name`.
    pub fn class(self, name: &str) -> Option<Class<'a>> {
        self.symbols.find(name)?.class.get().map(Class)
    }

    /// The `def`s that derive from the class called `class`, in the order of [`Records::defs`].
    pub fn derived_from(self, class: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let class = self.class(class);
        self.defs().filter(move |record| class.is_some_and(|class| record.has_class(class)))
    }
}

impl fmt::Display for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut classes = self.classes.to_vec();
        classes.sort_unstable_by_key(|class| class.name.text);
        f.write_str("------------- Classes -----------------\n")?;
        classes.iter().try_for_each(|class| write!(f, "class {class}"))?;
        let mut defs = self.defs.to_vec();
        defs.sort_unstable_by_key(|def| def.name.text);
        f.write_str("------------- Defs -----------------\n")?;
        defs.iter().try_for_each(|def| write!(f, "def {def}"))
    }
}

/// A class. Equal to itself only.
#[derive(Clone, Copy)]
pub struct Class<'a>(&'a ClassData<'a>);

impl<'a> Class<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.0.name.text
    }

    /// Its name in its definition.
    pub fn span(self) -> Span {
        self.0.span.get()
    }

    /// Every superclass, each after its own superclasses.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Class<'a>> {
        self.0.body.get().ancestors.iter().map(|&class| Class(class))
    }
}

/// A `def`. Equal to itself only.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) data: &'a RecordData<'a>,
    pub(super) symbols: SymbolTable<'a>,
}

impl<'a> Record<'a> {
    /// Its name, which is `anonymous_N` if it was given none.
    pub fn name(self) -> &'a str {
        self.data.name.text
    }

    /// Whether it was given no name.
    pub fn is_anonymous(self) -> bool {
        self.data.is_anonymous
    }

    /// Its name in its `def`; for an anonymous record, the `def` keyword or the first
    /// `Class<..>` that made it. [`Value::span`] gives the place of each use.
    pub fn span(self) -> Span {
        self.data.span
    }

    /// The multiclass names in the `defm`s that made it, innermost first.
    pub fn expansions(self) -> &'a [Span] {
        self.data.expansions
    }

    /// The places that `llvm-tblgen` gives for it: [`Record::span`], then each of its
    /// [`Record::expansions`] but those that decided a `foreach` or `if` around it.
    pub fn locations(self) -> impl Iterator<Item = Span> {
        std::iter::once(self.data.span).chain(self.data.listed_expansions.iter().copied())
    }

    /// Whether it derives from the class called `class`.
    pub fn is_a(self, class: &str) -> bool {
        match self.symbols.find(class) {
            Some(symbol) => {
                matches!(symbol.class.get(), Some(class) if self.data.ty.has_class(class))
            }
            None => false,
        }
    }

    /// Whether it derives from `class`. Quicker than [`Record::is_a`].
    pub fn has_class(self, class: Class<'a>) -> bool {
        self.data.ty.has_class(class.0)
    }

    /// Every superclass, each after its own superclasses.
    pub fn superclasses(self) -> impl Iterator<Item = Class<'a>> {
        ancestors(self.data.parents).map(Class)
    }

    /// The classes that its definition names, each with that place.
    pub fn parents(self) -> impl DoubleEndedIterator<Item = (Class<'a>, Span)> {
        self.data.parents.iter().map(|parent| (Class(parent.class), parent.span))
    }

    /// Its fields, in the order of declaration.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'a>> {
        self.data.fields.iter().map(move |field| Field { data: field.get(), symbols: self.symbols })
    }

    /// The field called `name`.
    pub fn field(self, name: &str) -> Option<Field<'a>> {
        let data = self.data.field(self.symbols.find(name)?)?.get();
        Some(Field { data, symbols: self.symbols })
    }

    /// The value of the field called `name`, unless there is none or it is `?`.
    pub fn get(self, name: &str) -> Option<Value<'a>> {
        let value = self.field(name)?.value();
        if value.is_unset() { None } else { Some(value) }
    }

    /// Notes that lead from `span`, a place that gave this record a value, out through the classes
    /// and `defm`s to the record. Empty if `span` is in a plain `def` itself.
    pub fn chain(self, span: Span) -> Vec<Note> {
        let mut notes = inheritance_notes(self.data.parents, span);
        notes.extend(expansion_notes(self.expansions()));
        notes
    }
}

pub(crate) fn expansion_notes(expansions: &[Span]) -> impl Iterator<Item = Note> {
    expansions.iter().map(|&span| Note { span, message: "in this `defm`".to_owned() })
}

/// The path from the class whose text holds `span` down to `parents`, as notes.
pub(crate) fn inheritance_notes(mut parents: &[Parent<'_>], span: Span) -> Vec<Note> {
    let holds = |class: &&ClassData<'_>| class.extent.get().contains(span);
    let mut notes = Vec::new();
    let Some(holder) = ancestors(parents).find(holds) else { return notes };
    while let Some(parent) = parents.iter().find(|parent| parent.class.is_or_derives_from(holder)) {
        notes.push(Note {
            span: parent.span,
            message: format!("in this use of class `{}`", parent.class.name.text),
        });
        parents = parent.class.body.get().parents;
    }
    notes.reverse();
    notes
}

macro_rules! identified_by_name {
    ($handle:ident, $data:tt) => {
        impl PartialEq for $handle<'_> {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.$data, other.$data)
            }
        }

        impl Eq for $handle<'_> {}

        impl Hash for $handle<'_> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_u32(self.$data.name.id);
            }
        }

        impl fmt::Debug for $handle<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}

identified_by_name!(Class, 0);
identified_by_name!(Record, data);

/// A field of a [`Record`].
#[derive(Clone, Copy)]
pub struct Field<'a> {
    data: FieldData<'a>,
    symbols: SymbolTable<'a>,
}

impl<'a> Field<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.data.declaration.name.text
    }

    /// Its value.
    pub fn value(self) -> Value<'a> {
        Value { term: self.data.value, symbols: self.symbols }
    }

    /// Its name, in the `let` or declaration that last set it.
    pub fn span(self) -> Span {
        self.data.span
    }

    /// Its declared type, as TableGen writes it.
    pub fn type_name(self) -> String {
        self.data.declaration.ty.to_string()
    }

    /// Whether it was declared with the `field` keyword.
    pub fn has_field_keyword(self) -> bool {
        self.data.declaration.may_stay_open
    }
}
