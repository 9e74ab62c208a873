//! Gathers what belongs to a dialect.

use std::path::Path;

use opsmith_tablegen::Record;

use super::Reader;
use super::catalog::string;
use super::choice::dialect_in;
use super::uses::Uses;
use crate::model::{DefKind, Model, RecordKey};

impl<'a> Reader<'a> {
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

    /// Puts the dialect's definitions in an empty model.
    pub(crate) fn fill(&mut self, model: &mut Model, dialect: Option<RecordKey>) {
        let dialect = dialect.map(|key| self.record(key));
        if let Some(dialect) = dialect {
            self.add_definitions(model, dialect);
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
        model.ops.iter().for_each(|op| uses.add_op(op));
        model.types.iter().chain(&model.attrs).for_each(|def| uses.add_def(def));
        (model.enums, model.interfaces) = (uses.enums, uses.interfaces);
    }

    fn add_definitions(&mut self, model: &mut Model, dialect: Record<'a>) {
        let name = string(dialect, "name");
        let is_own = |record, field| {
            dialect_in(record, field)
                .is_some_and(|own| own == dialect || string(own, "name") == name)
        };
        model.dialect = self.dialect(dialect);
        for record in self.catalog.defs.clone().into_iter().filter(|&def| is_own(def, "dialect")) {
            if record.is_a("NamedAttrDef") {
                model.named_attrs.push(self.named_attr(record, name));
            } else if let Some(def) = self.def(record) {
                match def.kind {
                    DefKind::Type => model.types.push(def),
                    DefKind::Attr => model.attrs.push(def),
                }
            }
        }
        for mut attr in self.discardable_attrs(dialect) {
            // It is often named after the class of its value. MLIR's name for it sets the two apart.
            if model.attrs.iter().any(|def| def.class_name == attr.class_name) {
                attr.class_name += "Helper";
            }
            model.named_attrs.push(attr);
        }
        for record in self.catalog.ops.clone().into_iter().filter(|&op| is_own(op, "opDialect")) {
            model.ops.push(self.op(record));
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
            _ if dialect.is_none() && self.is_about_patterns() => path == root,
            owner if dialect.is_none() => path == root || owner.is_none() && is_beside(path, root),
            Some(owner) => Some(owner) == dialect,
            None => is_beside(path, root),
        }
    }
}

fn is_beside(file: Option<&Path>, other: Option<&Path>) -> bool {
    file.and_then(Path::parent) == other.and_then(Path::parent)
}
