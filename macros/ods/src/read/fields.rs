//! The fields of a record, by type. One that is absent, unset or of another type reads as empty.

use opsmith_tablegen::{DagArg, Record, Value, ValueKind};

use super::Reader;
use crate::Mistake;
use crate::model::{Header, Place, Text};

/// A record that has a key.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub record: Record<'a>,
    pub place: Place,
}

impl<'a> Fields<'a> {
    pub fn is_a(self, class: &str) -> bool {
        self.record.is_a(class)
    }

    /// A string as it is.
    pub fn raw(self, name: &str) -> &'a str {
        match self.record.get(name) {
            Some(value) => value.as_str().unwrap_or_default(),
            None => "",
        }
    }

    /// A string, trimmed.
    pub fn str(self, name: &str) -> &'a str {
        self.raw(name).trim_ascii()
    }

    /// A string, trimmed, or `fallback` if that is empty.
    pub fn str_or(self, name: &str, fallback: &str) -> String {
        let value = self.str(name);
        if value.is_empty() { fallback } else { value }.to_owned()
    }

    /// A string that is set, even if to nothing.
    pub fn text(self, name: &'static str) -> Option<Text> {
        let value = self.record.get(name)?.as_str()?.to_owned();
        Some(Text { value, place: self.place.field(name) })
    }

    /// A string, which may be empty.
    pub fn text_or_empty(self, name: &'static str) -> Text {
        Text { value: self.raw(name).to_owned(), place: self.place.field(name) }
    }

    /// A string that is not blank.
    pub fn code(self, name: &'static str) -> Option<Text> {
        self.text(name).filter(|text| !text.trim_ascii().is_empty())
    }

    pub fn flag(self, name: &str) -> bool {
        self.int(name) != 0
    }

    pub fn int(self, name: &str) -> i64 {
        match self.record.get(name) {
            Some(value) => value.as_int().unwrap_or(0),
            None => 0,
        }
    }

    pub fn child(self, name: &str) -> Option<Record<'a>> {
        self.record.get(name)?.as_record()
    }

    fn items(self, name: &str) -> Vec<Value<'a>> {
        match self.record.get(name).and_then(Value::as_list) {
            Some(list) => list.iter().collect(),
            None => Vec::new(),
        }
    }

    /// A list of strings.
    pub fn texts(self, name: &'static str) -> Vec<Text> {
        let text = |(index, item): (usize, Value<'a>)| Text {
            value: item.as_str().unwrap_or_default().to_owned(),
            place: self.place.field(name).item(index),
        };
        self.items(name).into_iter().enumerate().map(text).collect()
    }

    /// The record's name, unless it is anonymous.
    pub fn name(self) -> Option<String> {
        (!self.record.is_anonymous()).then(|| self.record.name().to_owned())
    }

    /// What a message calls the record.
    pub fn label(self) -> String {
        label(self.record)
    }

    pub fn header(self) -> Header {
        let reason = |name| self.record.get(name)?.as_str().map(str::to_owned);
        Header {
            record: self.record.name().to_owned(),
            place: self.place,
            summary: self.str("summary").to_owned(),
            description: self.raw("description").to_owned(),
            deprecated: reason("odsDeprecated").or_else(|| reason("odsCppDeprecated")),
        }
    }
}

/// What a message calls a record: its name, or its class if it is anonymous.
pub(crate) fn label(record: Record<'_>) -> String {
    match record.parents().next().filter(|_| record.is_anonymous()) {
        Some((class, _)) => format!("`{}<...>`", class.name()),
        None => format!("`{}`", record.name()),
    }
}

/// What a message calls a value that is not what was expected.
pub(super) fn describe(value: Value<'_>) -> String {
    const KINDS: [(&str, &str); 15] = [
        ("TypeConstraint", "the type constraint"),
        ("Attr", "the attribute"),
        ("AttrConstraint", "the bare attribute constraint"),
        ("Property", "the property"),
        ("Region", "the region constraint"),
        ("Successor", "the successor constraint"),
        ("EnumInfo", "the enum"),
        ("Constraint", "the constraint"),
        ("NativeCodeCall", "the call"),
        ("Trait", "the trait"),
        ("Pred", "the predicate"),
        ("AttrOrTypeParameter", "the parameter"),
        ("Op", "the op"),
        ("Dialect", "the dialect"),
        ("OpVariableDecorator", "the decorator"),
    ];
    match value.kind() {
        ValueKind::Record(record) => {
            let kind = KINDS.iter().find(|(class, _)| record.is_a(class));
            format!("{} {}", kind.map_or("the record", |(_, kind)| kind), label(record))
        }
        ValueKind::Unset => "nothing".to_owned(),
        ValueKind::String(_) => "a string".to_owned(),
        ValueKind::List(_) => "a list".to_owned(),
        ValueKind::Dag(_) => "a dag".to_owned(),
        ValueKind::Bit(_) | ValueKind::Int(_) | ValueKind::Bits(_) => "a number".to_owned(),
        _ => "a value that is not known".to_owned(),
    }
}

/// An argument of a dag.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub value: Value<'a>,
    /// Empty if it has none.
    pub name: &'a str,
    /// The name, or the value if it has none.
    pub place: Place,
}

impl<'a> Reader<'a> {
    /// The records in the list `name`.
    pub(super) fn children(&mut self, fields: Fields<'a>, name: &'static str) -> Vec<Record<'a>> {
        let mut records = Vec::new();
        for (index, item) in fields.items(name).into_iter().enumerate() {
            if let Some(record) = item.as_record() {
                records.push(record);
            } else {
                let message = format!("expected a record in `{name}`, found {}", describe(item));
                self.report(Mistake::new(fields.place.field(name).item(index), message));
            }
        }
        records
    }

    /// The arguments of the dag `name`, which must start with `operator`.
    pub(super) fn entries(
        &mut self,
        fields: Fields<'a>,
        name: &'static str,
        operator: &str,
    ) -> Vec<Entry<'a>> {
        let place = fields.place.field(name);
        let Some(dag) = fields.record.get(name).and_then(Value::as_dag) else {
            let help = format!("write `({operator})` for none");
            self.report(Mistake::new(place, format!("`{name}` has no value")).help(help));
            return Vec::new();
        };
        let found = dag.operator().value;
        if found.as_record().is_none_or(|record| record.name() != operator) {
            let what = if name == "dagParams" { "parameters" } else { name };
            let message = format!("the {what} must start with `{operator}`, not `{found}`");
            let help = format!("write `({operator} ...)`");
            let mistake = Mistake::new(place.operator(), message).help(help);
            // MLIR looks at the operator of these dags alone.
            let matters = matches!(name, "results" | "regions" | "successors" | "dagParams");
            self.report(if matters { mistake } else { mistake.warning() });
        }
        let entry = |(index, arg): (usize, DagArg<'a>)| Entry {
            value: arg.value,
            name: arg.name.unwrap_or_default(),
            place: place.item_name(index),
        };
        dag.args().enumerate().map(entry).collect()
    }
}
