//! C++'s operators.

use opsmith_schema::expr::{Expr, Function, Operator};

use super::convert::common_type;
use super::{Failure, Lowered, Lowerer};
use crate::predicate::build;
use crate::predicate::syntax::Node;
use crate::predicate::ty::{Family, Ty, Typed};

impl Lowerer<'_> {
    pub(super) fn condition(&mut self, node: &Node) -> Lowered<Expr> {
        let value = self.node(node)?;
        self.truth(value)
    }

    pub(super) fn junction(&mut self, terms: &[Node], join: fn(Vec<Expr>) -> Expr) -> Lowered {
        let mut conditions = Vec::with_capacity(terms.len());
        for term in terms {
            conditions.push(self.condition(term)?);
        }
        Ok(Ty::Bool.of(join(conditions)))
    }

    pub(super) fn conditional(&mut self, [condition, then, otherwise]: &[Node; 3]) -> Lowered {
        let condition = self.condition(condition)?;
        let (then, otherwise) = (self.node(then)?, self.node(otherwise)?);
        self.choose(condition, then, otherwise)
    }

    pub(super) fn choose(&mut self, condition: Expr, then: Typed, otherwise: Typed) -> Lowered {
        let ty = common_type(&then.ty, &otherwise.ty);
        let (then, otherwise) = (self.convert(then, &ty)?, self.convert(otherwise, &ty)?);
        Ok(ty.of(build::choose(condition, then, otherwise)))
    }

    pub(super) fn unary(&mut self, operator: &str, operand: &Node) -> Lowered {
        let value = self.node(operand)?;
        match (operator, &value.ty) {
            ("!", _) => Ok(Ty::Bool.of(build::not(self.truth(value)?))),
            ("*", Ty::Optional(item)) => Ok((**item).clone().of(value.expr)),
            ("*" | "&", ty) if ty.family().is_some() => Ok(value),
            ("*" | "&", _) => Err(Failure::Untranslatable),
            ("-", Ty::Float) if let Expr::Float(bits) = value.expr => {
                Ok(Ty::Float.of(Expr::Float((-f64::from_bits(bits)).to_bits())))
            }
            ("~", _) => self.binary("-", Ty::INT.of(Expr::Int(-1)), value),
            _ => self.binary(operator, Ty::INT.of(Expr::Int(0)), value),
        }
    }

    pub(super) fn binary_node(&mut self, operator: &str, lhs: &Node, rhs: &Node) -> Lowered {
        if matches!(operator, "==" | "!=")
            && let Some(found) = self.search(lhs, rhs)?
        {
            return Ok(Ty::Bool.of(if operator == "==" { build::not(found) } else { found }));
        }
        let (lhs, rhs) = (self.node(lhs)?, self.node(rhs)?);
        self.binary(operator, lhs, rhs)
    }

    pub(super) fn binary(&mut self, mark: &str, lhs: Typed, rhs: Typed) -> Lowered {
        let (operator, lhs, rhs) = match mark {
            "==" => return Ok(Ty::Bool.of(self.equal(lhs, rhs)?)),
            "!=" => return Ok(Ty::Bool.of(build::not(self.equal(lhs, rhs)?))),
            "<" => (Operator::Less, lhs, rhs),
            "<=" => (Operator::LessOrEqual, lhs, rhs),
            ">" => (Operator::Less, rhs, lhs),
            ">=" => (Operator::LessOrEqual, rhs, lhs),
            "+" => (Operator::Add, lhs, rhs),
            "-" => (Operator::Subtract, lhs, rhs),
            "*" => (Operator::Multiply, lhs, rhs),
            "/" => (Operator::Divide, lhs, rhs),
            "%" => (Operator::Remainder, lhs, rhs),
            "&" => (Operator::BitAnd, lhs, rhs),
            "|" => (Operator::BitOr, lhs, rhs),
            "^" => (Operator::BitXor, lhs, rhs),
            "<<" => (Operator::ShiftLeft, lhs, rhs),
            _ => (Operator::ShiftRight, lhs, rhs),
        };
        // These keep the width and wrap, so the sign that they are read with does not matter.
        if lhs.ty.is(Family::ApInt) && matches!(mark, "+" | "-" | "*" | "&" | "|" | "^") {
            let signed = |value| number_in(value, Function::SignedValue);
            return self.once(lhs, |this, lhs| {
                let result = this.binary(mark, signed(lhs.clone()), signed(rhs))?;
                this.method(lhs, "withValue", vec![result])
            });
        }
        let is_float = matches!(lhs.ty, Ty::Float) || matches!(rhs.ty, Ty::Float);
        let ty = if is_float { Ty::Float } else { Ty::INT };
        let expr =
            build::binary(operator, self.number(mark, lhs, &ty)?, self.number(mark, rhs, &ty)?);
        Ok(if operator.compares() { Ty::Bool } else { ty }.of(expr))
    }

    fn number(&mut self, operator: &str, value: Typed, ty: &Ty) -> Lowered<Expr> {
        match &value.ty {
            found if found.is(Family::Type) || found.is(Family::Attribute) => {
                let message = format!("`{operator}` takes numbers, not `{found}`");
                Err(Failure::wrong(operator, message))
            }
            _ => self.convert(value, ty).map_err(Failure::soften),
        }
    }

    fn equal(&mut self, lhs: Typed, rhs: Typed) -> Lowered<Expr> {
        let (lhs, rhs) = (bits_of(lhs), bits_of(rhs));
        let ty = match (&lhs.ty, &rhs.ty) {
            (Ty::Pending(_), Ty::Null) => return self.truth(lhs).map(build::not),
            (Ty::Pending(_) | Ty::Null, _) => common_type(&lhs.ty, &rhs.ty),
            (_, Ty::List(item)) if item.is(Family::Type) => rhs.ty.clone(),
            (Ty::List(_) | Ty::String, _) => lhs.ty.clone(),
            (_, Ty::List(_) | Ty::String) => rhs.ty.clone(),
            (a, b) => common_type(a, b),
        };
        let (left_ty, right_ty) = (lhs.ty.clone(), rhs.ty.clone());
        match (self.convert(lhs, &ty), self.convert(rhs, &ty)) {
            (Ok(lhs), Ok(rhs)) => Ok(build::equal(lhs, rhs)),
            (Err(Failure::Wrong(_)), _) | (_, Err(Failure::Wrong(_))) => Err(Failure::wrong(
                "==",
                format!("`{left_ty}` cannot be compared with `{right_ty}`"),
            )),
            (Err(failure), _) | (_, Err(failure)) => Err(failure),
        }
    }
}

/// An `APInt` compares by its bits.
fn bits_of(value: Typed) -> Typed {
    number_in(value, Function::UnsignedValue)
}

/// The number that `read` finds in an `APInt`. Anything else stays as it is.
fn number_in(value: Typed, read: Function) -> Typed {
    if value.ty.is(Family::ApInt) {
        return Ty::INT.of(build::call(read, vec![value.expr]));
    }
    value
}
