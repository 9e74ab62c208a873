//! Chooses a dialect, and gathers what belongs to it.

use std::path::Path;
use std::rc::Rc;

use opsmith_tablegen::{Diagnostic, Record, Span};
use rustc_hash::FxHashSet;

use super::Reader;
use super::catalog::string;
use crate::model::{
    AttrConstraint, AttributeKind, Def, DefKind, Dialect, Enum, Interface, NamedAttr, Op, Property,
    PropertyKind, RecordKey, Trait, TypeConstraint,
};

/// The fields of a [`Model`](crate::model::Model).
#[derive(Default)]
pub(crate) struct Contents {
    pub dialect: Option<Rc<Dialect>>,
    pub ops: Vec<Op>,
    pub types: Vec<Rc<Def>>,
    pub attrs: Vec<Rc<Def>>,
    pub named_attrs: Vec<NamedAttr>,
    pub enums: Vec<Rc<Enum>>,
    pub interfaces: Vec<Rc<Interface>>,
}

fn dialect_in<'a>(record: Record<'a>, field: &str) -> Option<Record<'a>> {
    record.get(field)?.as_record()
}

impl<'a> Reader<'a> {
    fn path_of(&self, record: Record<'a>) -> Option<&Path> {
        let outermost = record.expansions().last().copied().unwrap_or(record.span());
        self.sources.file(outermost).map(|file| &*file.path)
    }

    fn root_path(&self) -> Option<&Path> {
        self.sources.files().next().map(|file| &*file.path)
    }

    /// The dialects that `owners` belong to, each name once. Without `field`, they are dialects.
    fn dialects_of(
        &self,
        owners: &[Record<'a>],
        field: Option<&str>,
        in_root: bool,
    ) -> Vec<Record<'a>> {
        let mut dialects = Vec::new();
        for &owner in owners {
            let dialect = field.map_or(Some(owner), |field| dialect_in(owner, field));
            if let Some(dialect) = dialect.filter(|dialect| !dialects.contains(dialect))
                && !self.is_core(owner)
                && (!in_root || self.path_of(owner) == self.root_path())
                && dialects.iter().all(|&known| string(known, "name") != string(dialect, "name"))
            {
                dialects.push(dialect);
            }
        }
        dialects
    }

    /// The dialects that the file is about: those of its ops, or else of its types and attributes,
    /// or else those that it defines. What the root file says goes before what it includes.
    fn candidates(&self) -> Vec<Record<'a>> {
        let catalog = &self.catalog;
        let kinds = [
            (&catalog.ops, Some("opDialect"), true),
            (&catalog.defs, Some("dialect"), true),
            (&catalog.ops, Some("opDialect"), false),
            (&catalog.dialects, None, true),
        ];
        let mut found =
            kinds.iter().map(|&(owners, field, root)| self.dialects_of(owners, field, root));
        found.find(|dialects| !dialects.is_empty()).unwrap_or_else(|| {
            let own = catalog.enums.iter().chain(&catalog.interfaces);
            if own.into_iter().any(|&record| self.path_of(record) == self.root_path()) {
                return Vec::new();
            }
            let owners = self.dialects_of(&catalog.defs, Some("dialect"), false);
            if owners.is_empty() {
                self.dialects_of(&catalog.dialects, None, false)
            } else {
                owners
            }
        })
    }

    /// The dialects to compile: the one called `name`, or else those that the file is about.
    pub(crate) fn choose(
        &mut self,
        name: Option<&str>,
        allow_several: bool,
    ) -> Result<Vec<RecordKey>, Diagnostic> {
        let names = |dialects: &[Record<'a>]| -> Vec<&'a str> {
            dialects.iter().map(|&dialect| string(dialect, "name")).collect()
        };
        let chosen = if let Some(name) = name {
            let known = names(&self.catalog.dialects);
            let Some(index) = known.iter().position(|known| *known == name) else {
                let error = Diagnostic::error(Span::NONE, format!("there is no dialect `{name}`"));
                let help = match &known[..] {
                    [] => "the file defines no dialect".to_owned(),
                    _ => format!("the file has `{}`", known.join("`, `")),
                };
                return Err(error.with_help(help).with_suggestion(name, known));
            };
            vec![self.catalog.dialects[index]]
        } else {
            self.candidates()
        };
        if let [first, second, ..] = chosen[..]
            && !allow_several
        {
            let message = format!(
                "the file has definitions of several dialects: `{}`",
                names(&chosen).join("`, `")
            );
            let first = string(first, "name");
            let help = format!(
                "choose one: `dialect = \"{first}\"` in a macro, `--dialect {first}` for a command"
            );
            return Err(Diagnostic::error(second.span(), message).with_help(help));
        }
        Ok(chosen.into_iter().map(|dialect| self.fields(dialect).place.key()).collect())
    }

    /// Reports the definitions that no choice of a dialect would reach.
    pub(crate) fn report_strays(&mut self) {
        for (owners, field) in
            [(self.catalog.ops.clone(), "opDialect"), (self.catalog.defs.clone(), "dialect")]
        {
            for owner in owners.into_iter().filter(|&owner| dialect_in(owner, field).is_none()) {
                let fields = self.fields(owner);
                self.dialect_of(fields, field);
            }
        }
    }

    pub(crate) fn contents(&mut self, dialect: Option<RecordKey>) -> Contents {
        let mut contents = Contents::default();
        let dialect = dialect.map(|key| self.record(key));
        if let Some(dialect) = dialect {
            self.add_definitions(&mut contents, dialect);
        }
        let name = dialect.map(|dialect| string(dialect, "name"));
        let mut uses = Uses::default();
        for record in self.catalog.enums.clone() {
            if self.belongs_to(record, name) {
                self.enum_info(record).inspect(|info| uses.add_enum(info));
            }
        }
        for record in self.catalog.interfaces.clone() {
            if self.belongs_to(record, name) {
                self.interface(record).inspect(|interface| uses.add_interface(interface));
            }
        }
        contents.ops.iter().for_each(|op| uses.add_op(op));
        contents.types.iter().chain(&contents.attrs).for_each(|def| uses.add_def(def));
        Contents { enums: uses.enums, interfaces: uses.interfaces, ..contents }
    }

    fn add_definitions(&mut self, contents: &mut Contents, dialect: Record<'a>) {
        let name = string(dialect, "name");
        let is_own = |record, field| {
            dialect_in(record, field)
                .is_some_and(|own| own == dialect || string(own, "name") == name)
        };
        contents.dialect = self.dialect(dialect);
        for record in self.catalog.defs.clone().into_iter().filter(|&def| is_own(def, "dialect")) {
            if record.is_a("NamedAttrDef") {
                contents.named_attrs.push(self.named_attr(record, name));
            } else if let Some(def) = self.def(record) {
                match def.kind {
                    DefKind::Type => contents.types.push(def),
                    DefKind::Attr => contents.attrs.push(def),
                }
            }
        }
        for mut attr in self.discardable_attrs(dialect) {
            // It is often named after the class of its value. MLIR's name for it sets the two apart.
            if contents.attrs.iter().any(|def| def.class_name == attr.class_name) {
                attr.class_name += "Helper";
            }
            contents.named_attrs.push(attr);
        }
        for record in self.catalog.ops.clone().into_iter().filter(|&op| is_own(op, "opDialect")) {
            contents.ops.push(self.op(record));
        }
    }

    /// Whether an enum or an interface is the dialect's even if nothing uses it: by its namespace
    /// or, if that is no dialect's, by standing in the root file or beside it.
    fn belongs_to(&self, record: Record<'a>, dialect: Option<&str>) -> bool {
        if self.is_core(record) {
            return false;
        }
        let (path, root) = (self.path_of(record), self.root_path());
        match self.dialect_of_namespace(string(record, "cppNamespace")) {
            owner if dialect.is_none() => path == root || owner.is_none() && is_beside(path, root),
            Some(owner) => Some(owner) == dialect,
            None => is_beside(path, root),
        }
    }
}

