//! Compiles default values, buildable types and type transforms.

use heck::ToUpperCamelCase;
use opsmith_schema::expr::{Expr, Function, Part, Sort};
use opsmith_schema::{ConstraintId, HookKind};

use super::lower::{Failure, Lowered, Lowerer};
use super::ty::{PendingCall, Ty};
use super::{Subject, build, constraints, hooks, inline};
use crate::model::{
    AttrConstraint, Constraint, Def, DerivedAttribute, Element, Model, Op, Parameter, Property,
    Relation, Text, TypeOrigin, TypeSource,
};
use crate::{Mistake, Tables};

/// The finished expression, or a hook if `text` could not be translated. `None` after a mistake.
pub(super) fn finish(
    mut lowerer: Lowerer<'_>,
    result: Lowered<Option<Expr>>,
    text: &Text,
    ty: &Ty,
) -> Option<Expr> {
    let result = match result {
        Err(Failure::Untranslatable) => lowerer.untranslated(text, ty).map(Some),
        other => other,
    };
    match result {
        Ok(expr) => Some(hooks::commit(lowerer.tables, expr?, text.place)),
        Err(failure) => {
            lowerer.tables.report(failure.into_mistake(text));
            None
        }
    }
}

/// Compiles a default once, and checks it against the constraint that it belongs to.
fn default(
    model: &Model,
    tables: &mut Tables,
    (constraint, text): (&Constraint, &Text),
    lower: impl FnOnce(&mut Lowerer<'_>) -> Lowered<Option<Expr>>,
    compile_constraint: impl FnOnce(&mut Tables) -> Option<ConstraintId>,
) -> Option<Expr> {
    let key = constraint.place.key();
    if let Some(known) = tables.predicates.defaults.get(&key) {
        return known.clone();
    }
    let mut lowerer = Lowerer::new(model, tables, None);
    let result = lower(&mut lowerer);
    let value = finish(lowerer, result, text, &Ty::class("Attribute"));
    value.iter().for_each(|value| check_width(tables, value, text));
    if let Some(value) = &value
        && let Some(id) = compile_constraint(tables)
    {
        check_default(tables, id, value, text);
    }
    tables.predicates.defaults.insert(key, value.clone());
    value
}

/// Reports an integer that its type would cut short, as signed and as unsigned.
fn check_width(tables: &mut Tables, value: &Expr, text: &Text) {
    let Expr::Call { function: Function::IntegerAttr, args } = value else { return };
    let [_, Expr::Int(given)] = args[..] else { return };
    let is_cut = |function| matches!(build::call(function, vec![value.clone()]), Expr::Int(held) if held != given);
    if is_cut(Function::SignedValue) && is_cut(Function::UnsignedValue) {
        let message = format!("the default `{}` does not fit its type", text.trim());
        tables.report(Mistake::new(text.place, message));
    }
}

fn check_default(tables: &mut Tables, id: ConstraintId, value: &Expr, text: &Text) {
    let constraint = &tables.constraints[id as usize];
    if inline::refutes(&constraint.predicate, value) {
        let message = format!(
            "the default `{}` breaks its own constraint: {}",
            text.trim(),
            constraint.summary
        );
        tables.report(Mistake::new(text.place, message));
    }
}

/// The attribute that an absent one stands for. `None` if there is none.
pub(crate) fn attr_default(
    model: &Model,
    tables: &mut Tables,
    attr: &AttrConstraint,
) -> Option<Expr> {
    let compile = |tables: &mut Tables| {
        // The default of an optional attribute is never stored, and may be a mark of its absence.
        // So is an empty one that is confined afterwards, to have the verifier ask for a value.
        let is_empty = |inner: &AttrConstraint| {
            inner.default_value.as_ref().is_some_and(|text| text.trim() == "{}")
        };
        if attr.is_optional || attr.base_attr.as_deref().is_some_and(is_empty) {
            return None;
        }
        // A constraint that names a part of its op cannot be judged without one.
        let mut lowerer = Lowerer::new(model, tables, None);
        let subject = Ty::class("Attribute").of(Expr::Subject);
        lowerer.predicate_of(attr.base.predicate.as_ref()?, subject).ok()?;
        Some(constraints::constraint(model, tables, &attr.base, Subject::Attribute, None))
    };
    let owner = (&attr.base, attr.default_value.as_ref()?);
    default(model, tables, owner, |lowerer| lowerer.attribute_default(attr), compile)
}

/// The attribute form of a property's default. `None` if there is none.
pub(crate) fn property_default(
    model: &Model,
    tables: &mut Tables,
    property: &Property,
) -> Option<Expr> {
    let compile = |tables: &mut Tables| Some(constraints::property(model, tables, property));
    let owner = (&property.base, property.default_value.as_ref()?);
    default(model, tables, owner, |lowerer| lowerer.property_default(property), compile)
}

/// The attribute that holds the default of a parameter of `def`. `None` if there is none.
pub(crate) fn param_default(
    model: &Model,
    tables: &mut Tables,
    def: &Def,
    parameter: &Parameter,
) -> Option<Expr> {
    let text = parameter.default_value.as_ref()?;
    let mut lowerer = Lowerer::new(model, tables, None);
    lowerer.scope.namespace = Some(def.dialect.cpp_namespace.as_str().into());
    let result = lowerer.parameter_default(parameter);
    let value = finish(lowerer, result, text, &Ty::class("Attribute"))?;
    check_width(tables, &value, text);
    if let Some(id) = constraints::parameter(model, tables, parameter) {
        check_default(tables, id, &value, text);
    }
    Some(value)
}

/// Compiles `text` to a type, or to a list of types. `lists` says which of `$_self` and the result
/// is a list.
fn type_expression(
    model: &Model,
    tables: &mut Tables,
    text: &Text,
    has_subject: bool,
    lists: [bool; 2],
) -> Expr {
    let key = (text.value.clone(), lists);
    if let Some(known) = tables.predicates.types.get(&key) {
        return known.clone();
    }
    let [subject, wanted] =
        lists.map(|is_list| if is_list { Ty::list(Ty::class("Type")) } else { Ty::class("Type") });
    let mut lowerer = Lowerer::new(model, tables, None);
    if has_subject {
        lowerer.define("$_self", subject.of(Expr::Subject));
    }
    let result = lowerer.text(text).and_then(|value| match &value.ty {
        Ty::List(_) => lowerer.convert(value, &Ty::list(Ty::class("Type"))),
        _ => lowerer.convert(value, &wanted),
    });
    // A transform may name other parts of its op. Then it can be verified, but infers nothing, and
    // the trait's own predicate reports any mistake in it.
    let expr = match result {
        Err(Failure::Wrong(_)) if has_subject => Expr::Null,
        result => finish(lowerer, result.map(Some), text, &wanted).unwrap_or(Expr::Null),
    };
    tables.predicates.types.insert(key, expr.clone());
    expr
}

/// Compiles a `builderCall`. It is [`Expr::Null`] if it can never give a type.
pub(crate) fn built_type(model: &Model, tables: &mut Tables, text: &Text) -> Expr {
    type_expression(model, tables, text, false, [false; 2])
}

/// Compiles the transform of one of `op`'s `TypesMatchWith` traits. It takes the type of the source,
/// or the list of them, as its subject, and gives a type or a list of types.
pub(crate) fn transform(model: &Model, tables: &mut Tables, text: &Text, op: &Op) -> Expr {
    let is_list = |name: &Text| match op.find(name) {
        Some(Element::Operand(index)) => op.operands[index].arity.is_list(),
        Some(Element::Result(index)) => op.results[index].arity.is_list(),
        _ => false,
    };
    let lists = op.relations().find_map(|relation| match relation {
        Relation::TypesMatchWith { lhs, rhs, transform } if transform == text => {
            Some([lhs, rhs].map(is_list))
        }
        _ => None,
    });
    type_expression(model, tables, text, true, lists.unwrap_or_default())
}

/// Compiles the way to a result's type from the operands' types and the slots.
pub(crate) fn result_type(
    model: &Model,
    tables: &mut Tables,
    op: &Op,
    source: &TypeSource,
) -> Expr {
    let of_slot = |function, index: usize| build::call(function, vec![Expr::Slot(index as u32)]);
    let origin = match &source.origin {
        TypeOrigin::Operand(index) => Expr::GroupType { part: Part::Operand, index: *index as u32 },
        TypeOrigin::Attribute(index) => of_slot(Function::TypeOf, *index),
        TypeOrigin::TypeAttribute(index) => of_slot(Function::TypeValue, *index),
        TypeOrigin::Built(text) => built_type(model, tables, text),
    };
    source.transforms.iter().fold(origin, |ty, text| {
        let step = transform(model, tables, text, op);
        if build::is_cheap(&ty) {
            return build::substitute(&step, &ty);
        }
        let local = tables.predicates.fresh_local();
        let body = Box::new(build::substitute(&step, &Expr::Local(local)));
        Expr::Let { local, value: Box::new(ty), body }
    })
}

/// Compiles a `DerivedAttr` of `op`. Unless all of its body translates, that is one hook.
pub(crate) fn derived_attribute(
    model: &Model,
    tables: &mut Tables,
    op: &Op,
    derived: &DerivedAttribute,
) -> (Expr, Sort) {
    let mut lowerer = Lowerer::new(model, tables, Some(op));
    let this = Ty::ThisOp.of(Expr::Op);
    lowerer.scope.this = Some(this.clone());
    let ty = lowerer.type_in(&derived.return_type);
    if let Some(ty) = &ty
        && let Ok(value) = lowerer.text(&format!("[]{{{}\n}}()", derived.body))
        && let Ok(expr) = lowerer.convert(value, ty)
        && expr.hooks().is_empty()
    {
        return (expr, ty.sort());
    }
    let (class, ty) = (&op.class_name, ty.unwrap_or(Ty::Any));
    let call = PendingCall {
        detail: format!("{class}::get{}", derived.name.to_upper_camel_case()),
        name: format!("{class}_{}", derived.name),
        args: vec![this],
        stand_in: None,
    };
    let expr = lowerer.hook(HookKind::Function, &call, &ty, None);
    (hooks::commit(tables, expr, derived.place), ty.sort())
}
