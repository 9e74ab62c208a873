//! Compiles the constraints and `NativeCodeCall`s of rewrite patterns.

use std::rc::Rc;

use opsmith_schema::expr::{Expr, Function, Gather, Signature, Sort};
use opsmith_schema::{HookId, HookKind};

use super::lower::{Failure, Lowerer};
use super::ty::{Ty, Typed};
use super::{Subject, build, constraints, hooks, values};
use crate::Tables;
use crate::model::{AttrConstraint, Constraint, Model, Place, Pred, PredKind, Property, Text};

/// What a pattern has matched or made, as its C++ sees it.
#[derive(Clone)]
pub(crate) enum Kind {
    Value,
    /// A value or none.
    OptionalValue,
    Values,
    Op,
    /// An attribute, with its constraint if an op declares it.
    Attribute(Option<Rc<AttrConstraint>>),
    /// A property, which is held as an attribute.
    Property(Rc<Property>),
    Type,
    Types,
    /// Known only at run time.
    Any,
}

impl Kind {
    /// Whether it may be absent.
    pub fn is_optional(&self) -> bool {
        match self {
            Self::Attribute(Some(attr)) => attr.is_optional || attr.is_unit(),
            _ => matches!(self, Self::OptionalValue),
        }
    }
}

/// An expression with its kind.
pub(crate) type Bound = (Expr, Kind);

/// Compiles the C++ of one pattern.
pub(crate) struct PatternCpp<'a> {
    pub model: &'a Model,
    pub tables: &'a mut Tables,
    /// The C++ namespace of the op that the pattern replaces.
    pub namespace: Rc<str>,
}

