//! Properties, and their attribute forms.

use std::rc::Rc;

use opsmith_schema::expr::{Builtin, Class, Expr, Function, Gather};

use super::classes::is_case;
use super::storage::present;
use super::{Failure, Lowered, Lowerer};
use crate::model::{Property, PropertyKind};
use crate::predicate::build::{self, unary};
use crate::predicate::ty::Ty;

impl Lowerer<'_> {
    pub(in crate::predicate) fn property_default(
        &mut self,
        property: &Property,
    ) -> Lowered<Option<Expr>> {
        let Some(text) = &property.default_value else { return Ok(None) };
        let value = self.constant(text, None)?;
        let ty = property_type(property).ok_or(Failure::Untranslatable)?;
        let value = self.convert(value, &ty)?;
        self.property_attribute(property, value).map(present)
    }

    fn property_attribute(&mut self, property: &Property, value: Expr) -> Lowered<Expr> {
        let ty = property_type(property).ok_or(Failure::Untranslatable)?;
        Ok(match &property.kind {
            PropertyKind::Unit => {
                build::choose(value, build::call(Function::UnitAttr, Vec::new()), Expr::Null)
            }
            PropertyKind::Enum { attr_form: Some(attr), stored_as_attr: true, .. }
                if let Some(def) = &attr.def =>
            {
                self.make(def, vec![ty.of(value)])?.expr
            }
            PropertyKind::Array { element, dense: true }
                if let PropertyKind::Int { width, .. } = element.kind =>
            {
                build::call(Function::DenseArrayAttr, vec![build::integer_type(width), value])
            }
            PropertyKind::Array { element, .. } => {
                let items = self.map_items(value, &Ty::Any, |this, item| {
                    this.property_attribute(element, item.expr)
                })?;
                unary(Function::ArrayAttr, items)
            }
            PropertyKind::Optional { element, .. } => {
                let item = present(value).map(|value| self.property_attribute(element, value));
                unary(Function::ArrayAttr, Expr::List(item.transpose()?.into_iter().collect()))
            }
            _ => self.attribute_holding(ty.of(value))?,
        })
    }

    /// The value of a property whose attribute form is `held`.
    pub(in crate::predicate) fn property_value(
        &mut self,
        property: &Property,
        held: Expr,
    ) -> Lowered {
        let ty = property_type(property).ok_or(Failure::Untranslatable)?;
        let is = |class, held: &Expr| build::isa(Class::Builtin(class), held.clone());
        let expr = match &property.kind {
            PropertyKind::Unit => {
                let is_true = build::all(vec![
                    is(Builtin::IntegerAttr, &held),
                    unary(Function::UnsignedValue, held.clone()),
                ]);
                build::any(vec![is(Builtin::UnitAttr, &held), is_true])
            }
            PropertyKind::Enum { attr_form: Some(attr), .. }
                if let Some(def) = attr.def.as_ref().filter(|def| def.parameters.len() == 1) =>
            {
                let wrapped = self.parameter_of(def, 0, held.clone())?.expr;
                build::choose(
                    is(Builtin::IntegerAttr, &held),
                    unary(Function::UnsignedValue, held),
                    wrapped,
                )
            }
            PropertyKind::Array { element, .. } => {
                self.map_items(unary(Function::Elements, held), &Ty::Any, |this, item| {
                    Ok(this.property_value(element, item.expr)?.expr)
                })?
            }
            PropertyKind::Optional { element, .. } => {
                let first = build::call(
                    Function::At,
                    vec![unary(Function::Elements, held.clone()), Expr::Int(0)],
                );
                build::choose(
                    unary(Function::Size, held),
                    self.property_value(element, first)?.expr,
                    Expr::Null,
                )
            }
            _ => return self.of_attribute(held, ty),
        };
        Ok(ty.of(expr))
    }

    /// Whether `held` is an attribute form of the property.
    pub(in crate::predicate) fn is_property_form(
        &mut self,
        property: &Property,
        held: Expr,
    ) -> Lowered<Expr> {
        let test = |this: &mut Self, class| {
            this.isa(&Ty::class(class), Ty::class("Attribute").of(held.clone()))
        };
        let items = |this: &mut Self, element| {
            let local = this.tables.predicates.fresh_local();
            let body = this.is_property_form(element, Expr::Local(local))?;
            let each =
                build::each(Gather::All, local, unary(Function::Elements, held.clone()), body);
            Ok(build::all(vec![test(this, "ArrayAttr")?, each]))
        };
        match &property.kind {
            PropertyKind::Unit => {
                Ok(build::any(vec![test(self, "UnitAttr")?, test(self, "BoolAttr")?]))
            }
            PropertyKind::Bool => test(self, "BoolAttr"),
            PropertyKind::Int { .. } => test(self, "IntegerAttr"),
            PropertyKind::String => test(self, "StringAttr"),
            PropertyKind::Enum { info, attr_form, .. } => {
                let value = unary(Function::UnsignedValue, held.clone());
                let mut forms =
                    vec![build::all(vec![test(self, "IntegerAttr")?, is_case(info, value)])];
                if let Some(def) = attr_form.as_ref().and_then(|attr| attr.def.clone()) {
                    forms.push(self.isa(&Ty::Def(def), Ty::Any.of(held.clone()))?);
                }
                Ok(build::any(forms))
            }
            PropertyKind::Array { element, dense: true }
                if let PropertyKind::Int { width, .. } = element.kind =>
            {
                let has_width = build::equal(
                    unary(Function::ElementType, held.clone()),
                    build::integer_type(width),
                );
                Ok(build::all(vec![test(self, "DenseArrayAttr")?, has_width]))
            }
            PropertyKind::Array { element, .. } => items(self, element),
            PropertyKind::Optional { element, .. } => {
                let sizes = Expr::List(vec![Expr::Int(0), Expr::Int(1)]);
                let is_short = build::call(
                    Function::Contains,
                    vec![sizes, unary(Function::Size, held.clone())],
                );
                Ok(build::all(vec![items(self, element)?, is_short]))
            }
            PropertyKind::Opaque => Ok(Expr::Bool(true)),
        }
    }
}

fn property_type(property: &Property) -> Option<Ty> {
    Some(match &property.kind {
        PropertyKind::Unit | PropertyKind::Bool => Ty::Bool,
        &PropertyKind::Int { width, signed } => Ty::Int { width, signed },
        PropertyKind::String => Ty::String,
        PropertyKind::Enum { info, .. } => Ty::Int { width: info.width, signed: false },
        PropertyKind::Array { element, .. } => Ty::list(property_type(element)?),
        PropertyKind::Optional { element, .. } => Ty::Optional(Rc::new(property_type(element)?)),
        PropertyKind::Opaque => return None,
    })
}
