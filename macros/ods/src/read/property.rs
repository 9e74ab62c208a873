//! Reads properties.

use std::rc::Rc;

use opsmith_tablegen::Record;

use super::{Fields, Reader};
use crate::cpp;
use crate::model::{Constraint, Property, PropertyKind};

/// Containers nested deeper than this count as an unknown type.
const MAX_NESTING: usize = 8;

impl<'a> Reader<'a> {
    pub(super) fn property(&mut self, record: Record<'a>) -> Option<Rc<Property>> {
        self.once(record, |memos| &mut memos.properties, Self::read_property)
    }

    fn read_property(&mut self, fields: Fields<'a>) -> Property {
        let wrapped = fields.child("baseProperty").and_then(|base| self.property(base));
        let storage_type = fields.str("storageType");
        let kind = match &wrapped {
            Some(base) if base.storage_type == storage_type => base.kind.clone(),
            _ if fields.is_a("EnumProp") => self.enum_property(fields),
            _ => self.property_kind(fields, storage_type, 0),
        };
        Property {
            base: self.read_constraint(fields),
            kind,
            storage_type: storage_type.to_owned(),
            default_value: fields.code("defaultValue"),
            has_optional_parser: !fields.str("optionalParser").is_empty(),
            has_custom_syntax: wrapped.is_some_and(|base| base.has_custom_syntax)
                || self.is_set_by_user(fields, "parser")
                || self.is_set_by_user(fields, "printer"),
        }
    }

    fn enum_property(&mut self, fields: Fields<'a>) -> PropertyKind {
        let Some(info) = fields.child("enum").and_then(|info| self.enum_info(info)) else {
            return PropertyKind::Opaque;
        };
        PropertyKind::Enum {
            info,
            mnemonic: fields.code("mnemonic").map(|mnemonic| mnemonic.value),
            attr_form: fields.child("attrForm").and_then(|attr| self.attr_constraint(attr)),
            stored_as_attr: fields.flag("storeInCustomAttribute"),
        }
    }

    /// What the C++ type `ty` holds. The record of a container does not keep that of its element,
    /// so the element is told by its type and by what it adds to the summary.
    fn property_kind(&mut self, fields: Fields<'a>, ty: &str, depth: usize) -> PropertyKind {
        let ty = cpp::bare(ty);
        let mut element = |ty: &str| {
            let base = Constraint {
                record: None,
                place: fields.place,
                summary: ty.to_owned(),
                predicate: None,
            };
            let kind = self.property_kind(fields, ty, depth + 1);
            Rc::new(Property {
                base,
                has_optional_parser: !matches!(kind, PropertyKind::Opaque),
                kind,
                storage_type: ty.to_owned(),
                default_value: None,
                has_custom_syntax: false,
            })
        };
        if depth > MAX_NESTING {
            PropertyKind::Opaque
        } else if let Some(inner) = cpp::optional_of(ty) {
            let delegates_parsing = !fields.raw("printer").contains("some<");
            PropertyKind::Optional { element: element(inner), delegates_parsing }
        } else if let Some(inner) = cpp::element_of(ty) {
            let dense = fields.is_a("IntArrayProp")
                || (!fields.is_a("ArrayProp") && cpp::integer(inner).is_some());
            PropertyKind::Array { element: element(inner), dense }
        } else if let Some((width, signed)) = cpp::integer(ty) {
            PropertyKind::Int { width, signed }
        } else if ty == "bool" && fields.str("summary").ends_with("unit property") {
            PropertyKind::Unit
        } else if ty == "bool" {
            PropertyKind::Bool
        } else if ty == "std::string" {
            PropertyKind::String
        } else if let Some(info) = self.enum_named(ty, "") {
            PropertyKind::Enum { info, mnemonic: None, attr_form: None, stored_as_attr: false }
        } else {
            PropertyKind::Opaque
        }
    }
}