impl PatternCpp<'_> {
    /// One that has `subject` as `$_self`, and `args` as `$0`, `$1` and so on.
    fn lowerer(&mut self, subject: Option<&Bound>, args: &[Bound]) -> Lowerer<'_> {
        let mut lowerer = Lowerer::new(self.model, self.tables, None);
        lowerer.scope.namespace = Some(self.namespace.clone());
        let args = args.iter().enumerate().map(|(index, arg)| (format!("${index}"), arg));
        for (name, bound) in subject.map(|it| ("$_self".to_owned(), it)).into_iter().chain(args) {
            let value = typed(&mut lowerer, bound);
            lowerer.define(&name, value);
        }
        lowerer
    }

    /// Whether a predicate holds. A `RustPred` takes the subject and then the arguments.
    pub fn condition(&mut self, pred: &Pred, subject: Option<&Bound>, args: &[Bound]) -> Expr {
        let mut lowerer = self.lowerer(subject, args);
        let mut names = std::mem::take(&mut lowerer.scope.names);
        let result = match &pred.kind {
            PredKind::Rust(path) if !args.is_empty() => {
                lowerer.rust_call(path, names.into_iter().map(|(_, value)| value).collect())
            }
            _ if subject.is_some() && args.is_empty() => {
                lowerer.predicate_of(pred, names.remove(0).1)
            }
            _ => lowerer.predicate_among(pred, names),
        };
        constraints::finish(self.tables, result, pred.place)
    }

    /// Whether the type of a value, or of each of a list of them, meets a predicate.
    pub fn type_condition(&mut self, pred: &Pred, (values, kind): Bound) -> Expr {
        let of = |value| (build::call(Function::TypeOf, vec![value]), Kind::Type);
        match kind {
            Kind::Values => {
                let local = self.tables.predicates.fresh_local();
                let each = self.condition(pred, Some(&of(Expr::Local(local))), &[]);
                build::each(Gather::All, local, values, each)
            }
            Kind::OptionalValue => {
                let is_present = build::not(build::equal(values.clone(), Expr::Null));
                build::all(vec![is_present, self.condition(pred, Some(&of(values)), &[])])
            }
            _ => self.condition(pred, Some(&of(values)), &[]),
        }
    }

    /// An attribute or a type, which hooks may help to compute. Null after a mistake.
    pub fn value(
        &mut self,
        text: &Text,
        subject: Option<&Bound>,
        args: &[Bound],
        kind: &Kind,
    ) -> Expr {
        let mut lowerer = self.lowerer(subject, args);
        let ty = type_of(&mut lowerer, kind);
        let value = lowerer.text(text).and_then(|value| {
            let converted = match (&value.ty, kind) {
                // A call that is asked for types mostly gives one.
                (Ty::Pending(_), Kind::Types) => lowerer.convert(value, &Ty::class("Type")),
                // An op's C++ builder also takes what the attribute holds.
                (plain, Kind::Attribute(Some(attr)))
                    if attr.const_builder_call.is_some()
                        && (plain.is_number()
                            || matches!(plain.sort(), Sort::String | Sort::Type)) =>
                {
                    lowerer.attribute_from(attr, value)
                }
                _ => lowerer.convert(value, &ty),
            };
            converted.map_err(Failure::soften)
        });
        let held = value.and_then(|value| match kind {
            Kind::Property(_) => lowerer.attribute_holding(ty.clone().of(value)),
            _ => Ok(value),
        });
        let ty = if let Kind::Property(_) = kind { Ty::class("Attribute") } else { ty };
        values::finish(lowerer, held.map(Some), text, &ty).unwrap_or(Expr::Null)
    }

    /// The value of `text`, if that takes no hook. Its kind is `kind`, unless that is any.
    pub fn translated(
        &mut self,
        text: &str,
        subject: Option<&Bound>,
        args: &[Bound],
        kind: &Kind,
    ) -> Option<Bound> {
        let mut lowerer = self.lowerer(subject, args);
        let value = lowerer.text(text).ok()?;
        let kind = match (kind, value.ty.sort()) {
            (Kind::Any, Sort::Value) => Kind::Value,
            (Kind::Any, Sort::Op) => Kind::Op,
            (Kind::Any, Sort::Type) => Kind::Type,
            (Kind::Any, Sort::Attribute) => Kind::Attribute(None),
            _ => kind.clone(),
        };
        let ty = type_of(&mut lowerer, &kind);
        let expr = lowerer.convert(value, &ty).ok()?;
        expr.hooks().is_empty().then_some((expr, kind))
    }

    /// The attribute of a `ConstantAttr`, whose C++ value is `value`. Null after a mistake.
    pub fn constant_attribute(&mut self, attr: &AttrConstraint, value: &Text) -> Expr {
        let mut lowerer = self.lowerer(None, &[]);
        let built = lowerer.attribute_of(attr, value).map(Some);
        values::finish(lowerer, built, value, &Ty::class("Attribute")).unwrap_or(Expr::Null)
    }

    /// The same for a `ConstantProp`.
    pub fn constant_property(&mut self, property: &Property, value: &Text) -> Expr {
        let mut lowerer = self.lowerer(None, &[]);
        let built = lowerer
            .property_default(&Property { default_value: Some(value.clone()), ..property.clone() });
        values::finish(lowerer, built, value, &Ty::class("Attribute")).unwrap_or(Expr::Null)
    }

    /// Whether the constant `value` is proved not to meet `attr`.
    pub fn breaks(&mut self, attr: &AttrConstraint, value: &Expr) -> bool {
        let Some(predicate) = attr.base.predicate.as_ref().filter(|_| *value != Expr::Null) else {
            return false;
        };
        let subject = Ty::class("Attribute").of(Expr::Subject);
        let test = self.lowerer(None, &[]).predicate_of(predicate, subject);
        test.is_ok_and(|test| super::inline::refutes(&test, value))
    }

    /// Whether it is proved that nothing meets both constraints.
    pub fn exclude(&mut self, first: &Constraint, second: &Constraint, subject: Subject) -> bool {
        let (Some(first), Some(second)) = (&first.predicate, &second.predicate) else {
            return false;
        };
        let mut test =
            |pred| self.lowerer(None, &[]).predicate_of(pred, subject.class().of(Expr::Subject));
        !Rc::ptr_eq(first, second)
            && matches!((test(first), test(second)), (Ok(a), Ok(b)) if !super::can_hold(&[&a, &b]))
    }

    /// A hook that stands for the whole of `text`, and the arguments to call it with.
    pub fn hook(
        &mut self,
        name: &str,
        (text, place): (&str, Place),
        args: &[Bound],
        result: Sort,
    ) -> (HookId, Vec<Expr>) {
        let mut lowerer = self.lowerer(None, &[]);
        let (args, params) = (args.iter())
            .map(|bound| {
                let Typed { expr, ty } = typed(&mut lowerer, bound);
                let sort = ty.sort();
                (expr, if bound.1.is_optional() { Sort::Optional(Box::new(sort)) } else { sort })
            })
            .unzip();
        let signature =
            Signature { name: name.to_owned(), rust_path: None, params, result, stand_in: None };
        let detail = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let hook = hooks::want(self.tables, HookKind::Function, &detail, signature);
        (hooks::final_id(self.tables, hook as usize, place), args)
    }
}

fn type_of(lowerer: &mut Lowerer<'_>, kind: &Kind) -> Ty {
    match kind {
        Kind::Value | Kind::OptionalValue => Ty::class("Value"),
        Kind::Values => Ty::list(Ty::class("Value")),
        Kind::Op => Ty::class("Operation"),
        Kind::Attribute(attr) => {
            let ty = attr.as_ref().and_then(|attr| lowerer.type_in(&attr.storage_type));
            ty.filter(|ty| ty.sort() == Sort::Attribute).unwrap_or_else(|| Ty::class("Attribute"))
        }
        Kind::Property(property) => (lowerer.property_value(property, Expr::Subject))
            .map_or(Ty::class("Attribute"), |value| value.ty),
        Kind::Type => Ty::class("Type"),
        Kind::Types => Ty::list(Ty::class("Type")),
        Kind::Any => Ty::Any,
    }
}

fn typed(lowerer: &mut Lowerer<'_>, (expr, kind): &Bound) -> Typed {
    if let Kind::Property(property) = kind
        && let Ok(value) = lowerer.property_value(property, expr.clone())
    {
        return value;
    }
    type_of(lowerer, kind).of(expr.clone())
}
