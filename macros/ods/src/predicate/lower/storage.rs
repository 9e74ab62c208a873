//! C++ values, and the attributes that hold them in slots and parameters.

use std::rc::Rc;

use opsmith_schema::ParamKind;
use opsmith_schema::expr::{Expr, Function};

use super::{Failure, Lowered, Lowerer, Scope};
use crate::model::{AttrConstraint, Parameter};
use crate::predicate::build::{self, unary};
use crate::predicate::ty::{Family, Ty, Typed};
use crate::{cpp, param_kind};

pub(super) fn present(expr: Expr) -> Option<Expr> {
    Some(expr).filter(|expr| *expr != Expr::Null)
}

impl Lowerer<'_> {
    /// The attribute that holds `value`.
    pub(in crate::predicate) fn attribute_holding(&mut self, value: Typed) -> Lowered<Expr> {
        let integer = |width, value| {
            build::call(Function::IntegerAttr, vec![build::integer_type(width), value])
        };
        let Typed { expr, ty } = value;
        Ok(match &ty {
            _ if expr == Expr::Null => expr,
            Ty::Bool => integer(1, build::choose(expr, Expr::Int(1), Expr::Int(0))),
            Ty::Int { width, .. } => integer(*width, expr),
            Ty::Float => {
                let f64_type = unary(Function::FloatType, Expr::String("f64".to_owned()));
                build::call(Function::FloatAttr, vec![f64_type, expr])
            }
            Ty::String => unary(Function::StringAttr, expr),
            Ty::List(item) => {
                unary(Function::ArrayAttr, self.map_items(expr, item, Self::attribute_holding)?)
            }
            Ty::Optional(item) => self.unless_null(expr, |this, expr| {
                this.attribute_holding((**item).clone().of(expr))
            })?,
            _ if ty.is(Family::Type) => {
                self.unless_null(expr, |_, ty| Ok(unary(Function::TypeAttr, ty)))?
            }
            _ => expr,
        })
    }

    /// The value of type `ty` that the attribute `held` holds.
    pub(in crate::predicate) fn of_attribute(&mut self, held: Expr, ty: Ty) -> Lowered {
        let expr = match &ty {
            Ty::Bool => build::to_bool(unary(Function::UnsignedValue, held)),
            Ty::Int { signed: true, .. } => unary(Function::SignedValue, held),
            Ty::Int { .. } => unary(Function::UnsignedValue, held),
            Ty::Float => unary(Function::FloatValue, held),
            Ty::String => unary(Function::StringValue, held),
            Ty::List(item) => {
                self.map_items(unary(Function::Elements, held), &Ty::Any, |this, held| {
                    Ok(this.of_attribute(held.expr, (**item).clone())?.expr)
                })?
            }
            Ty::Optional(item) => self.unless_null(held, |this, held| {
                Ok(this.of_attribute(held, (**item).clone())?.expr)
            })?,
            _ if ty.is(Family::Type) => unary(Function::TypeValue, held),
            _ => held,
        };
        Ok(ty.of(expr))
    }

    fn unless_null(
        &mut self,
        value: Expr,
        change: impl FnOnce(&mut Self, Expr) -> Lowered<Expr>,
    ) -> Lowered<Expr> {
        let result = self.once(Ty::Any.of(value), |this, value| {
            let is_null = build::equal(value.expr.clone(), Expr::Null);
            Ok(Ty::Any.of(build::choose(is_null, Expr::Null, change(this, value.expr)?)))
        });
        Ok(result?.expr)
    }

    /// The C++ type of a parameter, unless it has no counterpart.
    pub(in crate::predicate) fn parameter_type(&mut self, param: &Parameter) -> Option<Ty> {
        let inner = cpp::optional_of(&param.cpp_type);
        let kind = param_kind(self.model, self.tables, param);
        let ty = match cpp::unqualified(cpp::bare(inner.unwrap_or(&param.cpp_type))) {
            "APInt" | "APSInt" => Ty::class("APInt"),
            _ => self.type_of_kind(&kind)?,
        };
        Some(if inner.is_some() { Ty::Optional(Rc::new(ty)) } else { ty })
    }

    fn type_of_kind(&self, kind: &ParamKind) -> Option<Ty> {
        let class = |name: &str, family: Family| {
            let found = self.class_named(&format!("::{name}"));
            let is_apt = |ty: &Ty| ty.is(family) || ty.is(Family::AffineMap);
            found.filter(is_apt).unwrap_or_else(|| Ty::Undeclared(name.into(), family))
        };
        Some(match kind {
            ParamKind::Bool => Ty::Bool,
            &ParamKind::Integer { width, signed } => Ty::Int { width, signed },
            ParamKind::Float => Ty::Float,
            ParamKind::String => Ty::String,
            ParamKind::Enum(id) => {
                Ty::Int { width: self.tables.enums[*id as usize].width, signed: false }
            }
            ParamKind::SelfType => Ty::class("Type"),
            ParamKind::Type(name) => class(name, Family::Type),
            ParamKind::Attribute(name) => class(name, Family::Attribute),
            ParamKind::Array(item) => Ty::list(self.type_of_kind(item)?),
            ParamKind::Opaque(_) => return None,
        })
    }

    /// The attribute that holds `value` as the parameter `param`.
    pub(super) fn hold(&mut self, param: &Parameter, value: Typed) -> Lowered<Expr> {
        let ty = self.parameter_type(param).ok_or(Failure::Untranslatable)?;
        let expr = self.convert(value, &ty)?;
        self.attribute_holding(ty.of(expr))
    }

    /// Lowers the text of a default value, which sees no variable.
    pub(super) fn constant(&mut self, text: &str, namespace: Option<&str>) -> Lowered {
        let namespace = namespace.map(Rc::from).or_else(|| self.scope.namespace.clone());
        self.within(Scope { namespace, ..Scope::default() }, |this| this.text(text))
    }

    pub(in crate::predicate) fn parameter_default(
        &mut self,
        param: &Parameter,
    ) -> Lowered<Option<Expr>> {
        let Some(text) = &param.default_value else { return Ok(None) };
        let is_empty = text.trim().strip_suffix("()").is_some_and(|ty| {
            [&param.cpp_type, &param.cpp_storage_type]
                .iter()
                .any(|own| cpp::bare(own) == cpp::bare(ty))
        });
        let value = match self.parameter_type(param) {
            None if is_empty
                || matches!(cpp::unqualified(text.trim()), "{}" | "nullopt" | "nullptr") =>
            {
                return Ok(None);
            }
            _ if is_empty => Ty::list(Ty::Null).of(Expr::List(Vec::new())),
            _ => self.constant(text, Some(&param.cpp_namespace))?,
        };
        self.hold(param, value).map(present)
    }

    pub(in crate::predicate) fn attribute_default(
        &mut self,
        attr: &AttrConstraint,
    ) -> Lowered<Option<Expr>> {
        match &attr.default_value {
            Some(text) => self.attribute_of(attr, text).map(present),
            None => Ok(None),
        }
    }

    /// The attribute that the constraint builds from the C++ value `text`.
    pub(in crate::predicate) fn attribute_of(
        &mut self,
        attr: &AttrConstraint,
        text: &str,
    ) -> Lowered<Expr> {
        let value = self.constant(text, None)?;
        self.attribute_from(attr, value)
    }

    /// The attribute that the constraint builds from `value`.
    pub(in crate::predicate) fn attribute_from(
        &mut self,
        attr: &AttrConstraint,
        value: Typed,
    ) -> Lowered<Expr> {
        let built = match &attr.const_builder_call {
            Some(builder) => {
                let scope = Scope { namespace: self.scope.namespace.clone(), ..Scope::default() };
                let (ty, names) = (value.ty.clone(), [("$0".to_owned(), value)]);
                let built =
                    self.within(scope, |this| this.with_names(names, |this| this.text(builder)));
                built.map_err(|failure| {
                    failure.reword(format!(
                        "a value of type `{ty}` cannot be made into this attribute: {}",
                        attr.base.summary
                    ))
                })?
            }
            // That a plain value lacks a builder is reported with the op.
            None if value.ty.family().is_none() && !matches!(value.ty, Ty::Pending(_)) => {
                return Ok(Expr::Null);
            }
            None => value,
        };
        self.convert(built, &Ty::class("Attribute"))
    }
}
