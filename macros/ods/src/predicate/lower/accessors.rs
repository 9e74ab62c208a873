//! The `$name`s, accessors and builders that definitions declare.

use std::rc::Rc;

use opsmith_schema::expr::{Expr, Function, Part, is_getter_of};

use super::classes::def_ref;
use super::overloads::is_root;
use super::{Failure, Lowered, Lowerer, Scope};
use crate::model::{AttrConstraint, AttributeKind, Builder, Def, Element, Op};
use crate::predicate::build;
use crate::predicate::syntax::{Name, Node, parse_method, parse_type};
use crate::predicate::ty::{Family, Ty, Typed};

fn group(op: &Op, element: Element) -> Option<Typed> {
    let (part, index, class, is_list) = match element {
        Element::Operand(i) => (Part::Operand, i, "Value", op.operands[i].arity.is_list()),
        Element::Result(i) => (Part::Result, i, "Value", op.results[i].arity.is_list()),
        Element::Region(i) => (Part::Region, i, "Region", op.regions[i].is_variadic),
        Element::Successor(i) => (Part::Successor, i, "Block", op.successors[i].is_variadic),
        Element::Attribute(_) => return None,
    };
    let ty = if is_list { Ty::list(Ty::class(class)) } else { Ty::class(class) };
    Some(ty.of(Expr::Group { part, index: index as u32 }))
}

impl<'a> Lowerer<'a> {
    /// What `$name` means in a predicate of an op.
    pub(super) fn element(&mut self, placeholder: &str) -> Lowered {
        let (op, element) = self.find_element(placeholder)?;
        self.accessed(op, element).map_err(Failure::soften)
    }

    /// The receiver of a method. Traits write `$name.getType()` of any attribute, though in C++
    /// that compiles only if the accessor returns the attribute itself.
    pub(super) fn receiver(&mut self, object: &Node, method: &str) -> Lowered {
        if let (Node::Placeholder(name), "getType") = (object, method)
            && self.variable(name)?.is_none()
            && let Ok((op, element @ Element::Attribute(_))) = self.find_element(name)
        {
            let stored = self.stored(op, element)?;
            if self.inherited(&stored.ty, ".", method).is_some() {
                return Ok(stored);
            }
            if is_root(&stored.ty) {
                return Ok(Ty::class("TypedAttr").of(stored.expr));
            }
        }
        self.node(object)
    }

    fn find_element(&mut self, placeholder: &str) -> Lowered<(&'a Op, Element)> {
        let name = &placeholder[1..];
        let Some(op) = self.op.filter(|_| !name.starts_with('_')) else {
            let failure =
                Failure::wrong(placeholder, format!("`{placeholder}` means nothing here"));
            return Err(failure.among(["$_self", "$_op", "$_builder", "$_ctxt"]));
        };
        self.uses_op = true;
        let Some(element) = op.find(name) else {
            let message = format!("`{}` has no operand, attribute or result `{name}`", op.name);
            return Err(Failure::wrong(name, message).among(op.names()));
        };
        Ok((op, element))
    }

    /// What the accessor of an element returns.
    fn accessed(&mut self, op: &Op, element: Element) -> Lowered {
        let stored = self.stored(op, element)?;
        match element {
            Element::Attribute(index) if let Some(attr) = op.attributes[index].as_attr() => {
                self.attribute_value(attr, stored)
            }
            _ => Ok(stored),
        }
    }

    /// An element as it is stored, which for an attribute is not yet its value.
    fn stored(&mut self, op: &Op, element: Element) -> Lowered {
        let Element::Attribute(index) = element else {
            return group(op, element).ok_or(Failure::Untranslatable);
        };
        let slot = Expr::Slot(index as u32);
        match &op.attributes[index].kind {
            AttributeKind::Attr(attr) => {
                let is_class = |ty: &Ty| ty.is(Family::Attribute);
                let ty = self.type_in(&attr.storage_type).filter(is_class);
                Ok(ty.unwrap_or(Ty::class("Attribute")).of(slot))
            }
            AttributeKind::Prop(property) => {
                let default = self.property_default(property)?;
                self.property_value(property, or_default(slot, default))
            }
        }
    }

