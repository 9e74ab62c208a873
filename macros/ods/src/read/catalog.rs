//! Finds records by their C++ names.

use std::rc::Rc;

use opsmith_tablegen::{Record, Records};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fields, Reader};
use crate::cpp;
use crate::model::{Entity, OpName, RecordKey};

/// The top-level definitions of a file, each kind in the order of definition.
#[derive(Default)]
pub(super) struct Catalog<'a> {
    pub dialects: Vec<Record<'a>>,
    pub ops: Vec<Record<'a>>,
    pub defs: Vec<Record<'a>>,
    pub enums: Vec<Record<'a>>,
    pub interfaces: Vec<Record<'a>>,
    pub passes: Vec<Record<'a>>,
    pub patterns: Vec<Record<'a>>,
    /// By unqualified C++ name. Made on first use.
    classes: Option<FxHashMap<&'a str, Vec<(Kind, Record<'a>)>>>,
    /// The names of the interfaces that some definition lists. Made on first use.
    implemented: Option<FxHashSet<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Def,
    Enum,
    EnumAttr,
    Interface,
    Op,
}

impl<'a> Catalog<'a> {
    pub fn new(records: Records<'a>) -> Self {
        let [op, def, info, interface, declared, dialect] =
            ["Op", "AttrOrTypeDef", "EnumInfo", "Interface", "DeclareInterfaceMethods", "Dialect"]
                .map(|name| records.class(name));
        let [pass, pattern] = ["PassBase", "Pattern"].map(|name| records.class(name));
        let mut catalog = Self::default();
        for record in records.defs() {
            let is = |class| matches!(class, Some(class) if record.has_class(class));
            if is(op) {
                catalog.ops.push(record);
            } else if is(def) {
                catalog.defs.push(record);
            } else if is(info) {
                catalog.enums.push(record);
            } else if is(interface) && !is(declared) {
                catalog.interfaces.push(record);
            } else if is(dialect) {
                catalog.dialects.push(record);
            } else if is(pass) {
                catalog.passes.push(record);
            } else if is(pattern) {
                catalog.patterns.push(record);
            }
        }
        catalog
    }

    fn candidates(&mut self, name: &str) -> &[(Kind, Record<'a>)] {
        let classes = self.classes.get_or_insert_with(|| {
            let mut classes = FxHashMap::<_, Vec<_>>::default();
            let mut add =
                |name, kind, record| classes.entry(name).or_default().push((kind, record));
            for &def in self.defs.iter().filter(|def| !def.is_a("NamedAttrDef")) {
                add(string(def, "cppClassName"), Kind::Def, def);
            }
            for &info in &self.enums {
                add(string(info, "className"), Kind::Enum, info);
                if let Some(class) = enum_attr_class(info) {
                    add(class, Kind::EnumAttr, info);
                }
            }
            for &interface in &self.interfaces {
                add(string(interface, "cppInterfaceName"), Kind::Interface, interface);
            }
            for &op in &self.ops {
                add(op_class_name(op.name()), Kind::Op, op);
            }
            classes
        });
        classes.get(name).map_or(&[], Vec::as_slice)
    }

    /// The record that C++ would find for `name` inside `namespace`, or else one that a
    /// `using` could bring in: from a nested namespace or, if `name` is qualified, from any.
    pub fn find(
        &mut self,
        name: &str,
        namespace: &str,
        accepts: fn(Kind) -> bool,
    ) -> Option<(Kind, Record<'a>)> {
        let is_absolute = name.trim_ascii_start().starts_with("::");
        let name = cpp::bare(name);
        let class = cpp::unqualified(name);
        let namespace = cpp::bare(namespace);
        let rank = |&(kind, record): &(Kind, Record<'a>)| {
            let full = cpp::qualify(namespace_of(kind, record), class);
            let outer = full.strip_suffix(name).filter(|_| accepts(kind))?;
            let outer = if outer.is_empty() { outer } else { outer.strip_suffix("::")? };
            let rank = match outer {
                "" => 2,
                _ if is_absolute => return None,
                _ if encloses(outer, namespace) => 3 + outer.len(),
                "mlir" => 1,
                _ if class.len() < name.len() => 0,
                _ if !matches!(namespace, "" | "mlir") && encloses(namespace, outer) => 0,
                _ => return None,
            };
            // The earliest of equals wins.
            Some((std::cmp::Reverse(rank), kind, record))
        };
        let best = self.candidates(class).iter().filter_map(rank).min_by_key(|found| found.0)?;
        Some((best.1, best.2))
    }
}

/// Whether the namespace `inner` is `outer` or lies inside it.
pub(super) fn encloses(outer: &str, inner: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

pub(super) fn string<'a>(record: Record<'a>, field: &str) -> &'a str {
    record.get(field).and_then(|value| value.as_str()).unwrap_or_default().trim_ascii()
}

