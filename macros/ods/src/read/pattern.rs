//! Reads rewrite patterns as trees. What their parts may be is checked when they are compiled.

use opsmith_tablegen::{DagArg, Record, Span, Value, ValueKind};

use super::choice::dialect_in;
use super::fields::describe;
use super::{Fields, Reader, State};
use crate::Mistake;
use crate::model::{Head, NativeCall, Node, Pattern, Place, Text};

/// How deep the dags of a pattern may nest. Later stages recurse as deep.
const MAX_NESTING: u32 = 64;
/// How many parts a pattern may have once the dags that it shares are written out.
const MAX_NODES: u32 = 10_000;
/// How many values a `NativeCodeCall` may give.
const MAX_RETURNS: i64 = 1000;

/// The pattern that is being read.
struct Budget {
    owner: Place,
    nodes_left: u32,
}

impl<'a> Reader<'a> {
    /// The patterns of the file that could be read.
    pub(crate) fn patterns(&mut self) -> Vec<Pattern> {
        let records = self.catalog.patterns.clone();
        let read = |record| {
            let fields = self.fields(record);
            self.within(fields.place, |reader| reader.pattern(fields))
        };
        records.into_iter().filter_map(read).collect()
    }

    /// The name and the C++ class of the dialect of each op in the patterns that have been read.
    pub(crate) fn dialects_in_patterns(&mut self) -> Vec<(String, String)> {
        let mut records = Vec::new();
        for state in &self.memos.ops {
            if let State::Read(op) = state
                && let Some(dialect) = dialect_in(self.record(op.header.place.key()), "opDialect")
                && !records.contains(&dialect)
            {
                records.push(dialect);
            }
        }
        let dialects = records.into_iter().filter_map(|record| self.dialect(record));
        dialects.map(|dialect| (dialect.name.clone(), dialect.class_name.clone())).collect()
    }

    /// Whether the root file has patterns, and leaves the dialects to the files that it includes.
    pub(crate) fn is_about_patterns(&self) -> bool {
        let in_root = |records: &[Record<'a>]| {
            records.iter().any(|&record| self.path_of(record) == self.root_path())
        };
        let catalog = &self.catalog;
        in_root(&catalog.patterns)
            && !(in_root(&catalog.ops) || in_root(&catalog.defs) || in_root(&catalog.dialects))
    }

    fn pattern(&mut self, fields: Fields<'a>) -> Option<Pattern> {
        let mut budget = Budget { owner: fields.place, nodes_left: MAX_NODES };
        let mut dags = |name| {
            let value = fields.record.get(name);
            let values = match value.and_then(Value::as_list) {
                Some(list) => list.iter().collect(),
                None => Vec::from_iter(value),
            };
            let unnamed = |value| DagArg { value, name: None, name_span: Span::NONE };
            let nodes = values.into_iter().map(|value| self.node(unnamed(value), 0, &mut budget));
            nodes.collect::<Option<Vec<_>>>()
        };
        let (mut source, results) = (dags("sourcePattern")?, dags("resultPatterns")?);
        let (constraints, supplemental) = (dags("constraints")?, dags("supplementalPatterns")?);
        let Some(source) = source.pop() else {
            self.report(Mistake::new(fields.place, "this pattern has nothing to match"));
            return None;
        };
        Some(Pattern {
            header: fields.header(),
            is_anonymous: fields.record.is_anonymous(),
            label: fields.name().unwrap_or_else(|| self.file_and_line(fields.record)),
            source,
            results,
            constraints,
            supplemental,
            added_benefit: self.added_benefit(fields),
        })
    }

    fn file_and_line(&self, record: Record<'a>) -> String {
        self.sources.position(record.span()).map_or_else(String::new, |at| {
            format!("{}:{}", at.file.path.file_name().unwrap_or_default().display(), at.line)
        })
    }

