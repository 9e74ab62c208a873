//! Compiles the constraints and `NativeCodeCall`s of rewrite patterns.

use opsmith_schema::expr::Expr;

use super::lower::{Failure, Lowerer};
use super::ty::{Ty, Typed};
use super::{constraints, values};
use crate::Tables;
use crate::model::{AttrConstraint, Model, Pred, Text};

/// The C++ types of what a pattern passes, such as `Value`, `ValueRange` or `::mlir::IntegerAttr`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bindings<'a> {
    /// That of `$_self`, which becomes [`Expr::Subject`].
    pub subject: Option<&'a str>,
    /// Those of `$0`, `$1` and so on, which become [`Expr::Argument`]s.
    pub arguments: &'a [&'a str],
}

impl Bindings<'_> {
    fn names(self, lowerer: &mut Lowerer<'_>) -> Vec<(String, Typed)> {
        let subject = self.subject.map(|class| ("$_self".to_owned(), class, Expr::Subject));
        let arguments = (0..)
            .zip(self.arguments)
            .map(|(i, &class)| (format!("${i}"), class, Expr::Argument(i)));
        let bind = |(name, class, expr)| (name, lowerer.type_in(class).unwrap_or(Ty::Any).of(expr));
        subject.into_iter().chain(arguments).map(bind).collect()
    }
}

/// Compiles a constraint that a pattern applies to what it has matched.
pub fn pattern_constraint(
    model: &Model,
    tables: &mut Tables,
    pred: &Pred,
    bindings: Bindings<'_>,
) -> Expr {
    let mut lowerer = Lowerer::new(model, tables, None);
    let names = bindings.names(&mut lowerer);
    let result = lowerer.predicate_among(pred, names);
    constraints::finish(tables, result, pred.place)
}

/// Compiles a `NativeCodeCall` whose value is of the C++ type `result`. `None` after a mistake.
pub fn native_call(
    model: &Model,
    tables: &mut Tables,
    text: &Text,
    bindings: Bindings<'_>,
    result: &str,
) -> Option<Expr> {
    let mut lowerer = Lowerer::new(model, tables, None);
    lowerer.scope.names = bindings.names(&mut lowerer);
    let ty = lowerer.type_in(result).unwrap_or(Ty::Any);
    let value =
        lowerer.text(text).and_then(|value| lowerer.convert(value, &ty).map_err(Failure::soften));
    values::finish(lowerer, value.map(Some), text, &ty)
}

/// Compiles the attribute of a `ConstantAttr`, whose C++ value is `value`. `None` after a mistake.
pub fn constant_attribute(
    model: &Model,
    tables: &mut Tables,
    attr: &AttrConstraint,
    value: &Text,
) -> Option<Expr> {
    let mut lowerer = Lowerer::new(model, tables, None);
    let built = lowerer.attribute_of(attr, value);
    values::finish(lowerer, built.map(Some), value, &Ty::class("Attribute"))
}
