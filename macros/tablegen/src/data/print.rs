//! Types, terms and records as text, in the form of `--print-records`.

use std::fmt::{self, Display, Formatter};

use super::operator::Operator;
use super::record::{ClassData, FieldData, Parent, RecordData, ancestors};
use super::term::{Argument, Kind, Node, Term};
use super::types::{Type, TypeData, TypeKind};

fn write_separated<T: Display>(
    f: &mut Formatter<'_>,
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            f.write_str(", ")?;
        }
        item.fmt(f)?;
    }
    Ok(())
}

fn write_enclosed<T: Display>(
    f: &mut Formatter<'_>,
    open: &str,
    items: impl IntoIterator<Item = T>,
    close: &str,
) -> fmt::Result {
    f.write_str(open)?;
    write_separated(f, items)?;
    f.write_str(close)
}

impl Display for TypeData<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.kind {
            TypeKind::Any => f.write_str("?"),
            TypeKind::Bit => f.write_str("bit"),
            TypeKind::Bits(width) => write!(f, "bits<{width}>"),
            TypeKind::Int => f.write_str("int"),
            TypeKind::String => f.write_str("string"),
            TypeKind::Dag => f.write_str("dag"),
            TypeKind::List(element) => write!(f, "list<{element}>"),
            TypeKind::Record([class]) => f.write_str(class.name.text),
            TypeKind::Record(classes) => {
                write_enclosed(f, "{", classes.iter().map(|class| class.name.text), "}")
            }
        }
    }
}

impl Display for Node<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Unset | Kind::Poison => f.write_str("?"),
            Kind::Bit(bit) => f.write_str(if bit { "1" } else { "0" }),
            Kind::Int(value) => write!(f, "{value}"),
            Kind::String { text, is_code: true, .. } => write!(f, "[{{{text}}}]"),
            Kind::String { text, .. } => write!(f, "\"{text}\""),
            Kind::Bits(bits) => write_enclosed(f, "{ ", bits.iter().rev(), " }"),
            Kind::List(items) => write_enclosed(f, "[", items, "]"),
            Kind::Dag { values, names } => write_dag(f, values, names),
            Kind::Def(record) => f.write_str(record.name.text),
            Kind::Variable(name) => f.write_str(name.text),
            Kind::BitOf(bits, index) => write!(f, "{bits}{{{index}}}"),
            Kind::FieldOf(record, name) => write!(f, "{record}.{}", name.text),
            Kind::Instance(class, arguments) => write_instance(f, class, arguments),
            Kind::Operation(operator, ty, operands) => write_operation(f, operator, ty, operands),
        }
    }
}

fn write_dag(f: &mut Formatter<'_>, values: &[Term<'_>], names: &[Term<'_>]) -> fmt::Result {
    for (index, (value, name)) in values.iter().zip(names).enumerate() {
        f.write_str(["(", " ", ", "][index.min(2)])?;
        value.fmt(f)?;
        if let Some(name) = name.text() {
            write!(f, ":${name}")?;
        }
    }
    f.write_str(")")
}

fn write_instance<'a>(
    f: &mut Formatter<'_>,
    class: &ClassData<'a>,
    arguments: &[Argument<'a>],
) -> fmt::Result {
    let written = arguments.iter().map(|&Argument { index, is_named, value }| {
        fmt::from_fn(move |f| match class.parameters.get().get(index as usize) {
            Some(parameter) if is_named => write!(f, "\"{}\": {value}", parameter.variable.text),
            _ => write!(f, "{index}: {value}"),
        })
    });
    f.write_str(class.name.text)?;
    write_enclosed(f, "<", written, ">")
}

fn write_operation(
    f: &mut Formatter<'_>,
    operator: Operator,
    ty: Type<'_>,
    operands: &[Term<'_>],
) -> fmt::Result {
    match (operator, operands) {
        (Operator::Element | Operator::Slice, [list, index]) => write!(f, "{list}[{index}]"),
        (Operator::Through, [first, last]) => write!(f, "{first}...{last}"),
        (Operator::Cond, _) => {
            let arms = operands
                .chunks(2)
                .map(|arm| fmt::from_fn(move |f| write!(f, "{}: {}", arm[0], arm[1])));
            write_enclosed(f, "!cond(", arms, ")")
        }
        _ => {
            write!(f, "!{}", operator.name())?;
            if operator.needs_type() {
                write!(f, "<{ty}>")?;
            }
            write_enclosed(f, "(", operands, ")")
        }
    }
}

fn write_declaration(
    f: &mut Formatter<'_>,
    ty: Type<'_>,
    name: &str,
    value: Term<'_>,
) -> fmt::Result {
    match value.kind {
        Kind::String { is_code: true, .. } => write!(f, "code {name} = {value}"),
        _ => write!(f, "{ty} {name} = {value}"),
    }
}

fn write_body<'a>(
    f: &mut Formatter<'_>,
    parents: &[Parent<'a>],
    fields: impl Iterator<Item = FieldData<'a>> + Clone,
) -> fmt::Result {
    f.write_str(if parents.is_empty() { " {" } else { " {\t//" })?;
    for class in ancestors(parents) {
        write!(f, " {}", class.name.text)?;
    }
    f.write_str("\n")?;
    for (may_stay_open, start) in [(true, "  field "), (false, "  ")] {
        for field in fields.clone().filter(|field| field.declaration.may_stay_open == may_stay_open)
        {
            f.write_str(start)?;
            write_declaration(f, field.declaration.ty, field.declaration.name.text, field.value)?;
            f.write_str(";\n")?;
        }
    }
    f.write_str("}\n")
}

impl Display for RecordData<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name.text)?;
        write_body(f, self.parents, self.fields.iter().map(|field| field.get()))
    }
}

impl Display for ClassData<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name.text)?;
        let parameters = self.parameters.get();
        if !parameters.is_empty() {
            let declarations = parameters.iter().map(|parameter| {
                fmt::from_fn(|f| {
                    write_declaration(f, parameter.ty, parameter.variable.text, parameter.default)
                })
            });
            write_enclosed(f, "<", declarations, ">")?;
        }
        let body = self.body.get();
        write_body(f, body.parents, body.fields.iter().copied())
    }
}