fn is_beside(file: Option<&Path>, other: Option<&Path>) -> bool {
    file.and_then(Path::parent) == other.and_then(Path::parent)
}

/// The enums and interfaces that definitions use, each C++ name once.
#[derive(Default)]
struct Uses {
    enums: Vec<Rc<Enum>>,
    interfaces: Vec<Rc<Interface>>,
    seen: FxHashSet<RecordKey>,
}

impl Uses {
    fn add_enum(&mut self, info: &Rc<Enum>) {
        if self.seen.insert(info.header.place.key()) {
            self.enums.push(info.clone());
        }
    }

    fn add_interface(&mut self, interface: &Rc<Interface>) {
        if self.seen.insert(interface.header.place.key()) {
            interface.bases.iter().for_each(|base| self.add_interface(base));
            self.interfaces.push(interface.clone());
        }
    }

    fn add_traits(&mut self, traits: &[Rc<Trait>]) {
        for listed in traits {
            if let Some(used) = listed.as_interface() {
                self.add_interface(&used.interface);
            }
        }
    }

    fn add_type(&mut self, constraint: &TypeConstraint) {
        if let Some(interface) = &constraint.interface {
            self.add_interface(interface);
        }
    }

    fn add_attr(&mut self, attr: &AttrConstraint) {
        attr.enum_info.iter().for_each(|info| self.add_enum(info));
        attr.interface.iter().for_each(|interface| self.add_interface(interface));
        attr.element.iter().for_each(|element| self.add_attr(element));
    }

    fn add_property(&mut self, property: &Property) {
        match &property.kind {
            PropertyKind::Enum { info, .. } => self.add_enum(info),
            PropertyKind::Array { element, .. } | PropertyKind::Optional { element, .. } => {
                self.add_property(element);
            }
            _ => {}
        }
    }

    fn add_op(&mut self, op: &Op) {
        self.add_traits(&op.traits);
        op.operands.iter().chain(&op.results).for_each(|value| self.add_type(&value.constraint));
        for attribute in &op.attributes {
            match &attribute.kind {
                AttributeKind::Attr(attr) => self.add_attr(attr),
                AttributeKind::Prop(property) => self.add_property(property),
            }
        }
    }

    fn add_def(&mut self, def: &Def) {
        self.add_traits(&def.traits);
        def.enum_info.iter().for_each(|info| self.add_enum(info));
        for parameter in &def.parameters {
            parameter.enum_info.iter().for_each(|info| self.add_enum(info));
            parameter.type_constraint.iter().for_each(|ty| self.add_type(ty));
            parameter.attr_constraint.iter().for_each(|attr| self.add_attr(attr));
        }
    }
}