    fn added_benefit(&mut self, fields: Fields<'a>) -> i32 {
        let dag = fields.record.get("benefitDelta").and_then(Value::as_dag);
        let number = dag.filter(|dag| dag.args().len() == 1).and_then(|dag| dag.args().next());
        number.and_then(|arg| arg.value.as_int()?.try_into().ok()).unwrap_or_else(|| {
            let place = fields.place.field("benefitDelta");
            let mistake = Mistake::new(place, "the added benefit must be one 32-bit integer");
            self.report(mistake.help("write it like `(addBenefit 2)`"));
            0
        })
    }

    /// `None` after a mistake.
    fn node(&mut self, arg: DagArg<'a>, depth: u32, budget: &mut Budget) -> Option<Node> {
        if depth > MAX_NESTING || budget.nodes_left == 0 {
            let message = format!(
                "this pattern nests more than {MAX_NESTING} deep or has more than {MAX_NODES} parts"
            );
            self.report(Mistake::new(budget.owner, message));
            return None;
        }
        budget.nodes_left -= 1;
        let dag = arg.value.as_dag();
        let first = dag.map_or(arg, |dag| dag.operator());
        let named = if first.name.is_some() { first } else { arg };
        let name = named
            .name
            .map(|name| Text { value: name.to_owned(), place: budget.owner.at(named.name_span) });
        let place = match &name {
            Some(name) if first.value.is_unset() => name.place,
            _ => budget.owner.at(first.value.span()),
        };
        let args = dag.into_iter().flat_map(|dag| dag.args());
        Some(Node {
            head: self.head(first.value)?,
            description: describe(first.value),
            place,
            name,
            is_dag: dag.is_some(),
            args: args.map(|arg| self.node(arg, depth + 1, budget)).collect::<Option<_>>()?,
        })
    }

    fn head(&mut self, value: Value<'a>) -> Option<Head> {
        let record = match value.kind() {
            ValueKind::Unset => return Some(Head::Unset),
            ValueKind::String(text) => return Some(Head::String(text.to_owned())),
            ValueKind::Record(record) => record,
            _ => return Some(Head::Other),
        };
        let fields = self.fields(record);
        Some(match record.name() {
            "either" => Head::Either,
            "variadic" => Head::Variadic,
            "replaceWithValue" => Head::ReplaceWithValue,
            "returnType" => Head::ReturnType,
            "location" => Head::Location,
            _ if fields.is_a("Op") => {
                let read = |reader: &mut Self, fields: Fields<'a>| reader.op(fields.record);
                let op = self.once(record, |memos| &mut memos.ops, read)?;
                Head::Op(op.is_complete.then_some(op)?)
            }
            _ if fields.is_a("NativeCodeCall") => Head::Native(self.native_call(fields)?),
            _ if fields.is_a("EnumCase") => {
                Head::Case { value: fields.int("value"), width: fields.int("width") as u32 }
            }
            _ if fields.is_a("TypeConstraint") => Head::Type(self.type_constraint(record)?),
            _ if fields.is_a("AttrConstraint") => {
                let kind = fields.child("attr").filter(|_| fields.is_a("ConstantAttr"));
                let constant = kind.and_then(|kind| self.attr_constraint(kind));
                let constant = constant.zip(fields.text("value"));
                Head::Attr { constraint: self.attr_constraint(record)?, constant }
            }
            _ if fields.is_a("Property") => {
                let constant = fields.text("value").filter(|_| fields.is_a("ConstantProp"));
                Head::Property { property: self.property(record)?, constant }
            }
            _ if fields.is_a("PropConstraint") => Head::PropertyCheck(self.constraint(record)?),
            _ if fields.is_a("Constraint") => Head::Constraint(self.constraint(record)?),
            _ => Head::Other,
        })
    }

    fn native_call(&mut self, fields: Fields<'a>) -> Option<NativeCall> {
        let returns = fields.int("numReturns");
        if !(0..=MAX_RETURNS).contains(&returns) {
            let message = format!("a `NativeCodeCall` gives from 0 to {MAX_RETURNS} values");
            self.report(Mistake::new(fields.place.field("numReturns"), message));
            return None;
        }
        let text = fields.text_or_empty("expression");
        Some(NativeCall { record: fields.name(), text, returns: returns as usize })
    }
}
