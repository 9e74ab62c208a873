//! Reads `TypeDef`s and `AttrDef`s.

use std::rc::Rc;

use opsmith_tablegen::Record;

use super::fields::{Entry, describe};
use super::{Fields, Reader};
use crate::model::{Def, DefKind, Dialect, Parameter};
use crate::{Mistake, cpp};

impl<'a> Reader<'a> {
    pub(super) fn def(&mut self, record: Record<'a>) -> Option<Rc<Def>> {
        let fields = self.fields(record);
        self.dialect_of(fields, "dialect")?;
        self.once(
            record,
            |memos| &mut memos.defs,
            |reader, fields| reader.within(fields.place, |reader| reader.read_def(fields)),
        )
    }

    fn read_def(&mut self, fields: Fields<'a>) -> Def {
        let dialect = self.dialect_of(fields, "dialect").expect("`def` has found the dialect");
        let (kind, name_field) = match fields.is_a("TypeDef") {
            true => (DefKind::Type, "typeName"),
            false => (DefKind::Attr, "attrName"),
        };
        let class_name = fields.str("cppClassName");
        let assembly_format = fields.text("assemblyFormat");
        if assembly_format.is_some() && !fields.flag("genAccessors") {
            let message = "`assemblyFormat` needs `genAccessors`";
            self.report(Mistake::new(fields.place.field("genAccessors"), message));
        }
        let entries = self.entries(fields, "parameters", "ins");
        let parameters = entries
            .into_iter()
            .filter_map(|entry| self.parameter(fields, &dialect, entry))
            .collect();
        let info = fields.child("enum").filter(|_| fields.is_a("EnumAttr"));
        Def {
            header: fields.header(),
            kind,
            name: fields.str_or(name_field, &[&dialect.name, class_name].join(".")),
            mnemonic: fields.text("mnemonic"),
            class_name: class_name.to_owned(),
            cpp_type: format!("::{}", cpp::qualify(&dialect.cpp_namespace, class_name)),
            cpp_base_class: fields.str("cppBaseClassName").to_owned(),
            parameters,
            builders: self.builders(fields),
            skips_default_builders: fields.flag("skipDefaultBuilders"),
            traits: self.traits(fields, "traits"),
            assembly_format,
            has_custom_assembly_format: fields.flag("hasCustomAssemblyFormat"),
            has_verifier: fields.flag("genVerifyDecl"),
            has_mnemonic_alias: fields.flag("genMnemonicAlias"),
            enum_info: info.and_then(|info| self.enum_info(info)),
            extra_declaration: fields.raw("extraClassDeclaration").to_owned(),
            dialect,
        }
    }

    fn parameter(
        &mut self,
        def: Fields<'a>,
        dialect: &Dialect,
        entry: Entry<'a>,
    ) -> Option<Parameter> {
        if entry.name.is_empty() {
            let help = "add `:$name` after its type";
            self.report(Mistake::new(entry.place, "this parameter has no name").help(help));
        }
        let record = entry.value.as_record().map(|record| self.fields(record));
        let cpp_type = match record {
            Some(fields) => fields.str("cppType"),
            None => entry.value.as_str().unwrap_or_default().trim_ascii(),
        };
        if cpp_type.is_empty() {
            self.report(untyped_parameter(entry, record));
        }
        let mut parameter = Parameter {
            name: entry.name.to_owned(),
            place: entry.place,
            summary: String::new(),
            cpp_type: if cpp_type.is_empty() { "::mlir::Attribute" } else { cpp_type }.to_owned(),
            cpp_storage_type: cpp_type.to_owned(),
            cpp_namespace: dialect.cpp_namespace.clone(),
            default_value: None,
            parser: None,
            printer: None,
            is_self_type: false,
            is_enum_parameter: false,
            type_constraint: None,
            attr_constraint: None,
            enum_info: None,
        };
        let held = cpp::optional_of(cpp_type).or_else(|| cpp::element_of(cpp_type));
        parameter.enum_info = self.enum_named(held.unwrap_or(cpp_type), &dialect.cpp_namespace);
        if let Some(fields) = record.filter(|fields| fields.record != def.record) {
            self.add_parameter_record(&mut parameter, fields);
        }
        let has_comparator = record.is_some_and(|fields| !fields.str("comparator").is_empty());
        if cpp::unqualified(cpp_type) == "APInt" && !has_comparator && def.flag("genStorageClass") {
            let message = "a bare `APInt` parameter cannot be compared across widths";
            let help = "declare it as `APIntParameter<\"...\">`";
            self.report(Mistake::new(entry.place.value(), message).help(help));
        }
        Some(parameter).filter(|parameter| !parameter.name.is_empty())
    }

    fn add_parameter_record(&mut self, parameter: &mut Parameter, fields: Fields<'a>) {
        let own = |name| fields.code(name).filter(|_| self.is_set_by_user(fields, name));
        (parameter.parser, parameter.printer) = (own("parser"), own("printer"));
        parameter.summary = fields.str("summary").to_owned();
        parameter.cpp_storage_type = fields.str_or("cppStorageType", &parameter.cpp_type);
        parameter.default_value = fields.code("defaultValue");
        parameter.is_self_type = fields.is_a("AttributeSelfTypeParameter");
        parameter.is_enum_parameter = fields.is_a("EnumParameter");
        if fields.is_a("TypeConstraint") {
            parameter.type_constraint = self.type_constraint(fields.record);
        } else if fields.is_a("Attr") {
            parameter.attr_constraint = self.attr_constraint(fields.record);
        }
    }
}

fn untyped_parameter(entry: Entry<'_>, record: Option<Fields<'_>>) -> Mistake {
    let found = match entry.value.as_str() {
        Some(_) => "an empty string".to_owned(),
        None => describe(entry.value),
    };
    let storage = record.map(|fields| fields.str("storageType")).filter(|ty| !ty.is_empty());
    let help = match storage {
        Some(storage) => format!("name its class: `\"{storage}\":${}`", entry.name),
        None => {
            "give a C++ type in quotes, a type constraint or an `AttrOrTypeParameter`".to_owned()
        }
    };
    Mistake::new(entry.place.value(), format!("expected the type of a parameter, found {found}"))
        .help(help)
}
