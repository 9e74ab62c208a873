//! Compiles constraints and predicate traits.

use opsmith_schema::expr::{Builtin, Class, Expr, Function};
use opsmith_schema::{self as schema, ConstraintId};

use super::cache::Declarations;
use super::lower::{Lowered, Lowerer};
use super::ty::{Family, Ty};
use super::{build, hooks, vocabulary};
use crate::model::{Constraint, Def, Model, Op, Parameter, Place, PredTrait, Property, Text};
use crate::{Mistake, Tables, cpp};

/// What a constraint is a condition on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    /// The type of an operand or a result.
    Type,
    /// An attribute.
    Attribute,
    /// A region.
    Region,
    /// A successor.
    Successor,
}

impl Subject {
    pub(super) fn class(self) -> Ty {
        Ty::class(match self {
            Self::Type => "Type",
            Self::Attribute => "Attribute",
            Self::Region => "Region",
            Self::Successor => "Block",
        })
    }
}

/// The finished condition. After a mistake it is true, so that no second error follows from it.
pub(super) fn finish(tables: &mut Tables, result: Lowered<Expr>, place: Place) -> Expr {
    match result {
        Ok(expr) => hooks::commit(tables, expr, place),
        Err(failure) => {
            tables.report(failure.into_mistake(&Text { value: String::new(), place }));
            Expr::Bool(true)
        }
    }
}

fn add(tables: &mut Tables, constraint: &Constraint, result: Lowered<Expr>) -> ConstraintId {
    let predicate = finish(tables, result, constraint.place);
    tables.constraint(schema::Constraint { summary: constraint.summary.clone(), predicate })
}

/// Compiles a constraint that `op`, if given, puts on one of its parts.
pub(crate) fn constraint(
    model: &Model,
    tables: &mut Tables,
    constraint: &Constraint,
    subject: Subject,
    op: Option<&Op>,
) -> ConstraintId {
    let key = (constraint.place.key(), subject);
    if let Some(&id) = tables.predicates.constraints.get(&key) {
        return id;
    }
    let mut lowerer = Lowerer::new(model, tables, op);
    let result = match &constraint.predicate {
        Some(pred) => lowerer.predicate_of(pred, subject.class().of(Expr::Subject)),
        None => Ok(Expr::Bool(true)),
    };
    let is_shared = !lowerer.uses_op;
    let id = add(tables, constraint, result);
    if is_shared {
        tables.predicates.constraints.insert(key, id);
    }
    id
}

/// Compiles what the attribute form of a property must meet.
pub(crate) fn property(model: &Model, tables: &mut Tables, property: &Property) -> ConstraintId {
    let key = (property.base.place.key(), Subject::Attribute);
    if let Some(&id) = tables.predicates.constraints.get(&key) {
        return id;
    }
    let mut lowerer = Lowerer::new(model, tables, None);
    let result = lowerer.is_property_form(property, Expr::Subject).and_then(|is_form| {
        let Some(pred) = &property.base.predicate else { return Ok(is_form) };
        let value =
            lowerer.property_value(property, Expr::Subject).unwrap_or(Ty::Any.of(Expr::Subject));
        Ok(build::all(vec![is_form, lowerer.predicate_of(pred, value)?]))
    });
    let id = add(tables, &property.base, result);
    tables.predicates.constraints.insert(key, id);
    id
}

/// Compiles what the attribute that holds a parameter must meet, if anything.
pub(crate) fn parameter(
    model: &Model,
    tables: &mut Tables,
    parameter: &Parameter,
) -> Option<ConstraintId> {
    let of_type = parameter.type_constraint.as_ref().map(|constraint| &constraint.base);
    let base = of_type.or(parameter.attr_constraint.as_ref().map(|constraint| &constraint.base))?;
    let pred = base.predicate.as_ref()?;
    let mut lowerer = Lowerer::new(model, tables, None);
    let result = if of_type.is_some() {
        let ty = Subject::Type.class().of(build::call(Function::TypeValue, vec![Expr::Subject]));
        let is_type = build::isa(Class::Builtin(Builtin::TypeAttr), Expr::Subject);
        lowerer.predicate_of(pred, ty).map(|meets| build::all(vec![is_type, meets]))
    } else {
        lowerer.predicate_of(pred, Subject::Attribute.class().of(Expr::Subject))
    };
    Some(add(tables, base, result))
}

