//! Reads dialects, and the attribute names that they own.

use std::rc::Rc;

use heck::ToUpperCamelCase;
use opsmith_tablegen::Record;

use super::catalog::{encloses, string};
use super::fields::describe;
use super::{Fields, Reader};
use crate::model::{Dialect, Header, NamedAttr, Text};
use crate::{Mistake, cpp};

impl<'a> Reader<'a> {
    pub(super) fn dialect(&mut self, record: Record<'a>) -> Option<Rc<Dialect>> {
        self.once(
            record,
            |memos| &mut memos.dialects,
            |reader, fields| reader.within(fields.place, |reader| reader.read_dialect(fields)),
        )
    }

    /// The dialect in the field `name` of a definition.
    pub(super) fn dialect_of(
        &mut self,
        fields: Fields<'a>,
        name: &'static str,
    ) -> Option<Rc<Dialect>> {
        let Some(record) = fields.child(name) else {
            let message = format!("{} belongs to no dialect", fields.label());
            self.report(Mistake::new(fields.place.field(name), message).within(fields.place));
            return None;
        };
        self.dialect(record)
    }

    fn read_dialect(&mut self, fields: Fields<'a>) -> Dialect {
        self.required(fields, "name", "name");
        Dialect {
            header: fields.header(),
            name: fields.str("name").to_owned(),
            class_name: fields.record.name().replace('_', ""),
            cpp_namespace: fields.str("cppNamespace").to_owned(),
            has_constant_materializer: fields.flag("hasConstantMaterializer"),
            has_canonicalizer: fields.flag("hasCanonicalizer"),
            has_operation_attr_verify: fields.flag("hasOperationAttrVerify"),
            has_region_arg_attr_verify: fields.flag("hasRegionArgAttrVerify"),
            has_region_result_attr_verify: fields.flag("hasRegionResultAttrVerify"),
            is_in_root_file: self.path_of(fields.record) == self.root_path(),
            is_partial: fields.is_a("PartialDialect"),
            uses_properties: fields.flag("usePropertiesForAttributes"),
        }
    }

    /// The name of the dialect whose namespace is the innermost around `namespace`. Everything
    /// lies in `mlir` or in the global namespace, so those count only as themselves.
    pub(super) fn dialect_of_namespace(&self, namespace: &str) -> Option<&'a str> {
        let namespace = cpp::bare(namespace);
        let dialects = self.catalog.dialects.iter().filter(|&&dialect| !self.is_core(dialect));
        let around = dialects
            .map(|&dialect| (cpp::bare(string(dialect, "cppNamespace")), dialect))
            .filter(|&(outer, _)| match outer {
                "" | "mlir" => outer == namespace,
                _ => encloses(outer, namespace),
            });
        around.max_by_key(|(outer, _)| outer.len()).map(|(_, dialect)| string(dialect, "name"))
    }

    pub(super) fn named_attr(&mut self, record: Record<'a>, dialect: &str) -> NamedAttr {
        let fields = self.fields(record);
        let mnemonic = fields.text_or_empty("mnemonic");
        NamedAttr {
            header: fields.header(),
            class_name: fields.str("cppClassName").to_owned(),
            scoped_name: format!("{dialect}.{mnemonic}"),
            mnemonic,
            value_type: fields.text_or_empty("valueCppType"),
            allowed_ops: fields.texts("allowedOps"),
            always_scoped: fields.flag("alwaysScoped"),
        }
    }

    pub(super) fn discardable_attrs(&mut self, record: Record<'a>) -> Vec<NamedAttr> {
        let fields = self.fields(record);
        let mut attrs = Vec::new();
        for entry in self.entries(fields, "discardableAttrs", "ins") {
            let Some(class) = entry.value.as_str() else {
                let message =
                    format!("expected the class of an attribute, found {}", describe(entry.value));
                let help = "write the class in quotes: `\"::mlir::UnitAttr\":$kernel`";
                self.report(Mistake::new(entry.place.value(), message).help(help));
                continue;
            };
            if entry.name.is_empty() {
                let message = "this discardable attribute has no name";
                self.report(
                    Mistake::new(entry.place, message).help("add `:$name` after its class"),
                );
                continue;
            }
            attrs.push(NamedAttr {
                header: Header {
                    record: entry.name.to_owned(),
                    place: entry.place,
                    summary: String::new(),
                    description: String::new(),
                    deprecated: None,
                },
                class_name: entry.name.to_upper_camel_case() + "Attr",
                mnemonic: Text { value: entry.name.to_owned(), place: entry.place },
                scoped_name: [fields.str("name"), entry.name].join("."),
                value_type: Text { value: class.to_owned(), place: entry.place.value() },
                allowed_ops: Vec::new(),
                always_scoped: true,
            });
        }
        attrs
    }
}