    /// A member of `getProperties()`.
    pub(super) fn field(&mut self, object: &Node, name: &Name) -> Lowered {
        match (self.node(object)?.ty, self.op) {
            (Ty::Properties, Some(op)) if let Some(element) = op.find(&name.path) => {
                self.stored(op, element)
            }
            _ => Err(Failure::Untranslatable),
        }
    }

    /// The C++ that a definition adds to the class `ty`.
    pub(super) fn members<'t>(&self, ty: &'t Ty) -> &'t str
    where
        'a: 't,
    {
        match (ty, self.op) {
            (Ty::ThisOp, Some(op)) => &op.extra_declaration,
            (Ty::Def(def), _) => &def.extra_declaration,
            (Ty::Interface(interface), _) => &interface.extra_declaration,
            _ => "",
        }
    }

    /// Calls an accessor, or a method whose body a definition holds and that can be translated.
    pub(super) fn declared_method(
        &mut self,
        receiver: &Typed,
        name: &str,
        args: &[Typed],
    ) -> Lowered<Option<Typed>> {
        self.uses_op |= matches!(receiver.ty, Ty::ThisOp);
        let accessor = match (&receiver.ty, self.op) {
            _ if !args.is_empty() => None,
            (Ty::ThisOp, Some(op)) => self.op_accessor(op, name),
            (Ty::Def(def), _) => self.parameter_accessor(def, receiver, name),
            (Ty::EnumAttr(info), _) if name == "getValue" => {
                let value = build::call(Function::UnsignedValue, vec![receiver.expr.clone()]);
                Some(Ok(Ty::Int { width: info.width, signed: false }.of(value)))
            }
            _ => None,
        };
        match accessor.or_else(|| self.inline_method(receiver, name, args)) {
            None | Some(Err(Failure::Untranslatable | Failure::Wrong(_))) => Ok(None),
            Some(result) => result.map(Some),
        }
    }

    fn inline_method(&mut self, receiver: &Typed, name: &str, args: &[Typed]) -> Option<Lowered> {
        let members = self.members(&receiver.ty);
        let method = members.contains(name).then(|| parse_method(members, name, args.len()))??;
        // A method that calls itself is left to a hook.
        let key = format!("{}::{name}/{}", receiver.ty, args.len());
        if self.inlining.contains(&key) {
            return Some(Err(Failure::Untranslatable));
        }
        self.inlining.push(key);
        let namespace = match &receiver.ty {
            Ty::Def(def) => Some(def.dialect.cpp_namespace.as_str().into()),
            _ => self.scope.namespace.clone(),
        };
        let result = self.once(receiver.clone(), |this, receiver| {
            let scope = Scope { namespace, this: Some(receiver), ..Scope::default() };
            this.within(scope, |this| this.inline(&method, args.to_vec()))
        });
        self.inlining.pop();
        // It is the method that the dialect should supply, not whatever that calls.
        let is_translated =
            |value: &Typed| !matches!(value.ty, Ty::Pending(_)) && value.expr.hooks().is_empty();
        Some(
            result
                .and_then(|value| Some(value).filter(is_translated).ok_or(Failure::Untranslatable)),
        )
    }

    fn op_accessor(&mut self, op: &Op, getter: &str) -> Option<Lowered> {
        if getter == "getProperties" {
            return Some(Ok(Ty::Properties.of(Expr::Null)));
        }
        let named = |getter| op.elements().find(|(_, name, _)| is_getter_of(getter, name));
        let Some((element, ..)) = named(getter) else {
            let (element, ..) = named(getter.strip_suffix("Attr")?)?;
            return Some(self.stored(op, element));
        };
        Some(self.accessed(op, element))
    }

    fn attribute_value(&mut self, attr: &AttrConstraint, stored: Typed) -> Lowered {
        let default = if attr.is_unit() { None } else { self.attribute_default(attr)? };
        let attribute = stored.ty.of(or_default(stored.expr, default));
        let scope = Scope { namespace: self.scope.namespace.clone(), ..Scope::default() };
        self.within(scope, |this| {
            this.with_names([("$_self".to_owned(), attribute)], |this| {
                let value = this.text(&attr.convert_from_storage)?;
                let declared = parse_type(&attr.return_type).ok_or(Failure::Untranslatable)?;
                this.declared_as(&declared, value)
            })
        })
    }

    fn parameter_accessor(&mut self, def: &Def, instance: &Typed, getter: &str) -> Option<Lowered> {
        let index = def.parameters.iter().position(|param| is_getter_of(getter, &param.name))?;
        Some(self.parameter_of(def, index, instance.expr.clone()))
    }

    pub(in crate::predicate) fn parameter_of(
        &mut self,
        def: &Def,
        index: usize,
        instance: Expr,
    ) -> Lowered {
        let ty = self.parameter_type(&def.parameters[index]).ok_or(Failure::Untranslatable)?;
        let held =
            Expr::Param { def: def_ref(def), index: index as u32, value: Box::new(instance) };
        self.of_attribute(held, ty)
    }

    /// `Def::get(args)`, through the first of its builders that takes them.
    pub(super) fn build_def(&mut self, def: &Rc<Def>, args: Vec<Typed>) -> Lowered {
        let is_open = self.scope.building.as_ref().is_none_or(|outer| !Rc::ptr_eq(outer, def));
        let is_settled =
            |result: &Lowered| !matches!(result, Err(Failure::Untranslatable | Failure::Wrong(_)));
        for builder in def.builders.iter().filter(|_| is_open) {
            let result = self.run_builder(def, builder, &args);
            if is_settled(&result) {
                return result;
            }
        }
        self.make(def, args).map_err(Failure::soften)
    }

    fn run_builder(&mut self, def: &Rc<Def>, builder: &Builder, args: &[Typed]) -> Lowered {
        let body = builder.body.as_ref().filter(|_| args.len() <= builder.parameters.len());
        let body = format!("[]{{{}\n}}()", body.ok_or(Failure::Untranslatable)?);
        let namespace = Some(def.dialect.cpp_namespace.as_str().into());
        self.within(Scope { namespace, building: Some(def.clone()), ..Scope::default() }, |this| {
            let mut names = vec![("context".to_owned(), Ty::class("MLIRContext").of(Expr::Null))];
            for (index, param) in builder.parameters.iter().enumerate() {
                let value = match (args.get(index), &param.default_value) {
                    (Some(arg), _) => arg.clone(),
                    (None, default) => {
                        this.text(default.as_ref().ok_or(Failure::Untranslatable)?)?
                    }
                };
                let ty = this.type_in(&param.cpp_type).ok_or(Failure::Untranslatable)?;
                names.push((param.name.clone(), Typed { expr: this.convert(value, &ty)?, ty }));
            }
            this.with_names(names, |this| this.text(&body))
        })
    }

    /// An instance with these parameters, and the defaults of those after them.
    pub(super) fn make(&mut self, def: &Rc<Def>, args: Vec<Typed>) -> Lowered {
        let mut args = args.into_iter();
        let mut params = Vec::new();
        for param in &def.parameters {
            params.push(match args.next() {
                Some(arg) => self.hold(param, arg)?,
                None if param.is_optional() => self.parameter_default(param)?.unwrap_or(Expr::Null),
                None => return Err(Failure::Untranslatable),
            });
        }
        match args.next() {
            Some(_) => Err(Failure::Untranslatable),
            None => Ok(Ty::Def(def.clone()).of(Expr::Make { def: def_ref(def), params })),
        }
    }
}

fn or_default(slot: Expr, default: Option<Expr>) -> Expr {
    match default {
        Some(default) => build::choose(slot.clone(), slot, default),
        None => slot,
    }
}
