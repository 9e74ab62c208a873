//! Gathers the enums and interfaces that definitions use.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::model::{
    AttrConstraint, AttributeKind, Def, Enum, Interface, Op, Property, PropertyKind, RecordKey,
    Trait, TypeConstraint,
};

/// The enums and interfaces that definitions use, each once.
#[derive(Default)]
pub(super) struct Uses {
    pub enums: Vec<Rc<Enum>>,
    pub interfaces: Vec<Rc<Interface>>,
    seen: FxHashSet<RecordKey>,
}

impl Uses {
    pub fn add_enum(&mut self, info: &Rc<Enum>) {
        if self.seen.insert(info.header.place.key()) {
            self.enums.push(info.clone());
        }
    }

    pub fn add_interface(&mut self, interface: &Rc<Interface>) {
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

    pub fn add_op(&mut self, op: &Op) {
        self.add_traits(&op.traits);
        op.operands.iter().chain(&op.results).for_each(|value| self.add_type(&value.constraint));
        for attribute in &op.attributes {
            match &attribute.kind {
                AttributeKind::Attr(attr) => self.add_attr(attr),
                AttributeKind::Prop(property) => self.add_property(property),
            }
        }
    }

    pub fn add_def(&mut self, def: &Def) {
        self.add_traits(&def.traits);
        def.enum_info.iter().for_each(|info| self.add_enum(info));
        for parameter in &def.parameters {
            parameter.enum_info.iter().for_each(|info| self.add_enum(info));
            parameter.type_constraint.iter().for_each(|ty| self.add_type(ty));
            parameter.attr_constraint.iter().for_each(|attr| self.add_attr(attr));
        }
    }
}