/// The constraint that a type or an attribute is of the C++ class `class`. `None` if the class is
/// unknown.
fn class_test(model: &Model, tables: &mut Tables, class: &str) -> Option<ConstraintId> {
    if let Some(&known) = tables.predicates.classes.get(class) {
        return known;
    }
    let mut lowerer = Lowerer::new(model, tables, None);
    let predicate = lowerer.type_in(class).and_then(|ty| {
        let family =
            ty.family().filter(|family| matches!(family, Family::Type | Family::Attribute))?;
        let test = lowerer.isa(&ty, Ty::class(family.root()).of(Expr::Subject)).ok()?;
        test.hooks().is_empty().then_some(test)
    });
    let summary = cpp::unqualified(class.trim()).to_owned();
    let id =
        predicate.map(|predicate| tables.constraint(schema::Constraint { summary, predicate }));
    tables.predicates.classes.insert(class.to_owned(), id);
    id
}

/// The constraint that a type or an attribute is of the C++ class `class`. `None` if the class is
/// unknown or rules nothing out.
pub(crate) fn known_class(model: &Model, tables: &mut Tables, class: &str) -> Option<ConstraintId> {
    match cpp::bare(class) {
        "Type" | "Attribute" | "mlir::Type" | "mlir::Attribute" => None,
        _ => class_test(model, tables, class),
    }
}

/// The constraint that an attribute is of the C++ class `class`, which must be known.
pub(crate) fn class_constraint(model: &Model, tables: &mut Tables, class: &Text) -> ConstraintId {
    let ty = Lowerer::new(model, tables, None).type_in(class);
    let is_attribute = ty.as_ref().is_some_and(|ty| ty.is(Family::Attribute));
    if let Some(id) = class_test(model, tables, class).filter(|_| is_attribute) {
        return id;
    }
    let name = cpp::unqualified(class.trim());
    let declared = model.class_names();
    let builtin = vocabulary::class_names().filter(|name| Ty::class(name).is(Family::Attribute));
    let known = builtin.map(|name| -> &str { name }).chain(declared.iter().map(String::as_str));
    let message = format!("`{}` is not a known class of attributes", class.trim());
    tables.report(
        Mistake::new(class.place, message).suggest(name, known.filter(|near| *near != name)),
    );
    tables.constraint(schema::Constraint { summary: name.to_owned(), predicate: Expr::Bool(true) })
}

/// Compiles a condition on a whole op.
pub(crate) fn op_predicate(
    model: &Model,
    tables: &mut Tables,
    op: &Op,
    condition: &PredTrait,
) -> Expr {
    let pred = &condition.predicate;
    if let Some((declarations, known)) = tables.predicates.traits.get(&pred.place.key())
        && declarations.are_those_of(op)
    {
        return known.clone();
    }
    let mut lowerer = Lowerer::new(model, tables, Some(op));
    lowerer.scope.this = Some(Ty::ThisOp.of(Expr::Op));
    let result = lowerer.predicate_of(pred, Ty::ThisOp.of(Expr::Op));
    // A hook may be named after the op.
    if let Some(expr) = result.as_ref().ok().filter(|expr| expr.hooks().is_empty()) {
        tables.predicates.traits.insert(pred.place.key(), (Declarations::of(op), expr.clone()));
    }
    finish(tables, result, pred.place)
}

/// Compiles a condition on a whole type or attribute. Its parameters are the expression's
/// arguments, since it is checked before the instance exists.
pub(crate) fn def_predicate(
    model: &Model,
    tables: &mut Tables,
    def: &Def,
    condition: &PredTrait,
) -> Expr {
    let mut lowerer = Lowerer::new(model, tables, None);
    let mut names = Vec::new();
    for (index, param) in def.parameters.iter().enumerate() {
        let ty = lowerer.parameter_type(param).unwrap_or(Ty::Any);
        if let Ok(value) = lowerer.of_attribute(Expr::Argument(index as u32), ty) {
            names
                .extend([(format!("${}", param.name), value.clone()), (param.name.clone(), value)]);
        }
    }
    let result = lowerer.predicate_among(&condition.predicate, names);
    finish(tables, result, condition.predicate.place)
}
