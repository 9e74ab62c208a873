//! Chooses the syntax of an attribute, a property, a parameter or a type from its declaration.

use std::rc::Rc;

use opsmith_schema::ParamKind;
use opsmith_schema::format::{Class, Quoting, Start, Stripped, Syntax};

use super::Session;
use crate::cpp;
use crate::model::{AttrConstraint, Def, Entity, Enum, Parameter, Property, PropertyKind};
use crate::predicate;

impl Session<'_> {
    /// The class with the C++ name `name`.
    pub(super) fn class(&mut self, name: &str, namespace: &str, qualified: bool) -> Class {
        // Most classes are named in full, and so mean the same in each namespace.
        if qualified || !matches!(name.as_bytes(), [b':', b':', ..]) {
            return self.find_class(name, namespace, qualified);
        }
        if let Some(known) = self.tables.format_classes.get(name) {
            return known.clone();
        }
        let class = self.find_class(name, namespace, qualified);
        self.tables.format_classes.insert(name.to_owned(), class.clone());
        class
    }

    fn find_class(&mut self, name: &str, namespace: &str, qualified: bool) -> Class {
        let stripped = match cpp::unqualified(name) {
            "Type" | "Attribute" => return Class::default(),
            _ if qualified => None,
            "DenseBoolArrayAttr" => Some(Stripped::Integers(1)),
            "DenseI8ArrayAttr" => Some(Stripped::Integers(8)),
            "DenseI16ArrayAttr" => Some(Stripped::Integers(16)),
            "DenseI32ArrayAttr" => Some(Stripped::Integers(32)),
            "DenseI64ArrayAttr" => Some(Stripped::Integers(64)),
            "DenseF32ArrayAttr" => Some(Stripped::Floats(32)),
            "DenseF64ArrayAttr" => Some(Stripped::Floats(64)),
            _ => match self.model.resolve(name, namespace) {
                Some(Entity::Def(def)) if has_syntax(&def) => Some(Stripped::Def(class_of(&def))),
                // The definition may be in a file that this one does not include.
                None if cpp::bare(name).trim_start_matches("mlir::").contains("::") => {
                    Some(Stripped::Def(cpp::bare(name).to_owned()))
                }
                _ => None,
            },
        };
        Class { test: predicate::known_class(self.model, self.tables, name), stripped }
    }

    pub(super) fn attribute_syntax(
        &mut self,
        attr: &AttrConstraint,
        namespace: &str,
        qualified: bool,
    ) -> Syntax {
        if let (Some(info), None) = (&attr.enum_info, &attr.def) {
            return self.enum_syntax(info, Quoting::AllButSingleFlags);
        }
        if attr.is_symbol_name {
            return Syntax::SymbolName;
        }
        let builder = attr.value_type.as_ref().and_then(|ty| ty.builder_call.as_ref());
        Syntax::Attribute {
            class: self.class(&attr.storage_type, namespace, qualified),
            value_type: builder.map(|call| predicate::built_type(self.model, self.tables, call)),
            start: start_of(&attr.storage_type),
        }
    }

    /// `None` where only hand-written code knows the syntax.
    pub(super) fn property_syntax(&mut self, property: &Property) -> Option<Syntax> {
        if property.has_custom_syntax {
            return None;
        }
        Some(match &property.kind {
            PropertyKind::Unit => Syntax::Unit,
            PropertyKind::Bool => Syntax::Bool,
            &PropertyKind::Int { width, signed } => Syntax::Integer { width, signed },
            PropertyKind::String => Syntax::String,
            PropertyKind::Enum { info, mnemonic, attr_form, stored_as_attr } => {
                let mut syntax = self.enum_syntax(info, own_quoting(info));
                let def = attr_form.as_ref().and_then(|form| form.def.as_ref());
                if let (Some(def), true) = (def, stored_as_attr) {
                    syntax = Syntax::Wrapped { class: class_of(def), element: Box::new(syntax) };
                }
                match mnemonic {
                    Some(name) => Syntax::Named { name: name.clone(), element: Box::new(syntax) },
                    None => syntax,
                }
            }
            PropertyKind::Array { element, dense } => {
                Syntax::Array { element: Box::new(self.property_syntax(element)?), dense: *dense }
            }
            PropertyKind::Optional { element, delegates_parsing } => {
                let element = Box::new(self.property_syntax(element)?);
                Syntax::Maybe { element, wrapped: !delegates_parsing }
            }
            PropertyKind::Opaque => return None,
        })
    }

    /// `None` where only hand-written code knows the syntax.
    pub(super) fn parameter_syntax(
        &mut self,
        parameter: &Parameter,
        kind: &ParamKind,
        qualified: bool,
    ) -> Option<Syntax> {
        if parameter.parser.is_some() || parameter.printer.is_some() {
            return None;
        }
        Some(match kind {
            ParamKind::Bool => Syntax::Bool,
            &ParamKind::Integer { width, signed } => Syntax::Integer { width, signed },
            ParamKind::Float => Syntax::Float,
            ParamKind::String => Syntax::String,
            &ParamKind::Enum(id) => {
                let quoting = match &parameter.enum_info {
                    Some(info) if !(parameter.is_enum_parameter && info.is_attr_info) => {
                        own_quoting(info)
                    }
                    _ => Quoting::EachFlag,
                };
                Syntax::Enum { id, quoting }
            }
            ParamKind::Type(class) => Syntax::Type(self.class(class, "", qualified)),
            ParamKind::Attribute(class) => match cpp::unqualified(class) {
                "AffineMap" => Syntax::AffineMap,
                "IntegerSet" => Syntax::IntegerSet,
                _ => Syntax::Attribute {
                    class: self.class(class, "", qualified),
                    value_type: None,
                    start: start_of(class),
                },
            },
            ParamKind::Array(element) => {
                Syntax::List(Box::new(self.parameter_syntax(parameter, element, qualified)?))
            }
            ParamKind::SelfType | ParamKind::Opaque(_) => return None,
        })
    }

    fn enum_syntax(&mut self, info: &Rc<Enum>, quoting: Quoting) -> Syntax {
        Syntax::Enum { id: self.tables.enum_id(info), quoting }
    }
}

/// How the enum is written where nothing around it says otherwise.
fn own_quoting(info: &Enum) -> Quoting {
    match &info.bits {
        Some(bits) if !bits.prints_quoted => Quoting::EachFlag,
        _ => Quoting::Whole,
    }
}

fn start_of(class: &str) -> Start {
    match cpp::unqualified(class) {
        "Attribute" | "DictionaryAttr" => Start::Any,
        "StringAttr" => Start::String,
        "ArrayAttr" => Start::Array,
        "SymbolRefAttr" => Start::Symbol,
        _ => Start::NotBrace,
    }
}

fn has_syntax(def: &Def) -> bool {
    def.mnemonic.is_some() && (def.assembly_format.is_some() || def.has_custom_assembly_format)
}

fn class_of(def: &Def) -> String {
    cpp::bare(&def.cpp_type).to_owned()
}