fn namespace_of(kind: Kind, record: Record<'_>) -> &str {
    let dialect = record.get("dialect").and_then(|dialect| dialect.as_record());
    string(dialect.filter(|_| kind == Kind::Def).unwrap_or(record), "cppNamespace")
}

/// The class of integer attributes that hold the enum, if it has one.
fn enum_attr_class(info: Record<'_>) -> Option<&str> {
    info.get("genSpecializedAttr")?.as_bool()?.then(|| string(info, "specializedAttrClassName"))
}

/// `AddOp` for `Toy_AddOp`.
pub(super) fn op_class_name(record: &str) -> &str {
    match record.split_once('_') {
        Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
        _ => record,
    }
}

/// The dialect's name and the full name of an op.
pub(super) fn op_name(op: Record<'_>) -> (&str, String) {
    let dialect = op.get("opDialect").and_then(|dialect| dialect.as_record());
    let dialect = dialect.map_or("", |dialect| string(dialect, "name"));
    let mnemonic = op.get("opName").and_then(|name| name.as_str()).unwrap_or_default();
    (dialect, if dialect.is_empty() { mnemonic.to_owned() } else { [dialect, mnemonic].join(".") })
}

impl<'a> Reader<'a> {
    pub(crate) fn resolve(&mut self, name: &str, namespace: &str) -> Option<Entity> {
        let (kind, record) = self.catalog.find(name, namespace, |_| true)?;
        Some(match kind {
            Kind::Def => Entity::Def(self.def(record)?),
            Kind::Enum => Entity::Enum(self.enum_info(record)?),
            Kind::EnumAttr => Entity::EnumAttr(self.enum_info(record)?),
            Kind::Interface => Entity::Interface(self.interface(record)?),
            Kind::Op => {
                let (dialect, name) = op_name(record);
                let class_name = op_class_name(record.name()).to_owned();
                Entity::Op(Rc::new(OpName { name, dialect: dialect.to_owned(), class_name }))
            }
        })
    }

    /// The full name of an op, a type or an attribute.
    pub(crate) fn full_name(&self, key: RecordKey) -> String {
        let record = self.record(key);
        match [string(record, "typeName"), string(record, "attrName")] {
            ["", ""] => op_name(record).1,
            names => names.concat(),
        }
    }

    /// The full names of the ops of every dialect.
    pub(crate) fn op_names(&self) -> Vec<String> {
        self.catalog.ops.iter().map(|&op| op_name(op).1).collect()
    }

    /// The unqualified C++ names of every type, attribute, enum and interface.
    pub(crate) fn class_names(&mut self) -> Vec<String> {
        self.catalog.candidates("");
        let classes = self.catalog.classes.iter().flatten();
        let others = classes.filter(|(_, found)| found.iter().any(|(kind, _)| *kind != Kind::Op));
        others.map(|(name, _)| (*name).to_owned()).collect()
    }

    pub(crate) fn is_implemented(&mut self, interface: &str) -> bool {
        if self.catalog.implemented.is_none() {
            let owners = [&self.catalog.defs[..], &self.catalog.ops].concat();
            let owners: Vec<Fields<'a>> = owners.iter().map(|&owner| self.fields(owner)).collect();
            let traits: Vec<_> =
                owners.into_iter().flat_map(|owner| self.traits(owner, "traits")).collect();
            let uses = traits.iter().filter_map(|listed| listed.as_interface());
            self.catalog.implemented = Some(uses.map(|used| used.interface.name.clone()).collect());
        }
        self.catalog.implemented.as_ref().is_some_and(|names| names.contains(interface))
    }

    pub(crate) fn is_base_class(&self, name: &str) -> bool {
        let class = cpp::unqualified(name);
        let base_of = |&def| cpp::unqualified(string(def, "cppBaseClassName"));
        self.catalog.defs.iter().any(|def| base_of(def) == class)
    }
}
