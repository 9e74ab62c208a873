//! The records of an evaluation as JSON, in the form of `llvm-tblgen --dump-json`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use opsmith_tablegen::{DagArg, Record, Records, Sources, Value, ValueKind};

/// Writes `records` as one JSON object with sorted keys, and a newline.
pub(crate) fn write_json(
    out: &mut impl Write,
    records: Records<'_>,
    sources: &Sources,
) -> io::Result<()> {
    let mut defs: Vec<_> = records.defs().collect();
    defs.sort_unstable_by_key(|def| def.name());
    let mut instances: BTreeMap<_, _> =
        records.classes().map(|class| (class.name(), Vec::new())).collect();
    for def in &defs {
        for class in def.superclasses() {
            instances.entry(class.name()).or_default().push(def.name());
        }
    }
    out.write_all(b"{\"!instanceof\":")?;
    serde_json::to_writer(&mut *out, &instances)?;
    out.write_all(b",\"!tablegen_json_version\":1")?;
    for def in defs {
        write_key(out, def.name())?;
        write_record(out, def, sources)?;
    }
    out.write_all(b"}\n")
}

/// Starts a member of an object, other than its first.
fn write_key(out: &mut impl Write, key: &str) -> io::Result<()> {
    out.write_all(b",")?;
    serde_json::to_writer(&mut *out, key)?;
    out.write_all(b":")
}

fn write_text(out: &mut impl Write, key: &str, text: &str) -> io::Result<()> {
    write_key(out, key)?;
    Ok(serde_json::to_writer(out, text)?)
}

fn write_array<W: Write, T>(
    out: &mut W,
    items: impl Iterator<Item = T>,
    mut write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(out, item)?;
    }
    out.write_all(b"]")
}

fn write_texts(
    out: &mut impl Write,
    key: &str,
    texts: impl Iterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    write_key(out, key)?;
    write_array(out, texts, |out, text| Ok(serde_json::to_writer(out, text.as_ref())?))
}

fn write_record(out: &mut impl Write, record: Record<'_>, sources: &Sources) -> io::Result<()> {
    let places = record.locations().filter_map(|span| sources.position(span)).map(|position| {
        format!(
            "{}:{}",
            position.file.path.file_name().unwrap_or_default().display(),
            position.line
        )
    });
    let mut fields: Vec<_> = record.fields().collect();
    write!(out, "{{\"!anonymous\":{}", record.is_anonymous())?;
    write_texts(
        out,
        "!fields",
        fields.iter().filter(|field| field.has_field_keyword()).map(|field| field.name()),
    )?;
    write_texts(out, "!locs", places)?;
    write_text(out, "!name", record.name())?;
    write_texts(out, "!superclasses", record.superclasses().map(|class| class.name()))?;
    fields.sort_unstable_by_key(|field| field.name());
    for field in fields {
        write_key(out, field.name())?;
        write_value(out, field.value())?;
    }
    out.write_all(b"}")
}

fn write_value<W: Write>(out: &mut W, value: Value<'_>) -> io::Result<()> {
    let mut variable = None;
    match value.kind() {
        ValueKind::Unset => return out.write_all(b"null"),
        ValueKind::Bit(bit) => return out.write_all(if bit { b"1" } else { b"0" }),
        ValueKind::Int(number) => return Ok(serde_json::to_writer(out, &number)?),
        ValueKind::String(text) => return Ok(serde_json::to_writer(out, text)?),
        ValueKind::Bits(items) | ValueKind::List(items) => {
            return write_array(out, items.iter(), write_value);
        }
        ValueKind::Record(record) => {
            out.write_all(b"{\"def\":")?;
            serde_json::to_writer(&mut *out, record.name())?;
            write_text(out, "kind", "def")?;
            write_text(out, "printable", record.name())?;
            return out.write_all(b"}");
        }
        ValueKind::Dag(dag) => {
            out.write_all(b"{\"args\":")?;
            write_array(out, dag.args(), write_dag_argument)?;
            write_text(out, "kind", "dag")?;
            if let Some(name) = dag.operator().name {
                write_text(out, "name", name)?;
            }
            write_key(out, "operator")?;
            write_value(out, dag.operator().value)?;
        }
        ValueKind::Variable(name) => {
            out.write_all(b"{\"kind\":\"var\"")?;
            variable = Some(name);
        }
        ValueKind::BitOf(whole, index) if let ValueKind::Variable(name) = whole.kind() => {
            write!(out, "{{\"index\":{index},\"kind\":\"varbit\"")?;
            variable = Some(name);
        }
        ValueKind::BitOf(..) | ValueKind::Unresolved => out.write_all(b"{\"kind\":\"complex\"")?,
    }
    write_text(out, "printable", &value.to_string())?;
    if let Some(name) = variable {
        write_text(out, "var", name)?;
    }
    out.write_all(b"}")
}

fn write_dag_argument(out: &mut impl Write, argument: DagArg<'_>) -> io::Result<()> {
    out.write_all(b"[")?;
    write_value(out, argument.value)?;
    out.write_all(b",")?;
    serde_json::to_writer(&mut *out, &argument.name)?;
    out.write_all(b"]")
}
